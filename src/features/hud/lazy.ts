import { LazyPart } from '../../core/loading/lazy-part.js';
import { LazySystem } from '../../core/runtime/lazy-system.js';

/** What a player can press or set in a panel. */
export const CONTROL = 'button,input,select,textarea,summary,a[href],progress[tabindex],[role=button]';

export const focus = new LazySystem(new LazyPart('the code for panels with controls', () => import('./focus.js')));
