import { animation } from './animator.js';
import type { Clips } from './animation-system.js';
import { GAITS } from './locomotion/gait-names.js';
import type { Layer, Request } from './clips/playback.js';
import { SceneElement } from '../../scene/scene-element.js';
import {
  byElement,
  converted,
  element,
  flag,
  list,
  maybe,
  notNegative,
  number,
  oneOf,
} from '../../state/saves/schema/schema.js';
import { record, such, text } from '../../state/saves/schema/schema.js';
import { section } from '../../state/saves/section.js';

const share = such(notNegative, 'a number from 0 to 1', (value) => value <= 1);

const layer = record<Layer>({
  ...{ clip: maybe(text), role: oneOf('clip', 'play', 'rest', ...GAITS), once: flag, ended: flag, exact: flag },
  ...{ time: number, lastTime: number, share, lastShare: share, fade: notNegative },
});

const request = converted(
  record({ play: maybe(text), seek: maybe(notNegative) }),
  (call: Request) => ({ play: null, seek: null, ...call }),
  ({ play, seek }): Request => (seek === null ? { play } : { seek }),
);

export const clips = section<Clips>(
  'clips',
  { id: 'clips', load: async () => (await animation.load()).Clips },
  byElement(element<Element>(SceneElement), {
    playback: record({ layers: list(layer), clip: maybe(text), waiting: maybe(layer) }),
    requests: list(request),
  }),
);
