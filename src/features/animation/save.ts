import { SceneElement } from '../../scene/scene-element.js';
import {
  byElement,
  transform,
  element,
  flag,
  list,
  nullable,
  nonNegative,
  number,
  oneOf,
} from '../../state/saves/schema/schema.js';
import { record, refine, text } from '../../state/saves/schema/schema.js';
import { section } from '../../state/saves/section.js';
import type { AnimationSystem } from './animation-system.js';
import { animation } from './animator.js';
import type { ClipLayer, ClipRequest } from './clips/playback.js';
import { GAITS } from './locomotion/gait-names.js';

const share = refine(nonNegative, 'a number from 0 to 1', (value) => value <= 1);

const layer = record<ClipLayer>({
  ...{ clip: nullable(text), role: oneOf('clip', 'play', 'rest', ...GAITS), once: flag, ended: flag, exact: flag },
  ...{ time: number, lastTime: number, share, lastShare: share, fade: nonNegative },
});

const request = transform(
  record({ play: nullable(text), seek: nullable(nonNegative) }),
  (call: ClipRequest) => ({ play: null, seek: null, ...call }),
  ({ play, seek }): ClipRequest => (seek === null ? { play } : { seek }),
);

export const clips = section<AnimationSystem>(
  'clips',
  { id: 'clips', load: async () => (await animation.load()).AnimationSystem },
  byElement(element<Element>(SceneElement), {
    playback: record({ layers: list(layer), clip: nullable(text), waiting: nullable(layer) }),
    requests: list(request),
  }),
);
