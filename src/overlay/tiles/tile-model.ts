import {
  BackSide,
  CanvasTexture,
  DoubleSide,
  LinearFilter,
  MeshBasicMaterial,
  MeshStandardMaterial,
  NearestFilter,
  SRGBColorSpace,
  type Material,
  type Texture,
} from 'three';
import { MeshData } from '../../assets/mesh-data.js';
import { Model, ModelMesh } from '../../assets/model.js';
import { cross, normalized, subtract, vec3, type Point, type Vec3 } from '../../math/vector.js';
import type { Plane } from '../../scene/planes.js';
import type { Atlas, Slot } from './atlas.js';
import { columnOf, NEXT, rowOf } from './cells.js';
import type { Stack, Stacks } from './stacks.js';

/** How a map's cells become 3D. The model's units are tile widths along the plane, and metres out of it. */
export interface Relief {
  readonly kind: Plane['kind'];
  /** A tile, in pixels. */
  readonly cell: Point;
  /** Where blocks begin and end, out of the plane. */
  readonly span: readonly [back: number, front: number];
}

export interface Finish {
  readonly pixelated: boolean;
  readonly unlit: boolean;
}

/** Lifts tiles, in depth only, off the plane that they lie on. Sprites are lifted more. */
const LIFT = { polygonOffset: true, polygonOffsetFactor: -0.5, polygonOffsetUnits: -2 };
/** The alpha from which a pixel hides what is behind it: where the rest is cut away, and where it is blended. */
const SOLID_ALPHA = { cut: 0.5, blended: 0.98 };
/** In a side view, a block's sides take the colours of the pixels this far in from its edge. */
const EDGE_PIXELS = 1.5;
const CHALKY = 0.95;
const ANISOTROPY = 8;
/** A cell's corners, counter-clockwise from its bottom left, and the neighbour past the side that starts at each. */
const CORNERS = [
  { x: 0, y: 1, beyond: NEXT.row },
  { x: 1, y: 1, beyond: NEXT.column },
  { x: 1, y: 0, beyond: -NEXT.row },
  { x: 0, y: 0, beyond: -NEXT.column },
];

/** A point of the map, in cells and out of its plane, in the model's space. */
export function modelPoint({ kind, cell }: Omit<Relief, 'span'>, column: number, row: number, out: number): Vec3 {
  const down = (row * cell.y) / cell.x;
  return kind === 'ground' ? vec3(column, out, down) : vec3(column, -down, out);
}

/** From the model's units to metres. */
export function stretchOf({ kind }: Relief, tileSize: number): Vec3 {
  return kind === 'ground' ? vec3(tileSize, 1, tileSize) : vec3(tileSize, tileSize, 1);
}

function createMaterial(map: Texture, alphaTest: number, transparent: boolean, { unlit }: Finish): Material {
  // Only faces that look away from a light throw its shadow, so flat tiles do not shade themselves.
  const shared = {
    map,
    alphaTest,
    transparent,
    side: DoubleSide,
    shadowSide: BackSide,
    forceSinglePass: true,
    ...LIFT,
  };
  return unlit
    ? new MeshBasicMaterial({ ...shared, toneMapped: false })
    : new MeshStandardMaterial({ ...shared, roughness: CHALKY });
}

/** The meshes of a map: for each page of its atlas, one of what is opaque and one of what is blended. */
export class TileModel extends Model {
  readonly #textures: readonly Texture[];

  constructor(stacks: Stacks, atlas: Atlas, relief: Relief, finish: Finish) {
    const textures = atlas.pages.map((page) =>
      Object.assign(new CanvasTexture(page), {
        colorSpace: SRGBColorSpace,
        magFilter: finish.pixelated ? NearestFilter : LinearFilter,
        anisotropy: ANISOTROPY,
      }),
    );
    const soft = [...atlas.slots.values()].some((slot) => slot.soft);
    const meshes = textures.flatMap((texture, page) => {
      const build = (takes: (slot: Slot) => boolean, alphaTest: number, transparent: boolean): ModelMesh[] => {
        const geometry = geometryOf(stacks, atlas, relief, (slot) => slot.page === page && takes(slot)).toGeometry();
        const material = createMaterial(texture, alphaTest, transparent, finish);
        return geometry.index?.count ? [ModelMesh.of(geometry, material)] : [];
      };
      const main = build(() => true, SOLID_ALPHA[soft ? 'blended' : 'cut'], false);
      return soft ? [...main, ...build((slot) => !slot.opaque, 0, true)] : main;
    });
    super(meshes);
    this.#textures = textures;
  }

  override dispose(): void {
    super.dispose();
    for (const texture of this.#textures) texture.dispose();
  }
}

function geometryOf({ flat, raised }: Stacks, atlas: Atlas, relief: Relief, takes: (slot: Slot) => boolean): MeshData {
  const mesh = new MeshData();
  const { kind, cell } = relief;
  const [back, front] = relief.span;
  const isOpaque = (stack: Stack | undefined): boolean =>
    stack !== undefined && atlas.slots.get(stack)?.opaque === true;
  const quad = (slot: Slot, corners: readonly Vec3[], uvs: readonly Point[]): void => {
    const { width, height } = atlas.pages[slot.page];
    const normal = normalized(cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0])));
    const [a, b, c, d] = corners.map((corner, i) =>
      mesh.vertex(corner, normal, (slot.x + uvs[i].x * cell.x) / width, 1 - (slot.y + uvs[i].y * cell.y) / height),
    );
    mesh.triangle(a, b, c);
    mesh.triangle(a, c, d);
  };
  const inward = (at: number, pixels: number): number => Math.abs(at - Math.min(0.5, EDGE_PIXELS / pixels));
  for (const cells of [flat, raised]) {
    for (const [key, stack] of cells) {
      const slot = atlas.slots.get(stack);
      if (!slot || !slot.mean[3] || !takes(slot)) continue;
      const at = ({ x, y }: Point, out: number): Vec3 => modelPoint(relief, columnOf(key) + x, rowOf(key) + y, out);
      const face = CORNERS.map((corner) => at(corner, cells === flat ? 0 : front));
      quad(slot, face, CORNERS);
      if (cells === flat) continue;
      CORNERS.forEach((from, i) => {
        if (isOpaque(raised.get(key + from.beyond))) return;
        const to = CORNERS[(i + 1) % CORNERS.length];
        const [start, end] = [from, to].map(({ x, y }) =>
          i % 2 ? { x: inward(x, cell.x), y } : { x, y: inward(y, cell.y) },
        );
        // Seen from above, a tile is a wall's material; seen from the side, it is a cut through the ground.
        const uvs = kind === 'ground' ? CORNERS : [start, end, end, start];
        quad(slot, [at(from, back), at(to, back), at(to, front), at(from, front)], uvs);
      });
    }
  }
  return mesh;
}
