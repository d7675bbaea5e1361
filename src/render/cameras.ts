import { OrthographicCamera, PerspectiveCamera } from 'three';
import type { Runtime } from '../core/runtime.js';
import type { System } from '../core/system.js';
import { Roster } from '../core/tree.js';
import { Input } from '../input/input.js';
import { rotate } from '../math/rotation.js';
import { atan2 } from '../math/trig.js';
import { RIGHT, distance } from '../math/vector.js';
import { Transforms } from '../scene/transforms.js';
import { CameraRig } from './camera-rig.js';
import { Framing, type Shot } from './framing.js';
import { listenForOrbit } from './orbit.js';
import type { StageCamera } from './stage-camera.js';
import { View } from './view.js';

type Lens = Pick<StageCamera, 'projection' | 'fov' | 'near' | 'far'>;

const DEFAULT_LENS: Lens = { projection: 'perspective', fov: 40, near: 0.1, far: 2000 };
/** A framed view reaches at least this many times its distance, however large or small the scene is. */
const DEPTH_RANGE = 4;

/** Chooses the active camera, and points three's at what it sees. */
export class Cameras implements System {
  static readonly id = 'cameras';
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #framing: Framing;
  readonly #rigs = new Map<StageCamera, CameraRig>();
  readonly #roster: Roster<CameraRig>;
  readonly #perspective = new PerspectiveCamera();
  readonly #orthographic = new OrthographicCamera();
  #chosen: StageCamera | null = null;
  #listening = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#framing = runtime.system(Framing);
    this.#roster = new Roster(runtime.stage);
    runtime.system(Input).yawOf = () => {
      // Screen-right stays level even when the view is straight down, where forward does not.
      const right = rotate(RIGHT, this.#shot(1).rotation);
      return atan2(-right.z, right.x);
    };
  }

  get active(): StageCamera | null {
    return this.#rig?.element ?? null;
  }

  get #rig(): CameraRig | undefined {
    return (this.#chosen ? this.#rigs.get(this.#chosen) : undefined) ?? this.#roster.all.at(0);
  }

  add(element: StageCamera): void {
    const rig = this.#rigs.get(element) ?? new CameraRig(element);
    this.#rigs.set(element, rig);
    this.#roster.add(rig);
    if (element.mode === 'orbit') this.#listen();
  }

  delete(element: StageCamera): void {
    const rig = this.#rigs.get(element);
    if (rig) this.#roster.delete(rig);
    this.#rigs.delete(element);
  }

  activate(element: StageCamera): void {
    this.#chosen = element;
  }

  /** An orbit takes its distance from where its target starts, which no frame may have seen. */
  start(): void {
    this.#shot(1);
  }

  camera(): void {
    const view = this.#view;
    const lens = this.active ?? DEFAULT_LENS;
    const { position, rotation, focus, height } = this.#shot(this.#runtime.system(Transforms).alpha);
    const camera = lens.projection === 'perspective' ? this.#perspective : this.#orthographic;
    view.focus = distance(position, focus);
    camera.near = this.active ? lens.near : Math.min(lens.near, view.focus / DEPTH_RANGE);
    camera.far = this.active ? Math.max(lens.far, lens.near * 2) : Math.max(lens.far, view.focus * DEPTH_RANGE);
    if (camera instanceof PerspectiveCamera) {
      camera.fov = lens.fov;
      camera.aspect = this.#aspect;
    } else {
      camera.bottom = -(camera.top = height / 2);
      camera.left = -(camera.right = (height / 2) * this.#aspect);
    }
    camera.position.copy(position);
    camera.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    view.eye = camera;
    view.holder?.classList.toggle('orbit', this.active?.mode === 'orbit' && !this.#runtime.stage.noInput);
  }

  save(): StageCamera | null {
    return this.#chosen;
  }

  load(chosen: StageCamera | null = null): void {
    this.#chosen = chosen;
  }

  digest(): undefined {
    return undefined;
  }

  get #aspect(): number {
    const { width, height } = this.#view;
    return width && height ? width / height : 16 / 9;
  }

  #shot(alpha: number): Shot {
    return this.#rig?.shot(alpha, this.#framing, this.#aspect) ?? this.#framing.shot(DEFAULT_LENS.fov, this.#aspect);
  }

  #listen(): void {
    const { holder } = this.#view;
    if (this.#listening || !holder) return;
    this.#listening = true;
    const { stage, signal } = this.#runtime;
    listenForOrbit(
      holder,
      () => (this.active?.mode === 'orbit' && !stage.noInput ? (this.#rig?.orbit ?? null) : null),
      signal,
    );
  }
}
