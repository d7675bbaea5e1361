import {
  BuildContext,
  ContourBuildFlags,
  MESH_NULL_IDX,
  buildCompactHeightfield,
  buildContours,
  buildPolyMesh,
  buildPolyMeshDetail,
  buildRegionsMonotone,
  erodeWalkableArea,
  filterLowHangingWalkableObstacles,
  filterWalkableLowHeightSpans,
} from 'navcat';
import { cos, sin } from '../../../math/trig.js';
import { TILE_CELLS, borderCells, clearanceCells, type TileInput, type TileMesh } from './tile-mesh.js';
import { voxelsOf } from './voxels.js';

const MAX_CORNERS = 6;
/** The cells by which an outline may stray from the voxels. More closes a corridor that is one cell wide. */
const OUTLINE_ERROR = 0.95;
/** In cells: the spacing of height samples, and the error that adds one to the surface. */
const SURFACE = { spacing: 12, error: 1.5 };
/** Above this many degrees, a slope rises more in one cell than any sensible step. */
const STEEPEST = 75;

/** A tile that lies in the middle of one level box, as most of a ground plane does, needs no voxels. */
function openGround({ column, row, settings, shapes }: TileInput): TileMesh | null {
  const [shape] = shapes;
  if (shapes.length !== 1 || !('box' in shape)) return null;
  const [left, near, right, far] = [column, row, column + 1, row + 1].map((tiles) => tiles * TILE_CELLS);
  const [x0, z0, x1, z1] = [left, near, right, far].map((cells) => cells * settings.cellSize);
  const [{ box }, border] = [shape, borderCells(settings) * settings.cellSize];
  if (box[0] > x0 - border || box[2] > z0 - border || box[3] < x1 + border || box[5] < z1 + border) return null;
  const y = box[4];
  const surface = [x0, y, z0, x0, y, z1, x1, y, z1, x0, y, z0, x1, y, z1, x1, y, z0];
  return [{ corners: [left, near, left, far, right, far, right, near], surface }];
}

/** Bakes one tile with navcat, a port of Recast. The result depends only on the input, in every browser. */
export function bakeTile(input: TileInput): TileMesh {
  if (!input.shapes.length) return [];
  const open = openGround(input);
  if (open) return open;
  const { column, row, settings } = input;
  const context = BuildContext.create();
  const voxels = voxelsOf(input);
  const { cellSize, cellHeight } = voxels;
  const slope = Math.min(settings.maxSlope, STEEPEST);
  const climb = Math.max(
    Math.floor(settings.stepHeight / cellHeight + 1e-6),
    Math.ceil((cellSize * sin(slope)) / cos(slope) / cellHeight),
  );
  const headroom = Math.ceil(settings.height / cellHeight - 1e-6);
  // Recast's ledge filter is left out. Erosion already keeps off ledges, and the filter would cut steep ramps.
  filterLowHangingWalkableObstacles(voxels, climb);
  filterWalkableLowHeightSpans(voxels, headroom);
  const floors = buildCompactHeightfield(context, headroom, climb, voxels);
  erodeWalkableArea(clearanceCells(settings), floors);
  buildRegionsMonotone(context, floors, borderCells(settings), 0, 400);
  const outlines = buildContours(context, floors, OUTLINE_ERROR, 0, ContourBuildFlags.CONTOUR_TESS_WALL_EDGES);
  const mesh = buildPolyMesh(context, outlines, MAX_CORNERS);
  if (!mesh.nPolys) return [];
  const detail = buildPolyMeshDetail(context, mesh, floors, SURFACE.spacing * cellSize, SURFACE.error * cellSize);
  return Array.from({ length: mesh.nPolys }, (_, i) => {
    const corners = mesh.polys
      .slice(i * MAX_CORNERS, (i + 1) * MAX_CORNERS)
      .filter((corner) => corner !== MESH_NULL_IDX)
      .flatMap((at) => [column * TILE_CELLS + mesh.vertices[at * 3], row * TILE_CELLS + mesh.vertices[at * 3 + 2]]);
    const [firstPoint, , firstTriangle, triangles] = detail.meshes.slice(i * 4, i * 4 + 4);
    const surface = detail.triangles
      .slice(firstTriangle * 4, (firstTriangle + triangles) * 4)
      .filter((_, field) => field % 4 < 3)
      .flatMap((point) => {
        const [x, y, z] = detail.vertices.slice((firstPoint + point) * 3, (firstPoint + point + 1) * 3);
        // navcat lifts the surface by one voxel. Rounding makes a floor at 0 exactly 0.
        return [x + 0, Math.round((y - cellHeight) * 1e6) / 1e6 + 0, z + 0];
      });
    return { corners, surface };
  });
}
