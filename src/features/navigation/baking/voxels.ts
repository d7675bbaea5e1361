import {
  BuildContext,
  NULL_AREA,
  WALKABLE_AREA,
  addHeightfieldSpan,
  createHeightfield,
  rasterizeTriangles,
  type Heightfield,
} from 'navcat';
import { cos } from '../../../math/trig.js';
import { TILE_CELLS, borderCells, type TileInput, type TileShape } from './tile-mesh.js';

/** A voxel's height, as a share of its width. */
const FLATNESS = 1 / 3;
/** navcat has 8,191 voxels in a column. A deep shape may use up this many below its top. */
const MAX_DEPTH = 4000;
const MAX_VOXEL = 8191;
/** The share of a cell that a box must enter to fill it, so that a wall on a cell's edge fills only its own side. */
const SLIVER = 1e-4;

type Span = readonly [column: number, min: number, max: number, area: number];

function heightsOf(shape: TileShape): [low: number, high: number] {
  if ('box' in shape) return [shape.box[1], shape.box[4]];
  let [low, high] = [Infinity, -Infinity];
  for (let i = 1; i < shape.triangles.length; i += 3) {
    low = Math.min(low, shape.triangles[i]);
    high = Math.max(high, shape.triangles[i]);
  }
  return [low, high];
}

/** navcat's own test calls `Math.cos`, and skips floors that are wound downward, which do hold a body. */
function areasOf(t: Float32Array, maxSlope: number): Uint8Array {
  const least = cos(maxSlope) - 1e-6;
  return Uint8Array.from({ length: t.length / 9 }, (_, triangle) => {
    const i = triangle * 9;
    const [ax, ay, az] = [t[i + 3] - t[i], t[i + 4] - t[i + 1], t[i + 5] - t[i + 2]];
    const [bx, by, bz] = [t[i + 6] - t[i], t[i + 7] - t[i + 1], t[i + 8] - t[i + 2]];
    const [x, y, z] = [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
    return Math.abs(y) > least * Math.sqrt(x * x + y * y + z * z) ? WALKABLE_AREA : NULL_AREA;
  });
}

function addBox(spans: Span[], { bounds, width, cellSize, cellHeight }: Heightfield, box: readonly number[]): void {
  const first = (axis: number, size: number): number =>
    Math.max(0, Math.floor((box[axis] - bounds[axis]) / size + SLIVER));
  const end = (axis: number, size: number, most: number): number =>
    Math.min(most, Math.ceil((box[axis + 3] - bounds[axis]) / size - SLIVER));
  const [min, max] = [first(1, cellHeight), end(1, cellHeight, MAX_VOXEL)];
  if (min >= MAX_VOXEL) return;
  const [left, right, far] = [first(0, cellSize), end(0, cellSize, width), end(2, cellSize, width)];
  for (let z = first(2, cellSize); z < far; z++)
    for (let x = left; x < right; x++) spans.push([x + z * width, Math.min(min, max - 1), max, WALKABLE_AREA]);
}

/** @param scratch - Empty, and left so. */
function addTriangles(spans: Span[], scratch: Heightfield, t: Float32Array, convex: boolean, maxSlope: number): void {
  const indices = Uint32Array.from({ length: t.length / 3 }, (_, i) => i);
  rasterizeTriangles(BuildContext.create(), scratch, t, indices, areasOf(t, maxSlope));
  scratch.spans.forEach((lowest, column) => {
    for (let span = lowest; span; span = span.next ?? null)
      if (!convex || !span.next) spans.push([column, (convex && lowest ? lowest : span).min, span.max, span.area]);
  });
  scratch.spans.fill(null);
}

/** Turns a tile's shapes into columns of solid voxels. The order of the shapes does not matter. */
export function voxelsOf({ column, row, settings, shapes }: TileInput): Heightfield {
  const { cellSize, maxSlope } = settings;
  const [cellHeight, border] = [cellSize * FLATNESS, borderCells(settings)];
  const width = TILE_CELLS + 2 * border;
  const lowest = shapes
    .map(heightsOf)
    .reduce((least, [low, high]) => Math.min(least, Math.max(low, high - MAX_DEPTH * cellHeight)), Infinity);
  const [x, y, z] = [column * TILE_CELLS - border, Math.floor(lowest / cellHeight) - 1, row * TILE_CELLS - border];
  const bounds: Heightfield['bounds'] = [
    x * cellSize,
    y * cellHeight,
    z * cellSize,
    (x + width) * cellSize,
    (y + MAX_VOXEL) * cellHeight,
    (z + width) * cellSize,
  ];
  const field = createHeightfield(width, width, bounds, cellSize, cellHeight);
  const spans: Span[] = [];
  for (const shape of shapes)
    if ('box' in shape) addBox(spans, field, shape.box);
    else addTriangles(spans, field, shape.triangles, shape.convex, maxSlope);
  // Lowest first, since navcat makes a steep surface walkable if a floor inside it is added later.
  spans.sort((a, b) => a[2] - b[2] || a[3] - b[3] || a[1] - b[1]);
  for (const [at, min, max, area] of spans)
    addHeightfieldSpan(field, at % width, Math.floor(at / width), min, max, area, 1);
  return field;
}
