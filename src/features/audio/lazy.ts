import { LazyPart } from '../../core/lazy-part.js';
import { LazySystem } from '../../core/lazy-system.js';

export const sounds = new LazySystem(new LazyPart('the code for sound', () => import('../../effects/sound/sounds.js')));
