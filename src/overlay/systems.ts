import { LazyPart } from '../core/lazy-part.js';
import { LazySystem } from '../core/lazy-system.js';

export const sprites = new LazySystem(new LazyPart('the code for <flat-sprite>', () => import('./sprites/sprites.js')));
