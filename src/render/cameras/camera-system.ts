import { LazyPart } from '../../core/loading/lazy-part.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { InputSystem } from '../../input/input-system.js';
import { sightFrom, type Sight } from '../../input/sight.js';
import { clamp, distance } from '../../math/vector.js';
import { TransformSystem } from '../../scene/transform/transform-system.js';
import { normalizedPointOf } from '../picking/screen-ray.js';
import { covers, Pane, WHOLE_STAGE, type Viewport } from '../renderer/pane.js';
import { View } from '../renderer/view.js';
import type { CameraControls } from './camera-controls.js';
import { CameraDirector, type Blend } from './camera-director.js';
import { CameraRig } from './camera-rig.js';
import { Framing } from './framing.js';
import { prefersReducedMotion } from './shake.js';
import { blendViews, yawOf, type Lens, type ShotContext, type CameraView } from './shot.js';
import type { WallFinder } from './spring-arm.js';
import type { StageCamera } from './stage-camera.js';

const controlling = new LazyPart('the code that turns or pans a camera', () => import('./camera-controls.js'));

const DEFAULT_LENS: Lens = { projection: 'perspective', fov: 40, near: 0.1, far: 2000 };
/** The default camera's far plane is at least this many times its distance, whatever the size of the scene. */
const DEPTH_RANGE = 4;
/** Degrees per second that the `look` action rotates a camera, in yaw and pitch. */
const STICK_RATE = { x: 160, y: 110 };

/** Updates each pane's three.js camera from its `<stage-camera>`. */
export class CameraSystem implements System {
  static readonly id = 'cameras';
  static readonly after = 'framing';
  /** The ray cast for camera collision. Physics supplies it. */
  findWall: WallFinder = () => null;
  /**
   * Set while a 2D engine's camera leads. Returns the first pane's view, given its lens and its height in CSS pixels.
   */
  leader: ((lens: Lens, pixels: number) => CameraView | null) | null = null;
  /** A free camera that is drawn in place of all others. The simulation does not see it. */
  freeView: CameraSystem['leader'] = null;
  /** Called after the panes' cameras have been updated. */
  onAimed: (() => void) | null = null;
  readonly #runtime: Runtime;
  readonly #input: InputSystem;
  readonly #view: View;
  readonly #framing: Framing;
  readonly #director: CameraDirector;
  readonly #rigs = new Map<StageCamera, CameraRig>();
  /** For a blend that interrupted another: the view at that moment, which it starts from. */
  readonly #interrupted = new WeakMap<Blend, CameraView>();
  #unprimed = false;
  #controls: CameraControls | null = null;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#framing = runtime.system(Framing);
    this.#director = runtime.system(CameraDirector);
    this.#input = runtime.system(InputSystem);
    this.#input.sightsOf = (pointing) => this.#sights(pointing);
    this.#input.yawOf = (player) => {
      const rigs = this.#shownRigs;
      const rig = rigs.find((each) => this.#playerOf(each) === player) ?? rigs.at(0);
      const led = rig === rigs.at(0) && this.leader?.(DEFAULT_LENS, 1);
      return led ? yawOf(led.shot.rotation) : (rig?.yaw(this.#aspectOf(rig.element.viewport)) ?? 0);
    };
  }

  add(element: StageCamera): void {
    if (!this.#rigs.has(element)) this.#rigs.set(element, new CameraRig(element, (...ray) => this.findWall(...ray)));
    this.#director.add(element);
    this.#unprimed = true;
    this.offerControls(element);
  }

  /** Starts listening to the pointer once there is a camera that the player may rotate or pan. */
  offerControls(element: StageCamera): void {
    const rig = this.#rigs.get(element);
    if (!this.#view.holder || !rig?.controllable) return;
    const part = controlling.want(this.#runtime, () => this.offerControls(element));
    if (element.mode === 'pan') rig.pan ??= part && new part.Pan(rig);
    this.#controls ??= part && new part.CameraControls(this.#runtime, (event) => this.#rigAt(event));
  }

  delete(element: StageCamera): void {
    this.#rigs.delete(element);
    this.#director.delete(element);
  }

  activate(element: StageCamera, seconds: number): void {
    const director = this.#director;
    const blending = director.shown.filter((camera) => camera && director.blendTo(camera));
    const views = new Map(blending.map((camera) => [camera, this.#blendedView(camera, this.#contextOf(camera))]));
    director.activate(element, seconds);
    const blend = director.blendTo(element);
    const seen = blend && views.get(blend.from);
    if (seen) this.#interrupted.set(blend, seen);
  }

  shake(element: StageCamera, strength: number, seconds: number): void {
    if (this.#runtime.alreadyShown(element)) return;
    this.#rigs.get(element)?.shake.add(strength, this.#contextOf(element).time, seconds);
  }

  commit(): void {
    if (!this.#unprimed) return;
    this.#unprimed = false;
    for (const rig of this.#rigs.values()) rig.prime(this.#aspectOf(rig.element.viewport));
  }

  act(dt: number): void {
    for (const { chased, chase } of this.#rigs.values()) if (chased) chase.begin(chased);
    // A rollback does not undo the camera's rotation, so the resimulated steps must not apply it again.
    if (this.#runtime.rollingBack) return;
    for (const rig of this.#rigs.values()) if (this.#isPlayedBack(rig)) rig.face(this.#sightFor(rig), true);
    for (const rig of this.#shownRigs) {
      if (!rig.controllable || this.#isPlayedBack(rig)) continue;
      const player = this.#playerOf(rig);
      const look = this.#input.state('look', player);
      const seconds = dt * rig.element.lookSpeed;
      if (rig.element.mode === 'pan') rig.pan?.steer(player, seconds);
      else rig.orbit.steer(look.x * STICK_RATE.x * seconds, -look.y * STICK_RATE.y * seconds);
    }
  }

  stepEnding(): void {
    for (const rig of this.#rigs.values()) rig.swing(this.#runtime.dt);
  }

  camera(): void {
    const view = this.#view;
    const shown = this.freeView ? [null] : this.#director.shown;
    if (view.panes.length !== shown.length) {
      view.panes = shown.map((_, i) => view.panes.at(i) ?? new Pane());
      view.stale = true;
    }
    shown.forEach((camera, i) => this.#aim(view.panes[i], camera, i ? null : (this.freeView ?? this.leader)));
    view.pane = view.panes[0];
    for (const [camera, rig] of this.#rigs) {
      if (!camera.hands) continue;
      const pane = view.panes.find((each) => each.camera === camera && !this.#director.blendTo(camera));
      const { alpha, aspect } = this.#contextOf(camera);
      rig.carry(
        pane ? { position: pane.eye.position, rotation: pane.eye.quaternion } : rig.unsmoothedShot(alpha, aspect),
      );
    }
    const controllable = this.#shownRigs.filter((rig) => this.#takesInput(rig));
    this.#controls?.keepOnly(controllable);
    view.holder?.classList.toggle('orbit', controllable.length > 0);
    this.onAimed?.();
  }

  /** The heading of each chase camera. */
  save(): ReadonlyMap<StageCamera, number> {
    const headings = new Map<StageCamera, number>();
    for (const [element, { chased, chase }] of this.#rigs)
      if (chased && chase.heading !== null) headings.set(element, chase.heading);
    return headings;
  }

  /** A view is not simulation state: its yaw reaches the game in the input frame. */
  digest(): null {
    return null;
  }

  /** Only a restart resets the cameras. A restore turns a first-person view back, unless it is a rollback. */
  load(headings: ReadonlyMap<StageCamera, number> | undefined, restarting: boolean): void {
    for (const [element, rig] of this.#rigs) {
      if (restarting) rig.restart();
      else rig.restore(headings?.get(element) ?? null, this.#runtime.rollingBack);
      if (!this.#runtime.rollingBack) rig.face(this.#sightFor(rig), false);
    }
    this.#unprimed ||= restarting;
  }

  get #shownRigs(): CameraRig[] {
    return this.#director.shown.flatMap((camera) => (camera && this.#rigs.get(camera)) ?? []);
  }

  #playerOf(rig: CameraRig): number {
    const { player, subject } = rig.element;
    return player ?? subject?.sceneNode.owner?.player ?? this.#shownRigs.indexOf(rig) + 1;
  }

  /** Each shown camera's line of sight, by player. In a session, the local player's is sent as the first player's. */
  #sights(pointing: boolean): Map<number, Sight> | undefined {
    const { aimUsed, localPlayer } = this.#input;
    const { shown } = this.#director;
    if (!aimUsed && !shown.some((camera) => camera?.mode === 'first-person')) return undefined;
    const rigs = this.#shownRigs;
    const seats = rigs.map((rig) => this.#playerOf(rig));
    const sights = new Map<number, Sight>();
    for (const player of this.#runtime.driver ? [1] : [...new Set([1, ...seats])].sort((a, b) => a - b)) {
      const rig = rigs.at(Math.max(0, seats.indexOf((this.#runtime.driver && localPlayer) ?? player)));
      const camera = rig?.element ?? null;
      const context = this.#contextOf(camera);
      if (rig && camera?.mode === 'first-person') {
        const { position, rotation } = rig.unsmoothedShot(1, context.aspect);
        const { subject } = camera;
        const carried = subject?.elementRecord.active && !subject.elementRecord.inCosmeticBranch;
        sights.set(player, sightFrom(position, rotation, carried ? subject : null));
      } else if (!pointing || player > 1) {
        const own = this.#blendedView(camera, context);
        const { position, rotation } = ((rig === rigs.at(0) ? this.leader?.(own.lens, this.#view.height) : null) ?? own)
          .shot;
        sights.set(player, sightFrom(position, rotation, null));
      }
    }
    return sights;
  }

  /** The last step's line of sight for a first-person camera. */
  #sightFor(rig: CameraRig): Sight | undefined {
    const { sights } = this.#input.frame;
    if (!sights || rig.element.mode !== 'first-person' || !rig.isReady()) return undefined;
    const sight = sights.get(this.#playerOf(rig));
    return sight?.body === rig.element.subject ? sight : undefined;
  }

  /** Whether a camera turns with the input frame and not with this machine's devices: in a replay, unseen, or a peer's. */
  #isPlayedBack(rig: CameraRig): boolean {
    if (!this.#sightFor(rig)) return false;
    const { feed, localPlayer } = this.#input;
    const remote =
      this.#runtime.driver && (rig.element.subject?.sceneNode.owner?.player ?? localPlayer) !== localPlayer;
    return Boolean(feed?.replaying ?? remote) || !this.#director.shown.includes(rig.element);
  }

  #takesInput(rig: CameraRig): boolean {
    return rig.controllable && !this.#runtime.stage.noInput && !this.#isPlayedBack(rig);
  }

  #aim(pane: Pane, camera: StageCamera | null, leader: CameraSystem['leader']): void {
    const view = this.#view;
    const viewport = camera?.viewport ?? WHOLE_STAGE;
    const context = this.#contextOf(camera);
    const own = this.#blendedView(camera, context);
    const { shot, lens } = leader?.(own.lens, view.height * viewport.height) ?? own;
    // No shake while paused, or the picture would freeze off centre.
    const rig = camera && this.#rigs.get(camera);
    const shake = this.#runtime.stage.paused ? null : rig?.shake;
    const inside = camera?.mode === 'first-person' || rig?.cramped;
    const firstPersonBody = camera && inside && !this.#director.blendTo(camera) ? camera.subject : null;
    const moved = pane.aim(
      { shot: shake?.apply(shot, context.time, camera?.mode === 'first-person') ?? shot, lens },
      context.aspect,
    );
    if (moved || viewport !== pane.viewport || firstPersonBody !== pane.firstPersonBody) view.stale = true;
    Object.assign(pane, { camera, viewport, firstPersonBody });
  }

  #blendedView(camera: StageCamera | null, context: ShotContext): CameraView {
    const view = this.#viewOf(camera, context);
    const blend = camera && this.#director.blendTo(camera);
    if (!blend || prefersReducedMotion()) return view;
    const { start, end, from } = blend;
    const t = clamp((this.#runtime.tick - 1 + context.alpha - start) / (end - start), 0, 1);
    const before = this.#interrupted.get(blend) ?? (from && !this.#rigs.has(from) ? view : this.#viewOf(from, context));
    return t ? blendViews(before, view, t * t * (3 - 2 * t)) : before;
  }

  #viewOf(camera: StageCamera | null, context: ShotContext): CameraView {
    const rig = camera && this.#rigs.get(camera);
    if (rig) return rig.viewAt(context);
    const shot = this.#framing.shot(DEFAULT_LENS.fov, context.aspect);
    const away = distance(shot.position, shot.focus);
    const { near, far } = DEFAULT_LENS;
    return {
      shot,
      lens: { ...DEFAULT_LENS, near: Math.min(near, away / DEPTH_RANGE), far: Math.max(far, away * DEPTH_RANGE) },
    };
  }

  #contextOf(camera: StageCamera | null): ShotContext {
    const runtime = this.#runtime;
    const { alpha } = runtime.system(TransformSystem);
    // During a step the clock has already advanced. Use the step's start, since no later frame shows an earlier time.
    const time = Math.max(0, runtime.time - (runtime.stepping ? 1 : 1 - runtime.clock.alpha) * runtime.dt);
    return { alpha, time, aspect: this.#aspectOf(camera?.viewport ?? WHOLE_STAGE) };
  }

  #aspectOf(viewport: Viewport): number {
    const { width, height } = this.#view;
    return ((width && height ? width / height : 16 / 9) * viewport.width) / viewport.height;
  }

  #rigAt({ clientX, clientY }: MouseEvent): CameraRig | null {
    const point = normalizedPointOf(this.#view, clientX, clientY);
    if (!point || this.#runtime.stage.noInput) return null;
    this.#runtime.commitQueue.apply();
    const rig = this.#shownRigs.findLast(({ element }) => covers(element.viewport, point.x, point.y));
    return rig && this.#takesInput(rig) ? rig : null;
  }
}
