import type { FittedModel } from '../../assets/geometry/model-fit.js';
import { matchesFilter } from '../../core/elements/references.js';
import { isWithin, parentOf } from '../../core/elements/tree.js';
import { centreOf, sizeOf } from '../../math/bounds.js';
import type { Pose } from '../../math/pose.js';
import { add, distance, length, longestSide, multiply } from '../../math/vector.js';
import { bodyOf } from '../../physics/bodies/body-link.js';
import { opacityOf } from '../../render/materials/materials.js';
import type { Renderable } from '../../render/renderable.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import type { MeshDecal } from './mesh-decal.js';
import { MAX_TRIANGLES, project, type Patch } from './projection.js';

const radii = new WeakMap<FittedModel, number>();

/** Metres from an element's origin to the farthest point of its model, before its scale. */
function radiusOf(fittedModel: FittedModel): number {
  let radius = radii.get(fittedModel);
  if (radius === undefined) {
    const { model, stretch, shift } = fittedModel;
    const centre = add(multiply(centreOf(model.bounds), stretch), shift);
    radii.set(fittedModel, (radius = length(centre) + length(multiply(sizeOf(model.bounds), stretch)) / 2));
  }
  return radius;
}

export function isTerrain({ model }: FittedModel): boolean {
  return model.meshesIn !== undefined;
}

/** Whether a renderable is drawn from the triangles of its model, as they are. A playing clip would leave them behind. */
export function takesDecals({ appearance, node }: Renderable): boolean {
  return !appearance.posedCopy && (!appearance.drawnElsewhere || isTerrain(appearance.fittedModel)) && !node.heldBy;
}

/** Whether a renderable may reach into a decal's box. */
export function isNear(box: Pose, { node: { world }, appearance }: Renderable): boolean {
  const radius = radiusOf(appearance.fittedModel) * longestSide(world.scale);
  return distance(world.position, box.position) <= radius + length(box.scale);
}

/** The dynamic body or character that a node is part of, if any. */
export function looseBodyOf(node: SceneNode): SceneNode | null {
  const body = node.owner ? node : node.carrier;
  const kind = body && bodyOf(body.element)?.handles?.desc.kind;
  return kind === 'dynamic' || kind === 'character' ? body : null;
}

function isShown({ node, appearance: { fittedModel, materialParams } }: Renderable): boolean {
  if (!node.visible || node.covered) return false;
  return isTerrain(fittedModel) || fittedModel.model.meshes.some((mesh) => opacityOf(mesh.material, materialParams));
}

function isNamedBy(decal: MeshDecal, filter: string, element: Element | null): boolean {
  return element !== null && (matchesFilter(decal, filter, element) || isNamedBy(decal, filter, parentOf(element)));
}

/**
 * Projects a decal on one loose body, or else on all of the level, whichever is nearest its centre. A body that only
 * stands on a decal so never carries a piece of it away.
 * @param preferred - If the box reaches this element or anything inside it, nothing else counts.
 */
export function patchesUnder(
  decal: MeshDecal,
  box: Pose,
  renderables: Iterable<Renderable>,
  preferred: Element | null,
): Patch[] {
  const { receivers } = decal;
  let patches: Patch[] = [];
  for (const host of renderables) {
    if (!isNear(box, host) || !takesDecals(host) || !isShown(host)) continue;
    const patch = !receivers || isNamedBy(decal, receivers, host.element) ? project(box, host) : null;
    if (patch) patches.push(patch);
  }
  const own = patches.filter(({ host }) => preferred && isWithin(host.element, preferred));
  if (own.length) patches = own;
  const rank = ({ gap, host }: Patch): number => Math.min(gap, 2) + (looseBodyOf(host.node) ? 1e-3 : 0);
  const nearest = patches.sort((a, b) => rank(a) - rank(b)).at(0);
  const body = nearest && looseBodyOf(nearest.host.node);
  patches = patches.filter(({ host }) => looseBodyOf(host.node) === body);
  if (patches.some(({ truncated }) => truncated)) {
    const text = `it covers more than ${MAX_TRIANGLES.toLocaleString('en')} triangles of one model; leaving out the rest.`;
    decal.elementRecord.report({ text });
  }
  return patches;
}
