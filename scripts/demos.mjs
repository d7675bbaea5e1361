import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './project.mjs';

/** The folders of demo/ whose page is a stage. */
export const DEMOS = readdirSync(join(ROOT, 'demo')).filter(
  (name) => name !== 'tour' && existsSync(join(ROOT, 'demo', name, 'index.html')),
);
