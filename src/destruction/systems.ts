import { LazyPart } from '../core/lazy-part.js';
import { LazySystem } from '../core/lazy-system.js';

export const debris = new LazySystem(new LazyPart('the code for debris', () => import('./debris.js')));
