import { LazyPart } from '../../core/loading/lazy-part.js';
import { LazySystem } from '../../core/runtime/lazy-system.js';

export const sprites = new LazySystem(new LazyPart('the code for <flat-sprite>', () => import('./sprites.js')));
