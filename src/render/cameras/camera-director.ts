import { DocumentOrderSet } from '../../core/elements/tree.js';
import { emit } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { WHOLE_STAGE, sameViewport } from '../renderer/pane.js';
import type { StageCamera } from './stage-camera.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'blend-end': null;
  }
}

/** Viewports that cover this fraction of the stage form a split screen. Otherwise they are insets over a full view. */
const MIN_SPLIT_AREA = 0.9;

/** A transition between cameras. It is timed in steps, so a script that waits for it is deterministic. */
export interface Blend {
  readonly to: StageCamera;
  readonly from: StageCamera | null;
  /** The ticks at which it begins and ends. */
  readonly start: number;
  readonly end: number;
}

interface State {
  /** The cameras that have been activated, the latest first. */
  readonly called: readonly StageCamera[];
  readonly blends: readonly Blend[];
}

const INITIAL_STATE: State = { called: [], blends: [] };

const isWhole = (camera: StageCamera): boolean => sameViewport(camera.viewport, WHOLE_STAGE);

/** Chooses the active cameras, and times the blends between them. */
export class CameraDirector implements System {
  static readonly id = 'director';
  static readonly after = 'physics';
  readonly #runtime: Runtime;
  readonly #entries = new Map<StageCamera, { readonly element: StageCamera }>();
  readonly #inDocumentOrder: DocumentOrderSet<{ readonly element: StageCamera }>;
  #state = INITIAL_STATE;
  #shown: readonly (StageCamera | null)[] | null = null;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#inDocumentOrder = new DocumentOrderSet(runtime.stage);
  }

  /** The active camera of each pane, from back to front. Null is the default camera. */
  get shown(): readonly (StageCamera | null)[] {
    return (this.#shown ??= this.#choose());
  }

  /** Adds a camera. Call it again when the camera moves in the document or changes its viewport. */
  add(element: StageCamera): void {
    const entry = this.#entries.get(element) ?? { element };
    this.#entries.set(element, entry);
    this.#inDocumentOrder.add(entry);
    this.#shown = null;
  }

  delete(element: StageCamera): void {
    const entry = this.#entries.get(element);
    if (entry) this.#inDocumentOrder.delete(entry);
    this.#entries.delete(element);
    this.#shown = null;
  }

  blendTo(camera: StageCamera): Blend | undefined {
    return this.#state.blends.find(({ to }) => to === camera);
  }

  activate(camera: StageCamera, seconds: number): void {
    const { tick, stage, started, stepping } = this.#runtime;
    const { shown } = this;
    const already = shown.includes(camera);
    if (already && this.blendTo(camera)) return;
    // While no time passes a blend could not finish, so cut instead.
    const still = !started || (stage.paused && !stepping);
    const steps = already || still ? 0 : Math.round(seconds * stage.rate);
    const from = shown.find((other) => other && sameViewport(other.viewport, camera.viewport)) ?? shown[0];
    const { called, blends } = this.#state;
    const others = blends.filter(({ to }) => to !== camera);
    this.load({
      called: [camera, ...called.filter((other) => other !== camera && other.isConnected)],
      blends: steps ? [...others, { to: camera, from, start: tick, end: tick + steps }] : others,
    });
    if (!steps) emit(camera, 'blend-end', null);
  }

  /** Fires `blend-end`, even for a blend that another has interrupted, so that no script waits for ever. */
  report(): void {
    const { called, blends } = this.#state;
    if (!blends.length) return;
    const { tick } = this.#runtime;
    this.#state = { called, blends: blends.filter(({ end }) => end > tick) };
    for (const { to, end } of blends) if (end <= tick) emit(to, 'blend-end', null);
  }

  save(): State {
    return this.#state;
  }

  load(state = INITIAL_STATE): void {
    this.#state = state;
    this.#shown = null;
  }

  /** Hashes only the ticks at which blends end. The choice of camera is not simulation state. */
  digest(): unknown {
    return this.#state.blends.map(({ end }) => end);
  }

  #choose(): (StageCamera | null)[] {
    const inOrder = this.#inDocumentOrder.all.map(({ element }) => element);
    const ranked = [...this.#state.called.filter((camera) => this.#entries.has(camera)), ...inOrder];
    const leads = (camera: StageCamera): boolean =>
      ranked.find((other) => sameViewport(other.viewport, camera.viewport)) === camera;
    const whole = ranked.find(isWhole) ?? null;
    const parts = inOrder.filter((camera) => !isWhole(camera) && leads(camera));
    const area = parts.reduce((sum, { viewport }) => sum + viewport.width * viewport.height, 0);
    if (area < MIN_SPLIT_AREA) return whole || !parts.length ? [whole, ...parts] : parts;
    return ranked[0] === whole ? [whole] : parts;
  }
}
