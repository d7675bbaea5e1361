import type { ClipSettings } from '../animator.js';
import type { Gait } from '../locomotion/gait-names.js';
import type { ClipLibrary } from './clip-library.js';

/** Sixty sixtieths must make one, whatever the rounding. */
const ROUNDING = 1e-9;
/** A page that changes clips in every step must not make each frame dearer than the last. */
const MOST_LAYERS = 8;

/** A call of `play` or `seek`. */
export type ClipRequest = { readonly play: string | null } | { readonly seek: number };

/** One clip that is playing, over those that it is replacing. */
export interface ClipLayer {
  /** As it was typed, so that a loop can keep time before its file is there. Null is the rest pose. */
  readonly clip: string | null;
  /** What started it: the attribute, a call, the character's motion, or nothing. */
  readonly role: 'clip' | 'play' | Gait | 'rest';
  readonly once: boolean;
  readonly ended: boolean;
  /** Seconds, running on through the loops; and the same a step before. */
  readonly time: number;
  readonly lastTime: number;
  /** How far it has faded in, from 0 to 1; and the same a step before. */
  readonly share: number;
  readonly lastShare: number;
  /** Seconds that its fade takes. */
  readonly fade: number;
  /** The game depends on it. Any other may have begun when a download happened to end, and is only drawn. */
  readonly exact: boolean;
}

/** All that a model remembers of its clips. It is replaced, never changed. */
export interface ClipPlayback {
  /** The oldest first. */
  readonly layers: readonly ClipLayer[];
  /** The `clip` attribute, as last followed. */
  readonly clip: string | null;
  /** The layer of `clip` that `play` has interrupted. */
  readonly waiting: ClipLayer | null;
}

/** What a step was asked for when it began. */
export interface PlaybackIntent extends ClipSettings {
  /** The game depends on the model's poses. */
  readonly exact: boolean;
  readonly library: ClipLibrary | null;
}

export const UNPLAYED: ClipPlayback = { layers: [], clip: null, waiting: null };

export const isChosen = (layer: ClipLayer | undefined): layer is ClipLayer & { role: 'clip' | 'play' } =>
  layer?.role === 'clip' || layer?.role === 'play';

export function layerOf(clip: string | null, role: ClipLayer['role'], once = false, time = 0): ClipLayer {
  return { clip, role, once, ended: false, time, lastTime: time, share: 1, lastShare: 1, fade: 0, exact: false };
}

/** Fades a layer in over the others. */
export function overlaid(state: ClipPlayback, layer: ClipLayer, { fade, exact }: PlaybackIntent): ClipPlayback {
  const under = fade ? state.layers.slice(1 - MOST_LAYERS) : [];
  const share = under.length ? 0 : 1;
  return { ...state, layers: [...under, { ...layer, lastTime: layer.time, share, lastShare: share, fade, exact }] };
}

function withTop(state: ClipPlayback, change: Partial<ClipLayer>): ClipPlayback {
  const top = state.layers.at(-1);
  return top ? { ...state, layers: [...state.layers.slice(0, -1), { ...top, ...change }] } : state;
}

function started(clip: string, role: ClipLayer['role'], once: boolean, { speed, library }: PlaybackIntent): ClipLayer {
  return layerOf(clip, role, once, once && speed < 0 ? (library?.find(clip)?.duration ?? 0) : 0);
}

function followClip(state: ClipPlayback, intent: PlaybackIntent): ClipPlayback {
  const { clip, oneShot } = intent;
  const changed = clip !== state.clip;
  if (changed) state = { ...state, clip, waiting: null };
  const top = state.layers.at(-1);
  // Only a clip that will end takes over from `play`, so that whoever waits for `clip-end` hears one.
  if (clip === null || (top?.role === 'play' && !top.ended && !(changed && oneShot))) return state;
  if (changed || top?.role !== 'clip')
    return overlaid({ ...state, waiting: null }, state.waiting ?? started(clip, 'clip', oneShot, intent), intent);
  if (top.once === oneShot) return state;
  const time = oneShot ? (intent.library?.find(clip)?.within(top.time, false) ?? 0) : top.time;
  return withTop(state, { once: oneShot, ended: false, time, lastTime: time });
}

function carryOut(state: ClipPlayback, request: ClipRequest, intent: PlaybackIntent): ClipPlayback {
  const top = state.layers.at(-1);
  if ('seek' in request) return withTop(state, { time: request.seek, lastTime: request.seek, ended: false });
  if (request.play === null && intent.clip !== null)
    return overlaid({ ...state, waiting: null }, started(intent.clip, 'clip', intent.oneShot, intent), intent);
  const waiting = top?.role === 'clip' ? top : state.waiting;
  return overlaid({ ...state, waiting }, started(request.play ?? '0', 'play', true, intent), intent);
}

/** The state once it has taken in the attributes and the calls. */
export function followed(state: ClipPlayback, intent: PlaybackIntent, requests: readonly ClipRequest[]): ClipPlayback {
  if (!intent.exact && state.layers.some(({ exact }) => exact))
    state = { ...state, layers: state.layers.map((layer) => ({ ...layer, exact: false })) };
  state = requests.reduce((so, request) => carryOut(so, request, intent), followClip(state, intent));
  const top = state.layers.at(-1);
  return intent.exact && isChosen(top) && !top.exact ? withTop(state, { exact: true }) : state;
}

function advancedLayer(layer: ClipLayer, seconds: number, dt: number, library: ClipLibrary | null): ClipLayer {
  let { ended } = layer;
  let time = layer.time + seconds;
  if (layer.once) {
    const duration = library?.find(layer.clip)?.duration ?? 0;
    if (seconds) ended = seconds > 0 ? time > duration - ROUNDING : time < ROUNDING;
    time = ended && seconds ? (seconds > 0 ? duration : 0) : Math.min(duration, time);
  }
  const share = layer.share + dt / layer.fade > 1 - ROUNDING ? 1 : layer.share + dt / layer.fade;
  const still = time === layer.time && time === layer.lastTime && layer.lastShare === 1 && ended === layer.ended;
  return still ? layer : { ...layer, ended, time, lastTime: layer.time, share, lastShare: layer.share };
}

/** The state a step later. It is the same object if nothing moves. */
export function advanced(
  state: ClipPlayback,
  dt: number,
  intent: PlaybackIntent,
  paceOf: (layer: ClipLayer) => number,
): ClipPlayback {
  const covering = Math.max(
    0,
    state.layers.findLastIndex(({ share }) => share === 1),
  );
  const layers = state.layers
    .slice(covering)
    .map((layer) => advancedLayer(layer, dt * paceOf(layer), dt, intent.library));
  return !covering && layers.every((layer, i) => layer === state.layers[i]) ? state : { ...state, layers };
}

/** How much of a layer shows at a share of its fade: it starts and ends gently. */
export function weightAt(share: number): number {
  return share * share * (3 - 2 * share);
}

/** What of a playback is the same on every machine. */
export function digestOf({ layers, waiting }: ClipPlayback): unknown[] {
  const top = layers.at(-1);
  const exact = layers.filter((layer) => layer.exact);
  // What the lowest of them fades in over is only drawn.
  const shares = exact.slice(1).map(({ share }) => share);
  const counted = [...(exact.length ? exact : isChosen(top) ? [top] : []), ...(waiting ? [waiting] : [])];
  return [...counted.map(({ clip, role, once, ended, time }) => [clip, role, once, ended, time]), ...shares];
}
