import { LazyPart } from '../../core/loading/lazy-part.js';
import { LazySystem } from '../../core/runtime/lazy-system.js';

export const particles = new LazySystem(new LazyPart('the code for particles', () => import('./particles.js')));
