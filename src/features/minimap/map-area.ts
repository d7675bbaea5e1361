import type { Runtime } from '../../core/runtime/runtime.js';
import { cornersOf, isEmpty } from '../../math/bounds.js';
import { pose } from '../../math/pose.js';
import type { Point, Vector } from '../../math/vector.js';
import { Framing } from '../../render/cameras/framing.js';
import { RenderSystem } from '../../render/render-system.js';
import type { Plane } from '../../scene/transform/planes.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import { TransformSystem } from '../../scene/transform/transform-system.js';
import { TileMapSystem } from '../tilemaps/tile-map-system.js';

/**
 * The range when `range` is absent: the content's size times `margin`, adding at most `widestMargin` metres, and at
 * least `least` metres.
 */
const AUTO_RANGE = { margin: 1.6, widestMargin: 6, least: 6 };
/** Metres kept around a player who leaves that range. The map zooms out by `ZOOM_STEP` at a time to keep them. */
const ROOM = 2;
const ZOOM_STEP = 1.1;
const TILES_MARGIN = 1.04;

const drawn = pose();

/** What a minimap shows: the point of the plane at its centre, its size in CSS pixels, and its pixels per unit. */
export interface MapArea {
  readonly plane: Plane;
  readonly middle: Point;
  readonly width: number;
  readonly height: number;
  readonly scale: number;
}

export function onMap({ middle, width, height, scale }: MapArea, { x, y }: Point): Point {
  return { x: width / 2 + (x - middle.x) * scale, y: height / 2 + (y - middle.y) * scale };
}

export function drawnPoint(runtime: Runtime, plane: Plane, node: SceneNode): Point {
  return plane.pointOf(node.drawn(runtime.system(TransformSystem).alpha, drawn).position);
}

/** The corners of the visible tile maps. If there are any, they define the level's extent. */
function tileCorners(runtime: Runtime): Vector[] {
  const renderables = [...(runtime.existing(TileMapSystem)?.all ?? [])].map(({ sceneNode }) =>
    runtime.system(RenderSystem).all.get(sceneNode),
  );
  return renderables.flatMap((renderable) => (renderable?.visible ? renderable.corners(1) : []));
}

/** @param centre - The node to keep in the middle. */
export function areaOf(
  runtime: Runtime,
  { plane, width, height }: Omit<MapArea, 'middle' | 'scale'>,
  centre: SceneNode | null,
  range: number | null,
): MapArea {
  const { content, subjects } = runtime.system(Framing);
  const tiles = tileCorners(runtime);
  const corners = tiles.length || isEmpty(content) ? tiles : cornersOf(content);
  const points = corners.length ? corners.map((corner) => plane.pointOf(corner)) : [{ x: 0, y: 0 }];
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const half = Math.min(width, height) / 2;
  const area = (middle: Point, reach: number): MapArea => ({ plane, width, height, middle, scale: half / reach });
  if (centre)
    return area(drawnPoint(runtime, plane, centre), range ?? Math.max(AUTO_RANGE.least, right - left, bottom - top));
  if (range) return area({ x: 0, y: 0 }, range);
  const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
  const reachFor = (across: number, down: number): number => 2 * half * Math.max(across / width, down / height);
  const fit = reachFor((right - left) / 2, (bottom - top) / 2);
  if (tiles.length) return area(middle, fit * TILES_MARGIN || AUTO_RANGE.least);
  let reach = Math.max(AUTO_RANGE.least, Math.min(fit * AUTO_RANGE.margin, fit + AUTO_RANGE.widestMargin));
  for (const node of subjects) {
    const { x, y } = plane.pointOf(node.world.position);
    const needed = reachFor(Math.abs(x - middle.x) + ROOM, Math.abs(y - middle.y) + ROOM);
    // Zoom in steps, since each change of scale repaints the cached static layer.
    if (needed > reach) reach *= ZOOM_STEP ** Math.ceil(Math.log(needed / reach) / Math.log(ZOOM_STEP));
  }
  return area(middle, reach);
}
