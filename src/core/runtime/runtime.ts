import { Random } from '../../math/random.js';
import type { Vector } from '../../math/vector.js';
import { Problems, causeOf, tagOf } from '../diagnostics/problems.js';
import { CommitQueue } from '../elements/commit-queue.js';
import type { KitElement } from '../elements/element.js';
import { parentOf } from '../elements/tree.js';
import { LoadTracker } from '../loading/load-tracker.js';
import { withCosmetics } from '../snapshots/cosmetic-state.js';
import { isolate } from '../snapshots/isolate.js';
import { loadPageState } from '../snapshots/page-state.js';
import type { RuntimeState } from '../snapshots/snapshot.js';
import { Clock } from './clock.js';
import { Connection, whenParsed } from './connection.js';
import type { StepDriver } from './driver.js';
import { emit } from './events.js';
import { Quality } from './quality.js';
import { Schedule } from './schedule.js';
import { orderErrorOf } from './system-order.js';
import type { System, SystemType } from './system.js';

/** What systems may read of `<hybrid-stage>`. A plugin adds the settings that only it reads. */
export interface Stage extends KitElement {
  readonly gravity: Vector;
  readonly rate: number;
  seed: number;
  readonly timeScale: number;
  paused: boolean;
  readonly manual: boolean;
  readonly noInput: boolean;
  readonly background: string | null;
  readonly quality: 'auto' | 'low' | 'high';
  readonly engine: 'simd' | 'plain';
  readonly fallLimit: number;
  readonly elementLimit: number;
  readonly saveKey: string | null;
  restart(): void;
}

const runtimes = new WeakMap<Element, Runtime>();

/** The runtime of the stage that contains the element, or of the element itself if it is a stage. */
export function runtimeOf(element: Element): Runtime | null {
  for (let at: Element | null = element; at; at = parentOf(at)) {
    const runtime = runtimes.get(at);
    if (runtime) return runtime;
  }
  return null;
}

/** Runs one stage: it owns the clock and calls the systems' phases. */
export class Runtime {
  readonly stage: Stage;
  readonly problems: Problems;
  /** Its `budget` says how much resolution, shadow detail and effects the stage can afford now. */
  readonly quality: Quality;
  readonly commitQueue = new CommitQueue(this);
  readonly loading = new LoadTracker(this);
  readonly clock = new Clock();
  /** The simulation's random number generator. Cosmetic systems have their own. */
  random = new Random(1);
  /** For cosmetic elements, which must not use up the simulation's random numbers. */
  readonly cosmeticRandom = new Random(1);
  tick = 0;
  time = 0;
  started = false;
  /** During `advance`: the steps still to take, including the current one. */
  stepsDue = 0;
  /** True while repeating steps whose sound and particles have already played. */
  resimulating = false;
  driver: StepDriver | null = null;
  /** The first cause passed to `reportUnsaved` while the latest state was captured. */
  unsaved: string | null = null;
  /** Called after `wake` has processed the queued changes, so that the stage can show its status. */
  onWake: (blocked: boolean) => void = () => undefined;

  readonly #byType = new Map<SystemType, System>();
  #schedule = new Schedule();
  #connection = new Connection();
  #wakeScheduled = false;
  // These are separate flags and not one state, because they nest: a `frame` listener may restart the stage, and a
  // `stage-start` listener may step it.
  #starting = false;
  #stepping = false;
  #rewinding = false;
  #drawing = false;
  #afterStep: (() => void) | null = null;
  /** Game time that has passed since the last frame. */
  #timeSinceFrame = 0;

  constructor(stage: Stage) {
    this.stage = stage;
    this.problems = new Problems(stage);
    this.quality = new Quality(stage);
    runtimes.set(stage, this);
  }

  /** True while `stage-start` is being dispatched. */
  get starting(): boolean {
    return this.#starting;
  }

  /** True during a fixed step, when no element enters or leaves the game. */
  get stepping(): boolean {
    return this.#stepping;
  }

  /** True while a restore or a restart is putting elements and their properties back. */
  get rewinding(): boolean {
    return this.#rewinding;
  }

  /** In running order. */
  get systems(): Schedule['all'] {
    return this.#schedule.all;
  }

  get ready(): Promise<void> {
    return this.#connection.ready;
  }

  /** Aborted when the stage is taken off the page. Listeners added with it need no other clean-up. */
  get signal(): AbortSignal {
    return this.#connection.ended.signal;
  }

  /** True once the document has been parsed. */
  get parsed(): boolean {
    return this.#connection.parsed;
  }

  /** Why the stage can never start, if it cannot. */
  get failure(): string | null {
    return this.#connection.failure;
  }

  get dt(): number {
    return 1 / this.stage.rate;
  }

  /** True while a network session rolls back and repeats steps within one frame. Cosmetics continue undisturbed. */
  get rollingBack(): boolean {
    return this.resimulating && this.driver !== null;
  }

  /** The stage's one system of a type, made on first use. */
  system<T extends object>(type: SystemType<T>): T {
    let system = this.existing(type);
    if (!system) {
      system = new type(this);
      this.#byType.set(type, system);
      this.#schedule = new Schedule(this.#byType);
      const error = orderErrorOf(type);
      if (error) this.problems.report(this.stage, { text: `${error}.` });
    }
    return system;
  }

  existing<T extends object>(type: SystemType<T>): T | undefined {
    return this.#byType.get(type) as T | undefined;
  }

  /**
   * Whether an effect, identified by an element or a string, was shown when this step first ran. Call once per effect.
   */
  alreadyShown(what: Element | string): boolean {
    return this.driver ? this.driver.alreadyShown(what) : this.resimulating;
  }

  /** The random numbers that an element may use. */
  randomFor(element: KitElement): Random {
    const { elementRecord } = element;
    return elementRecord.cosmetic ? this.cosmeticRandom : this.random;
  }

  reseed(): void {
    this.random = new Random(this.stage.seed);
  }

  /** Called when the stage is connected to the page. Returns false if it already was. */
  connect(): boolean {
    const connection = this.#connection;
    if (connection.begun) return false;
    connection.begun = true;
    whenParsed(this.stage.ownerDocument, this.signal, () => {
      connection.parsed = true;
      this.#wakeScheduled = false;
      this.wake();
    });
    return true;
  }

  /**
   * Processes the queued changes soon, to start downloads and report problems without waiting for a step. The
   * simulation itself changes only in `commit`.
   */
  wake(): void {
    if (this.#wakeScheduled) return;
    this.#wakeScheduled = true;
    // The HTML parser runs microtasks after each tag, and each pass visits everything that is waiting. So use a task.
    const soon = this.#connection.begun && !this.#connection.parsed ? setTimeout : queueMicrotask;
    soon(() => {
      this.#wakeScheduled = false;
      this.#processChanges();
    });
  }

  /** Applies the queued changes, and returns true if a step may follow. During a step they wait for the next one. */
  commit(): boolean {
    if (this.#stepping) return false;
    if (this.isLoading() || !this.started) return false;
    for (const system of this.#schedule.in('commit')) system.commit();
    return true;
  }

  /** Reports that something which the simulation needs will never load. */
  fail(what: string, error: unknown): void {
    this.problems.report(this.stage, { text: `${what}: ${causeOf(error)}.` });
    if (this.started) return;
    this.#connection.failure = `The game cannot start: ${what}.`;
    this.#connection.reject(new Error(`${what}: ${causeOf(error)}.`, { cause: error }));
  }

  /** Called from a system's `save()` for state that it cannot copy. A snapshot goes on without it, and a save fails. */
  reportUnsaved(element: Element, cause: string): void {
    this.unsaved ??= element === this.stage ? cause : `in ${tagOf(element)}, ${cause}`;
    this.problems.report(element, { text: `${cause}.` });
  }

  step(count: number): number {
    let taken = 0;
    if (!this.driver) while (taken < count && this.stepOnce()) taken++;
    else if (!this.#drawing) taken = this.driver.step(count);
    if (taken) this.clock.snapToStep();
    this.#timeSinceFrame += taken * this.dt;
    return taken;
  }

  /** Advances by real time: takes the steps that are due, and returns their number. Call `frame` afterwards. */
  advance(seconds: number): number {
    if (this.#stepping || this.#drawing) return 0;
    const { stage, clock } = this;
    const elapsed = stage.paused ? 0 : seconds * stage.timeScale;
    if (this.driver) {
      this.#timeSinceFrame += elapsed;
      return this.driver.advance(seconds);
    }
    const due = clock.advance(elapsed * stage.rate);
    let taken = 0;
    for (this.stepsDue = due; this.stepsDue && !stage.paused && this.stepOnce(); this.stepsDue--) taken++;
    this.stepsDue = 0;
    if (taken < due || stage.paused) clock.snapToStep();
    this.#timeSinceFrame += elapsed;
    return taken;
  }

  /** Runs the phases of a drawn frame. Called during a frame or a step, it only runs `sync`. */
  frame(): void {
    if (!this.#connection.begun) return;
    if (this.#drawing || this.#stepping) {
      this.sync();
      return;
    }
    const dt = this.#timeSinceFrame;
    this.#timeSinceFrame = 0;
    this.#drawing = true;
    try {
      this.commit();
      for (const system of this.#schedule.in('cosmetics')) system.cosmetics(dt);
      this.sync(dt);
      emit(this.stage, 'frame', { dt });
      // What a `frame` listener changed belongs in this picture.
      this.commit();
      this.sync();
      for (const system of this.#schedule.in('draw')) system.draw();
    } finally {
      this.#drawing = false;
    }
  }

  /** Brings what is drawn, and the cameras, up to date without drawing. */
  sync(dt = 0): void {
    const alpha = this.#stepping ? 1 : this.clock.alpha;
    for (const system of this.#schedule.in('sync')) system.sync(alpha);
    for (const system of this.#schedule.in('camera')) system.camera(dt);
  }

  /** Restores a snapshot's state or, with none, restarts. During a step, it is deferred to the step's end. */
  load(state?: RuntimeState): void {
    if (this.#stepping) {
      this.#afterStep = () => this.load(state);
      return;
    }
    if (!this.started) return;
    this.rewind(state);
    if (state) loadPageState(this, state.page);
    else this.#announceStart();
  }

  /**
   * Commits before `stage-start`, so that listeners find the bodies built after a restart as at the first start. Moving
   * a body does not give the same result as building it there.
   */
  #announceStart(): void {
    this.commit();
    this.#starting = true;
    emit(this.stage, 'stage-start', null);
    this.#starting = false;
  }

  /** Like `load`, but immediate and with no event. */
  rewind(state: RuntimeState | undefined): void {
    this.commitQueue.apply();
    for (const type of state?.systems.keys() ?? []) this.system(type);
    const saved = state && withCosmetics(this, state.systems);
    this.#rewinding = true;
    for (const [type, system] of this.systems) system.restoreElements?.(saved?.get(type));
    this.commitQueue.apply();
    this.commitQueue.load(state?.members);
    this.commitQueue.apply();
    this.#rewinding = false;
    this.tick = state?.tick ?? 0;
    this.time = state?.time ?? 0;
    this.reseed();
    if (state) this.random.state = state.random;
    this.clock.reset();
    for (const [type, system] of this.systems) system.load?.(isolate(type, saved?.get(type)), !state);
  }

  /** Applies the commit queue, and returns true if the simulation must wait for a download. */
  isLoading(): boolean {
    this.commitQueue.apply();
    // Call every system, because the call is what starts its downloads.
    let blocked = false;
    const schedule = this.#schedule;
    for (const system of schedule.in('isLoading')) if (system.isLoading()) blocked = true;
    // Elements that a system has just instantiated may have added another system.
    return schedule === this.#schedule ? blocked || this.loading.blocking : this.isLoading();
  }

  #processChanges(): void {
    const connection = this.#connection;
    if (!this.stage.isConnected) {
      this.#end();
      return;
    }
    const blocked = this.isLoading();
    if (!this.started && connection.parsed && !connection.failure && !blocked) {
      this.reseed();
      this.started = true;
      for (const system of this.#schedule.in('start')) system.start();
      this.#announceStart();
      connection.resolve();
    }
    // A listener may have queued more changes, in which case another pass follows.
    if (connection.parsed && !this.#wakeScheduled) this.loading.settleIfIdle();
    this.onWake(blocked);
  }

  /** Takes one fixed step if possible, and returns true if it did. */
  stepOnce(): boolean {
    if (this.#drawing || !this.stage.isConnected || !this.commit()) return false;
    for (const system of this.#schedule.in('stalled')) if (system.stalled()) return false;
    const { dt } = this;
    this.#stepping = true;
    try {
      this.tick++;
      this.time = this.#timeAfter(dt);
      for (const system of this.#schedule.in('input')) system.input();
      emit(this.stage, 'step', { dt, tick: this.tick });
      for (const system of this.#schedule.in('act')) system.act(dt);
      for (const system of this.#schedule.in('physics')) system.physics(dt);
      for (const system of this.#schedule.in('report')) system.report();
      for (const system of this.#schedule.in('flow')) system.flow();
    } finally {
      this.#stepping = false;
    }
    for (const system of this.#schedule.in('stepEnding')) system.stepEnding();
    const deferred = this.#afterStep;
    this.#afterStep = null;
    deferred?.();
    for (const system of this.#schedule.in('stepped')) system.stepped();
    return true;
  }

  /** Runs `work` with `stepping` true, for a debugger that finishes the last step's flows. Call it between steps. */
  continueStep(work: () => void): void {
    this.#stepping = true;
    try {
      work();
    } finally {
      this.#stepping = false;
    }
  }

  /**
   * Computes time from the tick, so that 60 steps of 1/60 are exactly a second, unless the rate has changed during
   * play.
   */
  #timeAfter(dt: number): number {
    const { rate } = this.stage;
    return this.time === (this.tick - 1) / rate ? this.tick / rate : this.time + dt;
  }

  /** Cleans up after the stage has been removed, and not just moved. If it is added again, it starts afresh. */
  #end(): void {
    const connection = this.#connection;
    if (!connection.begun) return;
    this.commitQueue.load(undefined);
    this.commitQueue.apply();
    connection.ended.abort();
    for (const [, system] of [...this.systems].reverse()) system.dispose?.();
    this.#byType.clear();
    this.#schedule = new Schedule();
    this.started = false;
    this.tick = this.time = this.#timeSinceFrame = 0;
    this.clock.reset();
    this.loading.abandon();
    connection.resolve();
    this.#connection = new Connection();
  }
}
