import type { FittedModel } from '../../assets/geometry/model-fit.js';
import { walk } from '../../core/elements/tree.js';
import { compose, pose, type Pose } from '../../math/pose.js';
import { copy } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import { isShapeSource, type ShapeSource } from '../../scene/shapes/shape-source.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import { isCoarserLevel } from '../lod/detail-levels.js';

/** The shapes and models inside a body, in document order, except those inside other bodies, zones, bones or cosmetic elements. */
export interface BodyChildren {
  readonly visuals: ShapeSource[];
  readonly colliders: ShapeSource[];
}

export function bodyChildrenOf(body: SceneElement): BodyChildren {
  const inside: BodyChildren = { visuals: [], colliders: [] };
  walk(body, (element) => {
    if (!(element instanceof SceneElement)) return true;
    if (element.startsCosmeticBranch) return false;
    if (!element.elementRecord.active || element.sceneNode.owner || element.socket || isCoarserLevel(element))
      return false;
    if (!isShapeSource(element)) return true;
    if (element.shapeRole === 'collider') inside.colliders.push(element);
    else if (!element.sceneNode.covered) inside.visuals.push(element);
    return true;
  });
  return inside;
}

/** A node's pose relative to its body. It includes the body's scale, since colliders cannot be scaled. */
export function frameWithin(body: SceneNode, node: SceneNode): Pose {
  if (node !== body && node.parent) return compose(frameWithin(body, node.parent), node.local);
  const frame = pose();
  copy(body.world.scale, frame.scale);
  return frame;
}

export interface PlacedModel {
  readonly source: ShapeSource;
  readonly fittedModel: FittedModel;
  readonly frame: Pose;
}

export function placedModels(body: SceneElement, sources: readonly ShapeSource[]): PlacedModel[] {
  return sources.flatMap((source) =>
    source.fittedModel
      ? [{ source, fittedModel: source.fittedModel, frame: frameWithin(body.sceneNode, source.sceneNode) }]
      : [],
  );
}
