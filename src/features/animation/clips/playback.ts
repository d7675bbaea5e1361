import type { ClipSettings } from '../animator.js';
import type { Gait } from '../locomotion/gait-names.js';
import type { ClipLibrary } from './clip-library.js';

/** Tolerance for rounding, so that sixty steps of 1/60 s count as one second. */
const ROUNDING = 1e-9;
/** Limits the cost of a frame when a page changes clips in every step. */
const MAX_LAYERS = 8;

/** A call of `play` or `seek`. */
export type ClipRequest = { readonly play: string | null } | { readonly seek: number };

/** One playing clip, blended over those that it is replacing. */
export interface ClipLayer {
  /** The name as the page wrote it, so that a loop can advance before its file has loaded. Null is the rest pose. */
  readonly clip: string | null;
  /** What started it: the attribute, a call, the character's motion, or nothing. */
  readonly role: 'clip' | 'play' | Gait | 'rest';
  readonly once: boolean;
  readonly ended: boolean;
  /** Seconds since the start, not wrapped at loops. `lastTime` is the value one step earlier. */
  readonly time: number;
  readonly lastTime: number;
  /** The progress of its fade-in, from 0 to 1. `lastShare` is the value one step earlier. */
  readonly share: number;
  readonly lastShare: number;
  /** Seconds that its fade takes. */
  readonly fade: number;
  /** True if the simulation depends on it. Any other layer is cosmetic, and its start may depend on download timing. */
  readonly exact: boolean;
}

/** A model's whole playback state. It is immutable. */
export interface ClipPlayback {
  /** The oldest first. */
  readonly layers: readonly ClipLayer[];
  /** The `clip` attribute as it was last read. */
  readonly clip: string | null;
  /** The layer of `clip` that `play` has interrupted. */
  readonly waiting: ClipLayer | null;
}

/** The clip settings as they were at the start of a step. */
export interface PlaybackIntent extends ClipSettings {
  /** True if the simulation depends on the model's poses. */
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
  const under = fade ? state.layers.slice(1 - MAX_LAYERS) : [];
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
  // Only a one-shot clip interrupts `play`, so that anything waiting for `clip-end` still gets one.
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

/** The state after applying the attributes and the pending requests. */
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
  rateOf: (layer: ClipLayer) => number,
): ClipPlayback {
  const covering = Math.max(
    0,
    state.layers.findLastIndex(({ share }) => share === 1),
  );
  const layers = state.layers
    .slice(covering)
    .map((layer) => advancedLayer(layer, dt * rateOf(layer), dt, intent.library));
  return !covering && layers.every((layer, i) => layer === state.layers[i]) ? state : { ...state, layers };
}

/** A layer's blend weight at a fraction of its fade, eased with smoothstep. */
export function weightAt(share: number): number {
  return share * share * (3 - 2 * share);
}

/** The part of a playback state that is the same on every machine, for `hash()`. */
export function digestOf({ layers, waiting }: ClipPlayback): unknown[] {
  const top = layers.at(-1);
  const exact = layers.filter((layer) => layer.exact);
  // The lowest exact layer fades in over cosmetic ones, so its share is left out.
  const shares = exact.slice(1).map(({ share }) => share);
  const counted = [...(exact.length ? exact : isChosen(top) ? [top] : []), ...(waiting ? [waiting] : [])];
  return [...counted.map(({ clip, role, once, ended, time }) => [clip, role, once, ended, time]), ...shares];
}
