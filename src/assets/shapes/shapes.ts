import { MeshStandardMaterial, type BufferAttribute, type BufferGeometry } from 'three';
import { cos, sin } from '../../math/trig.js';
import { vec3, type Point, type Vector } from '../../math/vector.js';
import { Cache, type Lease } from '../cache/cache.js';
import { Model, ModelMesh } from '../geometry/model.js';
import { arc, closeToAxis, lathe } from './lathe.js';
import { MeshData } from './mesh-data.js';
import { crossesItself, signedArea } from './outline.js';
import { prism } from './prism.js';

// Every shape is built once in the unit box and stretched to its `size`, so all sizes share one batch. The vertices
// also make colliders, so they come from portable arithmetic.

export const SHAPES = [
  'box',
  'sphere',
  'cylinder',
  'cone',
  'capsule',
  'torus',
  'disc',
  'plane',
  'ramp',
  'lathe',
  'extrude',
] as const;
export type ShapeName = (typeof SHAPES)[number];

/** Matt enough to read as painted wood or plastic, with a hint of a highlight. */
export const ROUGHNESS = 0.65;

export function isFlat(shape: ShapeName | null): boolean {
  return shape === 'disc' || shape === 'plane';
}

const at = (x: number, y: number): Point => ({ x, y });
/** One wave of a sine: a belly, a neck and a lip. */
const VASE = Array.from({ length: 17 }, (_, i) => at(2.6 + sin(24 * i - 45), i));
const STAR = Array.from({ length: 10 }, (_, i) => at(sin(36 * i) * (i % 2 ? 0.5 : 1), cos(36 * i) * (i % 2 ? 0.5 : 1)));
/** The widest that a torus's tube gets, as a fraction of its radius, so that there is always a hole. */
const MAX_TUBE_RATIO = 0.6;
/** Proportions of capsules and tori are rounded to one part in this many, so that similar ones share a geometry. */
const PROPORTION_PARTS = 512;
/**
 * Wide shapes of these kinds get more sides. As floors and towers their corners would show, and they have few rings.
 */
const WIDE = { shapes: ['disc', 'cylinder', 'cone'], metres: 4, sides: 96 };

/** Corners by number: bit 0 is +x, bit 1 is +y, bit 2 is +z. */
const BOX_FACES = ['4576', '1023', '5137', '0462', '6732', '0154'];
const RAMP_FACES = ['4532', '1023', '513', '042', '0154'];

function fromFaces(faces: readonly string[]): BufferGeometry {
  const mesh = new MeshData();
  const corner = (n: number): Vector => vec3((n & 1) - 0.5, ((n >> 1) & 1) - 0.5, (n >> 2) - 0.5);
  for (const face of faces) mesh.face(...Array.from(face, (digit) => corner(Number(digit))));
  return mesh.toGeometry();
}

function plane(): BufferGeometry {
  const mesh = new MeshData();
  mesh.face(vec3(-0.5, 0, 0.5), vec3(0.5, 0, 0.5), vec3(0.5, 0, -0.5), vec3(-0.5, 0, -0.5));
  return mesh.toGeometry();
}

/** The profile stretched to the unit box. A lathe's x is a radius, which keeps its axis. */
function fitted(profile: readonly Point[], revolved: boolean): Point[] {
  const span = (axis: 'x' | 'y'): [number, number] =>
    profile.reduce(([min, max], p) => [Math.min(min, p[axis]), Math.max(max, p[axis])], [Infinity, -Infinity]);
  const [[left, right], [bottom, top]] = [span('x'), span('y')];
  return profile.map(({ x, y }) =>
    at(revolved ? x / right / 2 : (x - left) / (right - left) - 0.5, (y - bottom) / (top - bottom) - 0.5),
  );
}

/** Says what a profile lacks to make this shape, or returns null if it is valid. */
export function profileError(shape: ShapeName, profile: readonly Point[]): string | null {
  if (shape !== 'lathe' && shape !== 'extrude') return null;
  const revolved = shape === 'lathe';
  if (revolved && profile.some(({ x }) => x < 0)) return 'a radius of 0 or more as the first number of each point';
  const outline = revolved ? closeToAxis(profile) : profile;
  if (crossesItself(outline)) return 'an outline that does not cross itself';
  if (signedArea(outline)) return null;
  return revolved ? 'points at two heights or more, not all on the axis' : 'three points or more that enclose an area';
}

/** The one number, besides the profile, that the geometry depends on: the radius of a capsule's ends or a torus's tube. */
function proportionOf(shape: ShapeName, size: Vector): number {
  const width = Math.min(size.x, size.z);
  let radius = 0;
  if (shape === 'capsule') radius = Math.min(0.5, width / size.y / 2);
  if (shape === 'torus') radius = Math.min(MAX_TUBE_RATIO / 4, size.y / width / 2);
  return radius && Math.max(1, Math.round(radius * PROPORTION_PARTS)) / PROPORTION_PARTS;
}

function build(
  shape: ShapeName,
  radius: number,
  sides: number | undefined,
  profile: readonly Point[] | null,
): BufferGeometry {
  switch (shape) {
    case 'box':
      return fromFaces(BOX_FACES);
    case 'ramp':
      return fromFaces(RAMP_FACES);
    case 'plane':
      return plane();
    case 'disc':
      return lathe([at(0.5, 0), at(0, 0)], sides);
    case 'sphere':
      return lathe(arc(at(0, 0), at(0.5, 0.5), -90, 90), sides);
    case 'cylinder':
      return lathe(closeToAxis([at(0.5, -0.5), at(0.5, 0.5)]), sides);
    case 'cone':
      return lathe(closeToAxis([at(0.5, -0.5), at(0, 0.5)]), sides);
    case 'capsule': {
      const end = (y: number, from: number): Point[] => arc(at(0, y), at(0.5, radius), from, from + 90);
      return lathe(closeToAxis([...end(radius - 0.5, -90), ...end(0.5 - radius, 0)]), sides);
    }
    case 'torus':
      return lathe(arc(at(0.5 - radius, 0), at(radius, 0.5), -180, 180), sides);
    case 'lathe':
      return lathe(closeToAxis(fitted(profile ?? VASE, true)), sides);
    case 'extrude':
      return prism(fitted(profile ?? STAR, false));
  }
}

/** Builds an unshared geometry of a built-in shape at its size. `profile` must pass `profileError`. */
export function shapeGeometry(
  shape: ShapeName,
  size: Vector,
  profile: readonly Point[] | null,
  sides?: number,
): BufferGeometry {
  return build(shape, proportionOf(shape, size), sides, profile).scale(size.x, size.y, size.z);
}

const shapeCache = new Cache<Model>((model) => model.dispose());

/** Leases a built-in shape in the unit box. `profile` must pass `profileError`. */
export function acquireShape(shape: ShapeName, size: Vector, profile: readonly Point[] | null): Lease<Model> {
  const radius = proportionOf(shape, size);
  const outline = shape === 'lathe' || shape === 'extrude' ? JSON.stringify(profile) : '';
  const sides = WIDE.shapes.includes(shape) && Math.max(size.x, size.z) >= WIDE.metres ? WIDE.sides : undefined;
  return shapeCache.acquire(
    `${shape} ${radius} ${sides}${outline}`,
    () => new Model([ModelMesh.of(build(shape, radius, sides, profile))]),
  );
}

/** Whether it is a geometry with three finite positions or more, and no index past them. */
export function isUsableGeometry(value: unknown): boolean {
  const geometry = value as Partial<BufferGeometry> | null | undefined;
  const positions = geometry?.isBufferGeometry ? geometry.attributes?.position : undefined;
  if (!positions || positions.count < 3 || !positions.array.every(Number.isFinite)) return false;
  return geometry?.index?.array.every((index) => index < positions.count) ?? true;
}

const geometryCache = new Cache<Model>((model) => model.dispose());

/**
 * Leases a model of a page's own geometry. When its last user releases it, its GPU buffers are freed; three recreates
 * them on demand.
 */
export function acquireGeometry(geometry: BufferGeometry): Lease<Model> {
  // The version is in the key because a geometry that was edited and assigned again has different bounds.
  const { version } = geometry.getAttribute('position') as Partial<BufferAttribute>;
  return geometryCache.acquire(`${geometry.id} ${version}`, () => {
    if (!geometry.hasAttribute('normal')) geometry.computeVertexNormals();
    const material = geometry.hasAttribute('color')
      ? new MeshStandardMaterial({ vertexColors: true, roughness: ROUGHNESS })
      : null;
    return new Model([ModelMesh.of(geometry, material)]);
  });
}

/** The unit square, facing +Z. */
export function acquireUprightPlane(): Lease<Model> {
  return shapeCache.acquire('upright plane', () => {
    const mesh = new MeshData();
    mesh.face(vec3(-0.5, -0.5), vec3(0.5, -0.5), vec3(0.5, 0.5), vec3(-0.5, 0.5));
    return new Model([ModelMesh.of(mesh.toGeometry())]);
  });
}
