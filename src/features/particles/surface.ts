import { placeFittedModel } from '../../assets/geometry/model-fit.js';
import type { ModelMesh } from '../../assets/geometry/model.js';
import { walk } from '../../core/elements/tree.js';
import { toWorld, type Pose } from '../../math/pose.js';
import { weightedIndex, type Random } from '../../math/random.js';
import { addScaled, cross, length, set, subtract, vec3, type Vec3 } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import { isShapeSource, type ShapeSource } from '../../scene/shapes/shape-source.js';

interface Patch {
  readonly mesh: ModelMesh;
  readonly frame: Pose;
}

const [a, b, c] = [vec3(), vec3(), vec3()];
const knownAreas = new WeakMap<ModelMesh, Float64Array>();

function vertexOf({ points }: ModelMesh, index: number, out: Vec3): Vec3 {
  return set(out, points[3 * index], points[3 * index + 1], points[3 * index + 2]);
}

/** Puts a triangle's first corner in `a`, and its two edges from that corner in `b` and `c`. */
function readTriangle(mesh: ModelMesh, triangle: number): void {
  vertexOf(mesh, mesh.indices[3 * triangle], a);
  subtract(vertexOf(mesh, mesh.indices[3 * triangle + 1], b), a, b);
  subtract(vertexOf(mesh, mesh.indices[3 * triangle + 2], c), a, c);
}

/** The cumulative areas of a mesh's triangles. */
function areasOf(mesh: ModelMesh): Float64Array {
  let total = 0;
  const areas =
    knownAreas.get(mesh) ??
    Float64Array.from({ length: mesh.indices.length / 3 }, (_, triangle) => {
      readTriangle(mesh, triangle);
      return (total += length(cross(b, c)));
    });
  knownAreas.set(mesh, areas);
  return areas;
}

/** The shapes that an element is drawn with: its own or, for a body or a group, those inside it. */
function shapesOf(element: SceneElement): ShapeSource[] {
  const own = isShapeSource(element) && element.fittedModel ? [element] : [];
  if (own.length && !element.sceneNode.owner) return own;
  const inside: ShapeSource[] = [];
  walk(element, (child) => {
    if (child instanceof SceneElement && (child.sceneNode.owner || !child.elementRecord.active)) return false;
    if (!(isShapeSource(child) && child.appearance)) return true;
    inside.push(child);
    return false;
  });
  return inside.length ? inside : own;
}

/** Picks random points on an element's meshes, in their current world pose. */
export class SurfaceSampler {
  readonly #patches: Patch[] = [];
  readonly #totals: number[] = [];
  readonly #onVertices: boolean;

  constructor(element: SceneElement, onVertices: boolean) {
    this.#onVertices = onVertices;
    let total = 0;
    for (const { fittedModel, sceneNode } of shapesOf(element)) {
      if (!fittedModel) continue;
      const frame = placeFittedModel(fittedModel, sceneNode.world);
      const { x, y, z } = frame.scale;
      const stretch = Math.abs(x * y) + Math.abs(y * z) + Math.abs(z * x);
      for (const mesh of fittedModel.model.meshes) {
        const weight = onVertices ? mesh.points.length : (areasOf(mesh).at(-1) ?? 0) * stretch;
        if (!weight) continue;
        this.#patches.push({ mesh, frame });
        this.#totals.push((total += weight));
      }
    }
  }

  get empty(): boolean {
    return !this.#patches.length;
  }

  pick(random: Random, out: Vec3): void {
    const { mesh, frame } = this.#patches[weightedIndex(this.#totals, random)];
    if (this.#onVertices) vertexOf(mesh, Math.floor((random.next() * mesh.points.length) / 3), out);
    else {
      readTriangle(mesh, weightedIndex(areasOf(mesh), random));
      const [reach, turn] = [Math.sqrt(random.next()), random.next()];
      addScaled(addScaled(a, b, reach * turn, out), c, reach * (1 - turn), out);
    }
    toWorld(frame, out, out);
  }
}
