import { attribute } from '../core/attributes/attribute.js';
import { color } from '../core/attributes/color.js';
import { boolean, keyword, name, number, point as pointParser, switchOr, vector } from '../core/attributes/parsers.js';
import { confirmLastWrite } from '../core/attributes/property-writes.js';
import type { Problem } from '../core/diagnostics/problems.js';
import { command } from '../core/elements/commands.js';
import { KitElement } from '../core/elements/element.js';
import { plugins } from '../core/runtime/plugins.js';
import { Runtime, type Stage } from '../core/runtime/runtime.js';
import { hashOf, stateOf, takeSnapshot, type Snapshot } from '../core/snapshots/snapshot.js';
import { blackboardOf, type Vars } from '../expressions/blackboard.js';
import { functionsOf, type StageFunctions } from '../expressions/page-functions.js';
import type { Ray } from '../input/devices/pointer-input.js';
import { findPath } from '../features/navigation/find-path.js';
import { StageInput } from '../input/stage-input.js';
import { frozen, frozenPoint, vec3, type Point, type Vector, type VectorInput } from '../math/vector.js';
import type { QueryOptions, RayHit, RaycastOptions, SweepOptions } from '../physics/queries/raycast.js';
import type { StageCamera } from '../render/cameras/stage-camera.js';
import { LightSystem } from '../render/lights/light-system.js';
import { Picking, type PickHit } from '../render/picking/picking.js';
import { paneAt, rayThrough, normalizedPointOf } from '../render/picking/screen-ray.js';
import { capture } from '../render/renderer/capture.js';
import type { Pane } from '../render/renderer/pane.js';
import { currentView, pixelOf } from '../render/renderer/screen.js';
import { View } from '../render/renderer/view.js';
import type { PrefabCopy } from '../scene/prefabs/prefab-copy.js';
import { spawn, type SpawnAttributes } from '../scene/prefabs/spawn.js';
import type { SceneElement } from '../scene/scene-element.js';
import type { FileSource } from '../state/files/file-source.js';
import { playbackOf, record, replay, type Playback, type Recording } from '../state/recordings/recordings.js';
import { SaveSystem, failWith } from '../state/saves/save-system.js';
import { Slots } from '../state/slots/slots.js';
import { startFrameLoop } from './frame-loop.js';
import { cast, nearest, overlap } from './queries.js';
import { setUp } from './setup.js';
import { Shell } from './shell.js';
import { Stopwatch, statsOf, type StageStats } from './stats.js';

const EARTH = frozen(vec3(0, -9.81, 0));
const SETTING = { setting: true };

/**
 * Runs a game: one clock, one physics step and one input for all the tags inside it. Ordinary HTML inside it is the
 * HUD.
 *
 * @tag hybrid-stage
 * @slot - The scene and the HUD.
 * @slot loading - Shown in place of the loading bar while the stage waits for a download.
 * @csspart picture - The box around the 3D canvas.
 * @csspart hud - The box around the HUD.
 * @csspart loading - The loading bar.
 * @csspart notice - The message shown when there is no WebGL or no physics.
 * @csspart gamepad-setup - The panel in which a player sets up a gamepad with no standard mapping.
 * @cssprop --stage-font - The HUD's font family.
 * @fires stage-start - It has started, or restarted.
 * @fires stage-progress - A download ended: `{loaded, total}`.
 * @fires stage-problem - Something was wrong: `{element, attribute, message}`.
 * @fires step - A fixed step, after its input is read and before its physics: `{dt, tick}`.
 * @fires frame - A frame, before it is drawn: `{dt}`.
 * @fires overlay-draw - A frame's 2D layer is being drawn: `{context, pixel, camera}`, in the units of the first plane.
 * @fires action-press - An action was pressed: `{action, player}`.
 * @fires action-release - An action was released: `{action, player}`.
 * @fires state-save - Put the page's own state in `data`, for a save, a snapshot or a hash.
 * @fires state-load - After `load` or `restore`, with what was put in `data`.
 * @fires slot-save - `saveSlot` has stored the game: `{name}`.
 * @fires replay-end - A replay has taken its last step, and the stage has paused.
 * @fires desync - The run differs from its recording, or from a peer's: `{tick, cause, message}`.
 */
export class HybridStage extends KitElement implements Stage {
  /** Acceleration in metres per second squared. */
  @attribute(vector()) accessor gravity: Vector = EARTH;

  /** Fixed steps a second. */
  @attribute(number({ min: 1, max: 1000 }), SETTING) accessor rate = 60;

  /** The seed of `random()`. It is applied when set, at the start, and at each restart. */
  @attribute<number, HybridStage>(number({ whole: true }), {
    setting: true,
    changed: (stage) => stage.#runtime.reseed(),
  })
  accessor seed = 1;

  /** Game seconds for each real one. The steps stay the same; they only come sooner or later. */
  @attribute(number({ min: 0 }), { cosmetic: true }) accessor timeScale = 1;

  /** Stops its clock. Edits are still drawn, and `step` still steps. */
  @attribute<boolean, HybridStage>(boolean(), {
    setting: true,
    changed: (stage) => stage.elementRecord.setState('paused', stage.paused),
  })
  accessor paused = false;

  /** Turns off its own clock: the page calls `advance`, or `step` and `draw`. */
  @attribute(boolean(), SETTING) accessor manual = false;

  /** Ignores the keyboard and the pointer. `input.set` still works. */
  @attribute(boolean(), SETTING) accessor noInput = false;

  /** Any CSS colour, or `transparent`. Without it there is a sky. On a dark one, HUD text is white. */
  @attribute(color(), { cosmetic: true }) accessor background: string | null = null;

  /**
   * `low` draws one pixel per CSS pixel with smaller shadow maps, and `high` up to three. `auto` draws up to two, and
   * cuts pixels, shadow detail, debris and particles while frames are late.
   */
  @attribute(keyword('auto', 'low', 'high'), SETTING) accessor quality: 'auto' | 'low' | 'high' = 'auto';

  /** The build of Rapier, read when physics is first needed. `plain` is also used where there is no wasm SIMD. */
  @attribute(keyword('simd', 'plain'), SETTING) accessor engine: 'simd' | 'plain' = 'simd';

  /** Draws the outline of every collider. */
  @attribute(boolean(), SETTING) accessor debug = false;

  /**
   * Opens the inspector, in which the level is built, tuned and saved. With `edit` it opens in Edit mode, and the game
   * waits at its start. It is downloaded on first use.
   */
  @attribute(switchOr<'edit' | true, false>(keyword('edit'), true, false), SETTING) accessor inspect: boolean | 'edit' =
    false;

  /** Metres below y = 0 at which a body is out of bounds. */
  @attribute(number({ above: 0 })) accessor fallLimit = 100;

  /** The maximum number of parts of broken props. The oldest are removed first. */
  @attribute(number({ min: 0, max: 100_000, whole: true }), { cosmetic: true }) accessor debrisLimit = 600;

  /** The maximum number of scene elements. Any more are left out, with one problem. */
  @attribute(number({ min: 1, whole: true }), SETTING) accessor elementLimit = 50_000;

  /** The maximum number of nodes that one flow may run in a step, and of signals in a step. */
  @attribute(number({ min: 1, max: 1_000_000, whole: true }), SETTING) accessor flowLimit = 10_000;

  /** The maximum number of particles at one time. */
  @attribute(number({ min: 0, max: 1_000_000, whole: true }), SETTING) accessor particleLimit = 100_000;

  /** Multiplies the volume of all its sounds; 0 mutes them. */
  @attribute(number({ min: 0, max: 1 }), SETTING) accessor volume = 1;

  /** Identifies the game in its saves and slots. Without it, they are identified by the page's address and content. */
  @attribute(name(), SETTING) accessor saveKey: string | null = null;

  readonly #runtime = new Runtime(this);
  readonly #slots = new Slots(this.#runtime);
  readonly #input = new StageInput(this.#runtime);
  readonly #vars = blackboardOf(this);
  readonly #stopwatch = new Stopwatch();
  #shell: Shell | null = null;

  /**
   * Resolves when stepping can start, and rejects with the cause if it never can. It also resolves when the stage is
   * removed before then; a stage that is added again has a new one.
   */
  get ready(): Promise<void> {
    return this.#runtime.ready;
  }

  /** Resolves when nothing is loading. */
  get settled(): Promise<void> {
    return this.#runtime.loading.settled();
  }

  /** Steps taken since the start. */
  get tick(): number {
    return this.#runtime.tick;
  }

  /** Game seconds since the start. */
  get time(): number {
    return this.#runtime.time;
  }

  /** True while steps are being repeated after a rollback. Guard sounds and animations with `once()`. */
  get resimulating(): boolean {
    return this.#runtime.resimulating;
  }

  /** The players' actions. */
  get input(): StageInput {
    return this.#input;
  }

  /** The variables that every script and expression can see. What is set before the start is a starting value. */
  get vars(): Vars {
    return this.#vars;
  }

  /** The page's own functions for expressions, by name: `stage.functions.double = (n) => n * 2`. Assigning adds to them. */
  get functions(): StageFunctions {
    return functionsOf(this.#runtime);
  }

  set functions(functions: StageFunctions) {
    Object.assign(functionsOf(this.#runtime), functions);
  }

  /** All problems reported so far, oldest first. */
  get problems(): readonly Problem[] {
    confirmLastWrite();
    this.#runtime.commitQueue.apply();
    return [...this.#runtime.problems.list];
  }

  /** Counts and timings. */
  get stats(): StageStats {
    return statsOf(this.#runtime, this.#stopwatch);
  }

  /** The replay that is playing, or null. */
  get playback(): Playback | null {
    return playbackOf(this.#runtime);
  }

  /**
   * Takes fixed steps without drawing. Returns the number taken, which is fewer before `ready` or while waiting for a
   * download.
   */
  step(count = 1): number {
    const steps = Math.floor(this.argument('step', number({ min: 0 }), count) ?? 0);
    return this.#stopwatch.timeSteps(() => this.#runtime.step(steps));
  }

  /**
   * Runs one frame for an external clock: takes the steps that are due, at most five, and draws if anything changed.
   */
  advance(seconds: number): void {
    const elapsed = this.argument('advance', number({ min: 0 }), seconds) ?? 0;
    const view = this.#runtime.existing(View);
    if (view && !view.width) view.measure();
    this.#stopwatch.timeSteps(() => this.#runtime.advance(elapsed));
    this.#stopwatch.timeFrame(() => this.#runtime.frame());
  }

  /** Draws now. */
  draw(): void {
    const view = this.#runtime.existing(View);
    if (!view) return;
    view.measure();
    view.forced = true;
    this.#stopwatch.timeFrame(() => this.#runtime.frame());
    // From inside a step or a frame, `frame` has only brought the scene up to date.
    if (view.forced) view.draw();
  }

  /** Stops its clock. */
  @command pause(): void {
    this.paused = true;
  }

  /** Starts its clock again. */
  @command resume(): void {
    this.paused = false;
  }

  /** Pauses it if it is running, and resumes it if it is paused. */
  @command togglePause(): void {
    this.paused = !this.paused;
  }

  /** Resets everything to its attributes, resumes, and fires `stage-start`. From inside a step, after that step. */
  @command restart(): void {
    if (this.#runtime.driver?.handlesRestart()) return;
    if (this.#runtime.started) this.paused = false;
    this.#runtime.load();
  }

  /**
   * Returns true once for each time that something happens, even if a rollback repeats its step or moves it by a few.
   * Use it to guard the page's own sounds and animations, and never the game itself.
   */
  once(key: string): boolean {
    return !this.#runtime.alreadyShown(`once ${key}`);
  }

  /** The next seeded random number, from 0 up to but not including 1. */
  random(): number {
    return this.#runtime.random.next();
  }

  /**
   * Instantiates a `<template>` immediately, as a `<prefab-copy>` with these attributes. It lasts `life` seconds, or
   * until it despawns.
   */
  spawn(template: string | HTMLTemplateElement, attributes: SpawnAttributes = {}): PrefabCopy {
    return spawn(this.#runtime, template, attributes);
  }

  /** Captures the exact current state in memory. Call it between steps. */
  snapshot(): Snapshot {
    return takeSnapshot(this.#runtime);
  }

  /** Restores an earlier or later snapshot of this stage. Called during a step, it takes effect after that step. */
  restore(snapshot: Snapshot): void {
    const state = stateOf(snapshot);
    if (state?.runtime === this.#runtime) this.#runtime.load(state);
    else
      this.elementRecord.report({
        text: "restore(): expected what this stage's snapshot() returned; ignoring the call.",
      });
  }

  /**
   * Saves the game as a file that later releases can open too. Called during a step, it saves the state after that
   * step.
   */
  save(): Promise<Uint8Array<ArrayBuffer>> {
    return this.#runtime.system(SaveSystem).write().catch(failWith('The game could not be saved'));
  }

  /** Loads a file from `save`, and resumes. A bad file is rejected with the cause, and the game is untouched. */
  load(file: FileSource | Promise<FileSource>): Promise<void> {
    return this.#runtime.system(SaveSystem).open(file).catch(failWith('The save could not be loaded'));
  }

  /**
   * Saves the game in the browser, and resolves to `true` if it was stored. Otherwise a problem is reported and the
   * slot is unchanged.
   */
  @command saveSlot(name = 'default'): Promise<boolean> {
    return this.#slots.save(name);
  }

  /**
   * Loads what `saveSlot` stored, and resolves to `true` on success. Otherwise a problem is reported. No step is taken
   * meanwhile.
   */
  @command loadSlot(name = 'default'): Promise<boolean> {
    return this.#slots.load(name);
  }

  /** Deletes a slot's save, and resolves to `true` on success. */
  @command clearSlot(name = 'default'): Promise<boolean> {
    return this.#slots.clear(name);
  }

  /** The names of the slots that hold a save. */
  slots(): Promise<string[]> {
    return this.#slots.names();
  }

  /** A checksum of all simulation state. Two runs agree exactly when their hashes do. */
  hash(): string {
    return hashOf(this.#runtime);
  }

  /** Restarts, and records the players' input until the result's `stop()`, which resolves to the file. */
  record(): Recording {
    return record(this.#runtime);
  }

  /** Restarts, and takes each step's input from a recording. A bad file is rejected with its cause, and changes nothing. */
  replay(file: FileSource | Promise<FileSource>): Promise<Playback> {
    return replay(this.#runtime, file);
  }

  /** The first collider along a ray, or null. */
  raycast(origin: VectorInput, toward: VectorInput, options: RaycastOptions = {}): RayHit | null {
    return cast(this.#runtime, 'raycast', origin, toward, options);
  }

  /** The points of the shortest way over the `<nav-mesh>`, both ends included. Null if there is no whole way. */
  findPath(from: VectorInput | SceneElement, to: VectorInput | SceneElement): Vector[] | null {
    return findPath(this.#runtime, from, to);
  }

  /** The first collider in the path of a ball, or null. */
  sweep(origin: VectorInput, toward: VectorInput, options: SweepOptions = {}): RayHit | null {
    return cast(this.#runtime, 'sweep', origin, toward, options);
  }

  /** The bodies with any part within `radius` of a point, or of another element, nearest first. */
  overlap(centre: VectorInput | SceneElement, radius: number, options: QueryOptions = {}): SceneElement[] {
    return overlap(this.#runtime, centre, radius, options);
  }

  /** The match whose centre is nearest to a point, or to another element. Null if there is none within `radius`. */
  nearest(selector: string, point: VectorInput | SceneElement, radius = Infinity): SceneElement | null {
    return nearest(this.#runtime, selector, point, radius);
  }

  /** What is drawn at a point in the window, or null. The HUD is ignored. */
  pick(clientX: number, clientY: number): PickHit | null {
    const found = this.#rayAt('pick', clientX, clientY);
    return found?.pane ? this.#runtime.system(Picking).pick(found.pane, found.ray) : null;
  }

  /** The ray from the camera through a point in the window; null while the stage has no size. */
  ray(clientX: number, clientY: number): Ray | null {
    return this.#rayAt('ray', clientX, clientY)?.ray ?? null;
  }

  /** Where a point in the world is drawn, in CSS pixels from the stage's top left corner. On a split screen, in `camera`'s pane, else the first. */
  project(point: VectorInput, camera?: StageCamera): Point {
    const world = this.argument('project', vector(), point);
    const view = currentView(this.#runtime);
    if (!world || !view) return frozenPoint(0, 0);
    return pixelOf(view, view.panes.find((pane) => pane.camera === camera) ?? view.panes[0], world);
  }

  /** The 3D layer and the 2D canvases, drawn now, at one pixel per CSS pixel. HTML is not in it. */
  capture(): ImageData {
    this.draw();
    const view = this.#runtime.existing(View);
    return view ? capture(view) : new ImageData(1, 1);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (!this.isConnected || !this.#runtime.connect()) return;
    setUp(this.#runtime, (this.#shell ??= new Shell(this)));
    this.#input.connect();
    this.#slots.connect();
    startFrameLoop(
      this.#runtime,
      () => this.manual,
      (seconds) => this.advance(seconds),
    );
  }

  protected override onEnable(): void {
    this.onEdit();
  }

  protected override onEdit(): void {
    this.#runtime.system(View).stale = true;
    this.#runtime.system(LightSystem).showBackground();
    for (const plugin of plugins()) plugin.stageEdited?.(this.#runtime);
  }

  #rayAt(method: string, clientX: number, clientY: number): { pane?: Pane; ray: Ray } | null {
    const client = this.argument(method, pointParser(), [clientX, clientY]);
    const view = currentView(this.#runtime);
    const normalized = client && view && normalizedPointOf(view, client.x, client.y);
    if (!view || !normalized) return null;
    const pane = paneAt(view, normalized);
    return { pane, ray: rayThrough(pane ?? view.panes[0], normalized) };
  }
}
