import { DocumentOrderSet } from '../../core/elements/tree.js';
import { emit } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { clamp, equal } from '../../math/vector.js';
import { alike, endOf, keyframeOf, place, positionOnPath, type Keyframe, type TweenTarget } from './keyframes.js';
import type { PoseTween } from './pose-tween.js';

/** A tolerance, so that sixty steps of 1/60 make 1 despite rounding errors. */
const ROUNDING = 1e-9;

/** One tween's playback state. */
interface Run {
  readonly element: PoseTween;
  /** The element that it moves, and that element's starting values. Both are read in the first step. */
  parent: TweenTarget | null;
  from: Keyframe | null;
  /** From 0 to 1, and on to 2 on the way back of `alternate`. */
  phase: number;
  /** Forward, backward or stopped. */
  direction: 1 | -1 | 0;
  /** Seconds of `delay` still to pass. */
  wait: number;
}

type State = ReadonlyMap<PoseTween, Readonly<Run>>;

/** Moves the parent of each playing `<pose-tween>`. A stopped tween costs nothing. */
export class TweenSystem implements System {
  static readonly id = 'tweens';
  static readonly after = 'input';
  readonly #runs = new Map<PoseTween, Run>();
  readonly #playing: DocumentOrderSet<Run>;

  constructor(runtime: Runtime) {
    this.#playing = new DocumentOrderSet(runtime.stage);
  }

  runOf(element: PoseTween): Readonly<Run> | undefined {
    return this.#runs.get(element);
  }

  /** Registers a tween that has entered the stage. */
  add(element: PoseTween): void {
    if (this.#runs.has(element)) return;
    this.#runs.set(element, { element, parent: null, from: null, phase: 0, direction: 0, wait: 0 });
    if (element.autoplay) this.replay(element);
  }

  delete(element: PoseTween): void {
    this.stop(element);
    this.#runs.delete(element);
  }

  play(element: PoseTween): void {
    const run = this.#run(element);
    if (run.direction === 1) return;
    const { parent, from } = run;
    if (run.phase === 0 || !parent || !from) this.#begin(run, null);
    else if (run.phase !== 1 || element.alternate) this.#setDirection(run, 1);
    // It has ended. Something else may have moved the parent since, or its end may look like its start.
    else if (!alike(element, keyframeOf(parent), endOf(element, from))) this.#begin(run, null);
    else if (alike(element, from, endOf(element, from))) this.#begin(run, from);
    else this.#setDirection(run, 1);
  }

  replay(element: PoseTween): void {
    const run = this.#run(element);
    this.#begin(run, element.relative ? null : run.from);
  }

  reverse(element: PoseTween): void {
    const run = this.#run(element);
    if (run.phase > 1 && !element.loop) run.phase = 2 - run.phase;
    if (run.phase === 0) run.from = null;
    run.wait = 0;
    this.#setDirection(run, -1);
  }

  stop(element: PoseTween): void {
    const run = this.#runs.get(element);
    if (run) this.#setDirection(run, 0);
  }

  act(dt: number): void {
    let ended: Run[] | undefined;
    for (const run of this.#playing.all)
      if (run.element.elementRecord.advances && advance(run, dt)) (ended ??= []).push(run);
    if (!ended) return;
    const details = ended.map(({ direction }) => ({ reversed: direction < 0 }));
    for (const run of ended) this.#setDirection(run, 0);
    ended.forEach(({ element }, i) => emit(element, 'tween-end', details[i]));
  }

  save(): State {
    return new Map([...this.#runs].map(([element, run]) => [element, { ...run }]));
  }

  load(state: State | undefined): void {
    for (const element of [...this.#runs.keys()]) {
      this.delete(element);
      const saved = state?.get(element);
      if (saved) this.#setDirection(Object.assign(this.#run(element), saved), saved.direction);
      else this.add(element);
    }
  }

  digest(): unknown {
    const state = ({ from, phase, direction, wait }: Run): unknown[] => [
      ...[from?.position, from?.rotation, from?.scale],
      ...[phase, direction, wait],
    ];
    return new Map([...this.#runs].map(([element, run]) => [element, state(run)]));
  }

  #run(element: PoseTween): Run {
    this.add(element);
    return this.#runs.get(element) as Run;
  }

  #begin(run: Run, from: Keyframe | null): void {
    this.#setDirection(Object.assign(run, { from, phase: 0, wait: run.element.delay }), 1);
  }

  #setDirection(run: Run, direction: Run['direction']): void {
    run.direction = direction;
    if (direction) this.#playing.add(run);
    else this.#playing.delete(run);
    run.element.elementRecord.setState('playing', direction !== 0);
  }
}

/** Advances a tween by one step. Returns true if it has ended. */
function advance(run: Run, dt: number): boolean {
  const { element, direction } = run;
  const { moved: parent, duration, loop } = element;
  const seconds = dt - run.wait;
  run.wait = Math.max(0, -seconds);
  if (!parent || seconds < ROUNDING) return false;
  if (parent !== run.parent || !run.from) Object.assign(run, { parent, from: keyframeOf(parent) });

  const start = run.phase === 0 && positionOnPath(element, run.from as Keyframe, 0);
  const span = element.alternate ? 2 : 1;
  let phase = run.phase + direction * (duration ? seconds / duration : span);
  if (Math.abs(phase - Math.round(phase)) < ROUNDING) phase = Math.round(phase);
  const wraps = loop && (phase < 0 || phase > span);
  run.phase = wraps ? phase - span * Math.floor(phase / span) : clamp(phase, 0, span);

  const t = run.phase > 1 ? 2 - run.phase : run.phase;
  // A jump back to the start of a loop, or to the start of a path, must not push the bodies in between.
  const { route } = element;
  const comesBack = route ? route.closed : element.toPosition === null;
  const jumps = (wraps && span === 1 && !comesBack) || (start && !equal(start, parent.position));
  place(element, parent, run.from as Keyframe, t % 1 ? element.easing(t) : t, jumps ? 'placed' : 'animated');
  const ended = !loop && run.phase === (direction > 0 ? span : 0);
  if (ended && run.phase === 2) run.phase = 0;
  return ended;
}
