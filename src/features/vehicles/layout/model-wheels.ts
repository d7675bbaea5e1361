import type { Object3D } from 'three';
import { placeFittedModel } from '../../../assets/geometry/model-fit.js';
import type { ModelMesh } from '../../../assets/geometry/model.js';
import { centreOf, emptyBounds, enclose, sizeOf, type Bounds } from '../../../math/bounds.js';
import { toWorld } from '../../../math/pose.js';
import { distance, set, vec3, type Vector } from '../../../math/vector.js';
import type { ShapeSource } from '../../../scene/shapes/shape-source.js';
import { nodeName } from '../../animation/names.js';
import type { PlacedModel } from '../../bodies/body-children.js';

const WHEEL_NAME = /wheel|tyre|tire|(^|[^a-z])rim/i;
/** A wheel's height and length differ by less than this share. A group of several wheels is far longer. */
const ROUNDNESS = 0.25;

/** Some meshes of one shape or model, as they are placed in the vehicle. */
export interface Part {
  readonly source: ShapeSource;
  readonly meshes: readonly ModelMesh[];
  readonly hub: Vector;
  readonly radius: number;
  readonly width: number;
}

/** The box around meshes in the vehicle's frame. */
export function boundsIn(
  { fittedModel, frame }: PlacedModel,
  meshes = fittedModel.model.meshes,
  bounds = emptyBounds(),
): Bounds {
  const placed = placeFittedModel(fittedModel, frame);
  const point = vec3();
  for (const { points } of meshes)
    for (let i = 0; i < points.length; i += 3)
      enclose(bounds, toWorld(placed, set(point, points[i], points[i + 1], points[i + 2]), point));
  return bounds;
}

/** The meshes at or below each named node. A node comes before those below it. */
export function meshesByNode({ fittedModel }: PlacedModel): Map<Object3D, ModelMesh[]> {
  const nodes = new Map<Object3D, ModelMesh[]>();
  const add = (object: Object3D | null, mesh: ModelMesh): void => {
    if (!object) return;
    add(object.parent, mesh);
    if (nodeName(object) && !nodes.get(object)?.push(mesh)) nodes.set(object, [mesh]);
  };
  for (const mesh of fittedModel.model.meshes) add(mesh.object, mesh);
  return nodes;
}

export function partOf(model: PlacedModel, meshes: readonly ModelMesh[]): Part & { readonly round: boolean } {
  const bounds = boundsIn(model, meshes);
  const { x, y, z } = sizeOf(bounds);
  const round = Math.abs(y - z) < ROUNDNESS * y;
  return { source: model.source, meshes, hub: centreOf(bounds), radius: y / 2, width: x, round };
}

/** The round nodes that are named as wheels and reach the ground, which a spare or a steering wheel does not. */
export function namedWheelsOf(model: PlacedModel): Part[] {
  const taken = new Set<ModelMesh>();
  const round: Part[] = [];
  for (const [object, meshes] of meshesByNode(model)) {
    const part = WHEEL_NAME.test(nodeName(object)) && !taken.has(meshes[0]) && partOf(model, meshes);
    if (!part || !part.round) continue;
    round.push(part);
    for (const mesh of meshes) taken.add(mesh);
  }
  // A rim joins the tyre around it.
  const wheels: Part[] = [];
  for (const part of round.sort((a, b) => b.radius - a.radius)) {
    const i = wheels.findIndex(({ hub, radius }) => distance(hub, part.hub) < radius * 0.75);
    if (i < 0) wheels.push(part);
    else wheels[i] = { ...wheels[i], meshes: [...wheels[i].meshes, ...part.meshes] };
  }
  const ground = Math.min(...wheels.map(({ hub, radius }) => hub.y - radius));
  return wheels.filter(({ hub, radius }) => hub.y - radius < ground + radius / 2);
}
