import { isWithin } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { Triggers } from '../../core/runtime/triggers.js';
import { sameData } from '../../core/snapshots/same-data.js';
import { copyPose, type Pose } from '../../math/pose.js';
import type { Vector } from '../../math/vector.js';
import { visitTriangles } from '../../render/picking/pick-triangles.js';
import { RenderSystem } from '../../render/render-system.js';
import type { Renderable } from '../../render/renderable.js';
import { ShaderWarmUp } from '../../render/renderer/shader-warm-up.js';
import { View } from '../../render/renderer/view.js';
import { reactTo } from '../../scene/reactions.js';
import { SceneElement } from '../../scene/scene-element.js';
import { TransformSystem } from '../../scene/transform/transform-system.js';
import { createBlot } from './blot.js';
import { boxAt, boxOf, siteOf } from './boxes.js';
import { DecalMesh } from './decal-mesh.js';
import { Marks, type Mark } from './marks.js';
import { MeshDecal } from './mesh-decal.js';
import { isNear, isTerrain, looseBodyOf, patchesUnder, takesDecals } from './receivers.js';

/** The triangle tree of a mesh with more vertices than this is built ahead, so that its first mark stalls no frame. */
const LARGE_MESH = 5000;

/** The image of a decal that has no event. */
interface Laid {
  readonly mark: Mark;
  readonly box: Pose;
  /** The tag's local pose, if the image lies only on its parent and so moves with it anyway. */
  readonly glued: Pose | null;
}

interface Entry {
  marks: Marks;
  /** The element around it, which a removed tag no longer knows. */
  parent: SceneElement | null;
  laid: Laid | null;
  /** The tick and the place of its last mark. */
  lastSite: string;
}

/** Copies of a tag in a template share their marks, and so one draw call and one `max`. */
function familyOf(decal: MeshDecal): unknown {
  const { src, glow, event, max, size } = decal;
  return decal.closest('prefab-copy') ? JSON.stringify([src, glow, event, max, event && size]) : decal;
}

/** Lays the decals of a stage on its renderables, and keeps them there. */
export default class Decals implements System {
  static readonly id = 'decals';
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #renderables: RenderSystem;
  readonly #entries = new Map<MeshDecal, Entry>();
  readonly #families = new Map<unknown, Marks>();
  /** The decals whose image must be laid again. */
  readonly #unlaid = new Set<MeshDecal>();
  readonly #blot = createBlot();
  readonly #warmUpMesh: DecalMesh;
  /** Whether the triangle trees of large meshes are built as the meshes arrive. */
  #indexing = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#renderables = runtime.system(RenderSystem);
    this.#renderables.onDelete = (host) => this.#families.forEach((marks) => marks.follow(host, true));
    this.#warmUpMesh = new DecalMesh(this.#view.scene);
    this.#warmUpMesh.restyle(this.#blot, 0);
    runtime.system(ShaderWarmUp).add(this.#warmUpMesh);
  }

  /** Called when an element is enabled, edited or disabled. */
  update(decal: MeshDecal): void {
    const old = this.#entries.get(decal);
    this.#view.stale = true;
    if (old?.laid) old.marks.delete(old.laid.mark);
    old?.marks.decals.delete(decal);
    if (!decal.elementRecord.active || decal.elementRecord.runtime !== this.#runtime) {
      this.#forget(decal, old);
      return;
    }
    const family = familyOf(decal);
    const marks = this.#families.get(family) ?? new Marks(this.#view.scene);
    this.#families.set(family, marks);
    const { kitParent, image } = decal;
    const parent = kitParent instanceof SceneElement ? kitParent : null;
    this.#entries.set(decal, { marks, parent, laid: null, lastSite: '' });
    marks.decals.add(decal);
    marks.mesh.restyle(image.value ?? (image.pending ? null : this.#blot), decal.glow);
    marks.limit(decal.max);
    this.#unlaid.add(decal);
    const onEvent = (event: Event): void => {
      const { point, normal } = siteOf(decal, event);
      this.stamp(decal, point, normal);
    };
    reactTo(decal, onEvent, true);
  }

  /** @param point - Null for under the tag itself. */
  stamp(decal: MeshDecal, point: Vector | null, normal: Vector): void {
    const entry = this.#entries.get(decal);
    const { tick, time, stepping } = this.#runtime;
    const box = point ? boxAt(decal, point, normal) : boxOf(decal);
    // A tag that listens to the whole stage hears a collision from both bodies.
    const site = stepping ? JSON.stringify([tick, box.position, normal]) : '';
    if (!entry || (site && site === entry.lastSite)) return;
    entry.lastSite = site;
    entry.marks.add(decal, patchesUnder(decal, box, this.#renderables.all.values(), null), { time, inStep: stepping });
  }

  clear(decal: MeshDecal): void {
    this.#entries.get(decal)?.marks.deleteStamped((mark) => mark.decal === decal);
  }

  sync(alpha: number): void {
    const { time, dt, started } = this.#runtime;
    const { changed, reshaped, all } = this.#renderables;
    for (const { appearance } of (this.#indexing ? reshaped : [...all.values()]).filter(takesDecals)) {
      for (const mesh of isTerrain(appearance.fittedModel) ? [] : appearance.fittedModel.model.meshes)
        if (mesh.points.length > 3 * LARGE_MESH)
          visitTriangles(
            mesh,
            () => false,
            () => undefined,
          );
    }
    this.#indexing = true;
    const moved = this.#runtime
      .system(TransformSystem)
      .changed.flatMap(({ element }) => (element instanceof MeshDecal ? element : []));
    this.#findUnlaid(moved, reshaped);
    for (const marks of this.#families.values()) for (const host of changed) marks.follow(host, false);
    if (started) for (const decal of this.#unlaid) this.#lay(decal);
    for (const [family, marks] of this.#families) {
      marks.age(time - (1 - alpha) * dt, moved.length > 0);
      if (marks.mesh.flush(alpha)) this.#view.stale = true;
      if (marks.decals.size || !marks.empty) continue;
      this.#families.delete(family);
      marks.mesh.dispose();
    }
  }

  /** Marks from steps that are undone go with them. If those steps are repeated, they leave their marks again. */
  load(_state: undefined, restarting: boolean): void {
    const { time, rollingBack } = this.#runtime;
    for (const marks of this.#families.values())
      marks.deleteStamped((_, stamp) => restarting || (stamp.time > time && (stamp.inStep || !rollingBack)));
    for (const [decal, entry] of this.#entries) {
      entry.lastSite = '';
      if (restarting) this.#unlaid.add(decal);
    }
  }

  dispose(): void {
    for (const { mesh } of this.#families.values()) mesh.dispose();
    this.#warmUpMesh.dispose();
    this.#blot.dispose();
  }

  #forget(decal: MeshDecal, entry: Entry | undefined): void {
    this.#entries.delete(decal);
    this.#unlaid.delete(decal);
    this.#runtime.existing(Triggers)?.delete(decal);
    // The marks of a bullet outlast it. Only a tag that leaves by itself takes its marks along.
    if (entry && (entry.parent?.elementRecord.wanted ?? true))
      entry.marks.deleteStamped((mark) => mark.decal === decal);
  }

  /** An image is laid again when its tag moves, or when the level under it gains something, such as a loaded model. */
  #findUnlaid(moved: readonly MeshDecal[], reshaped: readonly Renderable[]): void {
    for (const decal of moved) {
      const laid = this.#entries.get(decal)?.laid;
      if (!laid) continue;
      const stayed = laid.glued ? sameData(laid.glued, decal.sceneNode.local) : sameData(laid.box, boxOf(decal));
      if (!stayed || !laid.mark.pieces.size) this.#unlaid.add(decal);
    }
    if (!reshaped.length) return;
    for (const [decal, { laid, parent }] of this.#entries) {
      if (!laid) continue;
      const counts = (host: Renderable): boolean =>
        (parent !== null && isWithin(host.element, parent)) ||
        (isNear(laid.box, host) && (!laid.mark.pieces.size || !looseBodyOf(host.node) || hostsOf(laid).includes(host)));
      if (reshaped.some(counts)) this.#unlaid.add(decal);
    }
  }

  #lay(decal: MeshDecal): void {
    this.#unlaid.delete(decal);
    const entry = this.#entries.get(decal);
    if (!entry || decal.event || decal.manual) return;
    const { marks, parent, laid } = entry;
    if (laid) marks.delete(laid.mark);
    const box = boxOf(decal);
    const carrier = parent && !parent.asPlane && 'appearance' in parent ? parent : null;
    const patches = patchesUnder(decal, box, this.#renderables.all.values(), carrier);
    const glued = carrier && patches.length && patches.every(({ host }) => isWithin(host.element, carrier));
    entry.laid = { mark: marks.add(decal, patches, null), box, glued: glued ? copyPose(decal.sceneNode.local) : null };
  }
}

function hostsOf({ mark }: Laid): Renderable[] {
  return [...mark.pieces].map(({ patch }) => patch.host);
}
