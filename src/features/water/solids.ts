import { toWorld, pose } from '../../math/pose.js';
import { copyQuat } from '../../math/rotation.js';
import { cos, sin } from '../../math/trig.js';
import { copy, length, vec3, type Vector } from '../../math/vector.js';
import type { BodyHandles } from '../../physics/bodies/body.js';
import { boxAround, reachOf, type ColliderShape } from '../../physics/colliders/collider-shape.js';
import { trianglesOf } from '../../physics/rapier/collider-triangles.js';
import type { PhysicsWorld } from '../../physics/rapier/world.js';
import { volumeOf, type Polyhedron, type Solid } from './displacement.js';

/** The sides of a round shape. */
const SIDES = 32;

type Profile = readonly (readonly [radius: number, y: number])[];

/** A closed polyhedron round the Y axis. The profile runs upward, from the axis back to the axis. */
function revolve(profile: Profile, around: readonly (readonly [x: number, z: number])[]): Omit<Polyhedron, 'weight'> {
  const count = around.length;
  const points = profile.flatMap(([radius, y]) => around.map(([x, z]) => vec3(radius * x, y, radius * z)));
  const indices = profile.slice(1).flatMap((_, ring) =>
    around.flatMap((_, side) => {
      const [a, b] = [ring * count + side, ring * count + ((side + 1) % count)];
      // The quads next to the axis are triangles.
      return [...(ring ? [a, b, b + count] : []), ...(ring < profile.length - 2 ? [a, b + count, a + count] : [])];
    }),
  );
  return { points, indices };
}

/** A primitive in its own frame. */
function primitive({ type, size }: ColliderShape): Omit<Polyhedron, 'weight'> {
  const [x, y, z] = [size.x / 2, size.y / 2, size.z / 2];
  const prism: Profile = [
    [0, -y],
    [1, -y],
    [1, y],
    [0, y],
  ];
  if (type === 'box')
    return revolve(prism, [
      [x, z],
      [x, -z],
      [-x, -z],
      [-x, z],
    ]);
  const circle = Array.from(
    { length: SIDES },
    (_, i) => [x * sin((360 * i) / SIDES), x * cos((360 * i) / SIDES)] as const,
  );
  if (type === 'cylinder') return revolve(prism, circle);
  if (type === 'cone')
    return revolve(
      [
        [0, -y],
        [1, -y],
        [0, y],
      ],
      circle,
    );
  const cap = [0, 30, 60, 90].map((degrees) => [sin(degrees), y - x + x * cos(degrees)] as const);
  return revolve([...cap.map(([radius, height]) => [radius, -height] as const), ...cap.reverse()], circle);
}

function solidsOf(world: PhysicsWorld, handle: number, shape: ColliderShape): Solid[] {
  const { type, model, position, rotation, size } = shape;
  if (type === 'ball') return [{ centre: position, radius: size.x / 2 }];
  const collider = world.colliderOf(handle);
  // Read the shape from Rapier, and not from the description that it was made of, which a restore does not bring back.
  collider.clearShapeCache();
  const hulls = model && type !== 'mesh' ? trianglesOf(world, handle) : [];
  // A mesh has no inside and a flat model no hull, so they displace their box, which also gives them their mass.
  const own =
    model && !hulls.length
      ? boxAround(model, { position: copy(position), rotation: copyQuat(rotation), scale: copy(size) })
      : shape;
  const parts = hulls.length
    ? hulls.map(({ vertices, indices }) => ({
        points: Array.from({ length: vertices.length / 3 }, (_, i) => vec3(...vertices.subarray(3 * i, 3 * i + 3))),
        indices: [...(indices ?? [])],
      }))
    : [primitive(own)];
  const frame = { ...pose(), position: copy(own.position), rotation: copyQuat(own.rotation) };
  return parts.map(({ points, indices }) => {
    const placed = { points: points.map((point: Vector) => toWorld(frame, point)), indices, weight: 1 };
    const volume = volumeOf(placed);
    // A round shape displaces its true volume, and not that of its facets.
    return { ...placed, weight: model || type === 'box' || !volume ? Math.sign(volume) : collider.volume() / volume };
  });
}

/** Metres from a body's origin to its farthest point. */
export function reachOfBody({ desc }: BodyHandles): number {
  return desc.shapes.reduce((reach, shape) => Math.max(reach, length(shape.position) + reachOf(shape)), 0);
}

const known = new WeakMap<BodyHandles['desc'], readonly Solid[]>();

/** What a body displaces water with, in its own frame. */
export function solidsOfBody(world: PhysicsWorld, { desc, colliders }: BodyHandles): readonly Solid[] {
  const solids = known.get(desc) ?? colliders.flatMap((handle, i) => solidsOf(world, handle, desc.shapes[i]));
  known.set(desc, solids);
  return solids;
}
