import { LazyPart } from '../../core/loading/lazy-part.js';
import { LazySystem } from '../../core/runtime/lazy-system.js';

export const debris = new LazySystem(new LazyPart('the code for debris', () => import('./debris.js')));
