import { LazyPart } from '../../core/loading/lazy-part.js';
import { LazySystem } from '../../core/runtime/lazy-system.js';

export const menus = new LazySystem(new LazyPart('the code for menus', () => import('./menus.js')));
