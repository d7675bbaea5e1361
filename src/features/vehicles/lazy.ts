import { LazyPart } from '../../core/loading/lazy-part.js';

export const vehicles = new LazyPart('the code for vehicles', () => import('./vehicles.js'));
