import { LazyPart } from '../../core/lazy-part.js';
import { LazySystem } from '../../core/lazy-system.js';

export const particles = new LazySystem(
  new LazyPart('the code for particles', () => import('../../effects/particles/particles.js')),
);
