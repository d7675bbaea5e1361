import { defineJob } from '../../core/workers/job.js';
import { fracture } from './fracture.js';

export default defineJob(import.meta.url, fracture);
