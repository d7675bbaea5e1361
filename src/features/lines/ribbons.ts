import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { checkSyntax } from '../../expressions/scope.js';
import { DRAW_ORDER } from '../../render/renderer/draw-order.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import { TransformSystem } from '../../scene/transform/transform-system.js';
import { JointSystem } from '../bodies/joint-system.js';
import { Line, type Joints } from './line.js';
import { MeshLine } from './mesh-line.js';
import { MeshTrail } from './mesh-trail.js';
import type { RibbonElement } from './ribbon-element.js';
import { RibbonMesh } from './ribbon-mesh.js';
import { Trail } from './trail.js';

/** Draws all the lines and trails of a stage, in at most four calls. */
export default class Ribbons implements System {
  static readonly id = 'ribbons';
  readonly #runtime: Runtime;
  readonly #meshes: Readonly<Record<'solidLines' | 'blendedLines' | 'flatTrails' | 'trails', RibbonMesh>>;
  readonly #lines = new Map<MeshLine, Line>();
  readonly #trails = new Set<Trail>();
  readonly #trailOf = new Map<MeshTrail, Trail>();
  /** The nodes that the lines follow. */
  #followed = new Set<SceneNode>();
  #linesChanged = false;
  /** The commit queue's version when the lines last looked up their references. */
  #resolvedAt = -1;
  /** Which of the drawn joints were in the world, and as what. */
  #jointStates: unknown[] = [];
  /** The game time that the trails show, or NaN if they have changed since. */
  #shownTime = NaN;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#meshes = {
      solidLines: new RibbonMesh(runtime, DRAW_ORDER.solidLines, true),
      blendedLines: new RibbonMesh(runtime, DRAW_ORDER.ribbons),
      flatTrails: new RibbonMesh(runtime, DRAW_ORDER.flatTrails),
      trails: new RibbonMesh(runtime, DRAW_ORDER.ribbons),
    };
  }

  /** Called when an element is enabled, edited or disabled. */
  update(element: RibbonElement): void {
    const active = element.elementRecord.active && element.elementRecord.runtime === this.#runtime;
    if (element instanceof MeshTrail) this.#updateTrail(element, active);
    if (!(element instanceof MeshLine)) return;
    const line = this.#lines.get(element) ?? new Line(element);
    if (active) this.#lines.set(element, line);
    else this.#lines.delete(element);
    if (active) line.resolve();
    this.#linesChanged = true;
  }

  start(): void {
    this.#resolvedAt = -1;
  }

  stepEnding(): void {
    for (const trail of this.#trails) {
      trail.advance(this.#runtime);
      if (!trail.attached && trail.empty) this.#trails.delete(trail);
    }
    this.#shownTime = NaN;
  }

  sync(alpha: number): void {
    const { changed } = this.#runtime.system(TransformSystem);
    if (this.#lines.size || this.#linesChanged) this.#syncLines(alpha, changed);
    const { time, dt } = this.#runtime;
    const now = time - (1 - alpha) * dt;
    if (now === this.#shownTime && !changed.some(({ element }) => element instanceof MeshTrail)) return;
    this.#shownTime = now;
    const { flatTrails, trails } = this.#meshes;
    for (const trail of this.#trails) trail.write(trail.flat ? flatTrails : trails, now);
    flatTrails.flush();
    trails.flush();
  }

  load(): void {
    const { rollingBack, time } = this.#runtime;
    for (const trail of this.#trails) {
      if (rollingBack) trail.rewind(time);
      else trail.clear();
    }
    this.#shownTime = NaN;
  }

  dispose(): void {
    for (const mesh of Object.values(this.#meshes)) mesh.dispose();
  }

  #updateTrail(element: MeshTrail, active: boolean): void {
    let trail = this.#trailOf.get(element);
    this.#shownTime = NaN;
    if (active) {
      checkSyntax(element, 'test', element.test);
      // A rollback that brings an element back takes up its old trail.
      trail ??=
        (this.#runtime.rewinding && [...this.#trails].find((old) => old.element === element)) || new Trail(element);
      this.#trailOf.set(element, trail);
      this.#trails.add(trail);
      trail.restyle();
    } else {
      this.#trailOf.delete(element);
      if (trail && (trail.empty || !element.sceneNode.visible)) this.#trails.delete(trail);
    }
    if (trail) trail.attached = active;
  }

  #syncLines(alpha: number, moved: readonly SceneNode[]): void {
    const lines = [...this.#lines.values()];
    const { version } = this.#runtime.commitQueue;
    if (version !== this.#resolvedAt) {
      this.#resolvedAt = version;
      for (const line of lines) if (line.resolve()) this.#linesChanged = true;
    }
    const joints: Joints | undefined = lines.some(({ element }) => element.joint)
      ? this.#runtime.existing(JointSystem)?.save().joints
      : undefined;
    const [states, old] = [[...(joints?.values() ?? [])], this.#jointStates];
    this.#jointStates = states;
    const rejoined = states.length !== old.length || states.some((state, i) => state !== old[i]);
    if (!this.#linesChanged && !rejoined && !moved.some((node) => this.#followed.has(node))) return;
    this.#linesChanged = false;
    const { solidLines, blendedLines } = this.#meshes;
    for (const line of lines) line.write(solidLines, blendedLines, alpha, joints);
    solidLines.flush();
    blendedLines.flush();
    this.#followed = new Set(lines.flatMap(({ nodes }) => nodes));
  }
}
