import { LazyPart } from '../../core/loading/lazy-part.js';
import { LazySystem } from '../../core/runtime/lazy-system.js';

export const libraryPart = new LazyPart('the code for materials', () => import('./library.js'));
export const library = new LazySystem(libraryPart);
