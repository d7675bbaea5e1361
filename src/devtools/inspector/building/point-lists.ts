import { SteerPatrol } from '../../../features/actors/steer-patrol.js';
import { MeshLine } from '../../../features/lines/mesh-line.js';
import { landAround } from '../../../features/paths/land.js';
import { ScenePath, type PathPoint } from '../../../features/paths/scene-path.js';
import { copyPose, toLocal, toWorld, type Pose } from '../../../math/pose.js';
import { ZERO, add, subtract, vec3, type Point, type Vector } from '../../../math/vector.js';
import { SceneElement } from '../../../scene/scene-element.js';
import { PoseTween } from '../../../scene/tweens/pose-tween.js';
import { formatNumber } from '../../editing/format.js';
import { formatVector, startOf, startPositionOf } from './poses.js';

/** One point of an attribute. */
export interface ListedPoint {
  readonly world: Vector;
  /** As the attribute has it. */
  readonly text: string;
  /** Whether the attribute gives its height. */
  readonly hasHeight: boolean;
  /** The text for this point at another place in the world. */
  readonly textAt: (world: Vector) => string;
}

/** An attribute that holds places: a path's or a patrol's `points`, or the end of a tween. */
export interface PointList {
  readonly owner: Element;
  readonly name: string;
  readonly points: readonly ListedPoint[];
  /** The frame in which the attribute's numbers are. */
  readonly frame: Pose;
  /** The fewest points that it may have. Null if points can be neither added nor removed. */
  readonly fewest: number | null;
  readonly closed: boolean;
  /** Where its line begins, if not at its first point. */
  readonly from?: Vector;
}

const PARTS = 'steer-patrol, pose-tween';

function spatial(frame: Pose, point: Vector, origin = ZERO): Omit<ListedPoint, 'text'> {
  return {
    world: toWorld(frame, add(origin, point)),
    hasHeight: true,
    textAt: (world) => formatVector(subtract(toLocal(frame, world), origin)),
  };
}

/** Adds each point's own spelling, so that an edit to one point leaves the others as they were written. */
function withTexts(owner: Element, points: readonly Omit<ListedPoint, 'text'>[]): ListedPoint[] {
  const texts = (owner.getAttribute('points') ?? '').split(';').filter((text) => text.trim());
  return points.map((point, i) => ({
    ...point,
    text: texts.length === points.length ? texts[i].trim() : point.textAt(point.world),
  }));
}

function listOfPath(owner: ScenePath | MeshLine): PointList {
  const frame = copyPose(owner.sceneNode.world);
  const land = landAround(owner)?.land;
  const points = (startOf<readonly PathPoint[] | null>(owner, 'points') ?? []).map(({ x, y, z }) => {
    if (y !== undefined) return spatial(frame, { x, y, z });
    const world = toWorld(frame, vec3(x, 0, z));
    world.y = land?.heightAt(world.x, world.z) ?? world.y;
    const textAt = (to: Vector): string =>
      (['x', 'z'] as const).map((axis) => formatNumber(toLocal(frame, to)[axis])).join(' ');
    return { world, hasHeight: false, textAt };
  });
  const closed = owner instanceof ScenePath && owner.closed;
  return { owner, name: 'points', points: withTexts(owner, points), frame, fewest: 2, closed };
}

function listOfPatrol(owner: SteerPatrol, actor: SceneElement): PointList {
  const { ownPlane } = actor;
  const frame = copyPose(actor.sceneNode.frame);
  const height = ownPlane.heightOf(startPositionOf(actor));
  const given = (owner.elementRecord.properties.start('points') ?? []) as readonly (Vector | Point)[];
  const textAt = (world: Vector): string => formatVector(ownPlane.pointOf(world));
  const points = given.map((point) =>
    'z' in point ? spatial(frame, point) : { world: ownPlane.worldOf(point, height), hasHeight: false, textAt },
  );
  return { owner, name: 'points', points: withTexts(owner, points), frame, fewest: 1, closed: !owner.alternate };
}

function listOfTween(owner: PoseTween, moved: SceneElement): PointList | null {
  const end = owner.elementRecord.properties.start('to-position') as Vector | null;
  const [frame, from] = [copyPose(moved.sceneNode.frame), startPositionOf(moved)];
  if (!end) return null;
  const point = { ...spatial(frame, end, owner.relative ? toLocal(frame, from) : ZERO), text: formatVector(end) };
  return { owner, name: 'to-position', points: [point], frame, fewest: null, closed: false, from };
}

/** The scene element that a patrol or a tween moves. */
function movedBy(element: Element): SceneElement | null {
  let at = element.parentElement;
  while (at && !(at instanceof SceneElement)) at = at.parentElement;
  return at;
}

function listOf(element: Element): PointList | null {
  if (element instanceof ScenePath || element instanceof MeshLine) return listOfPath(element);
  const moved = movedBy(element);
  if (moved && element instanceof SteerPatrol) return listOfPatrol(element, moved);
  return moved && element instanceof PoseTween ? listOfTween(element, moved) : null;
}

/** The lists of the patrols and tweens that move an element. Their numbers are in the frame of its parent. */
export function routesOf(element: Element): PointList[] {
  const parts = [...element.querySelectorAll(PARTS)].filter((part) => movedBy(part) === element);
  return parts.flatMap((part) => listOf(part) ?? []);
}

/** The lists to show for a selected element. */
export function pointListsOf(element: Element): PointList[] {
  return [listOf(element) ?? [], routesOf(element)].flat();
}

/** The attribute's value with each point at a new place in the world. */
export function textWithPointsAt({ points }: PointList, places: readonly Vector[]): string {
  return points
    .map(({ text, world, textAt }, i) => (textAt(places[i]) === textAt(world) ? text : textAt(places[i])))
    .join('; ');
}
