import { LazyPart } from '../../core/loading/lazy-part.js';
import { LazySystem } from '../../core/runtime/lazy-system.js';

export const sounds = new LazySystem(new LazyPart('the code for sound', () => import('./sounds.js')));
