// Random floors of flush pieces, and bodies sent across them.
import { kit, modelled, primitive, Rig } from './level-rig.mjs';

const { NO_ROTATION, UP, FORWARD, RIGHT, aboutAxis, add, combine, inverse, length, rotate, subtract, vec3 } = kit;

export function randomOf(seed) {
  let state = seed * 2654435761 + 1;
  return (low = 0, high = 1) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + (state / 2 ** 32) * (high - low);
  };
}

const quad = (a, b, c, d) => [
  [a, b, c],
  [a, c, d],
];

function boxTriangles({ x, y, z }) {
  const at = (i) => [i & 1 ? x / 2 : -x / 2, i & 2 ? y / 2 : -y / 2, i & 4 ? z / 2 : -z / 2];
  return ['2673', '0154', '0462', '1375', '0231', '4576'].flatMap((face) => quad(...[...face].map(at)));
}

/** The top of a box, as small triangles that are each wound at random. */
function sheet({ x, y, z }, random) {
  const cuts = Math.ceil(random(0, 6));
  const at = (i, j) => [(i / cuts - 0.5) * x, y / 2, (j / cuts - 0.5) * z];
  return Array.from({ length: cuts * cuts }, (_, n) => {
    const [i, j] = [n % cuts, Math.floor(n / cuts)];
    return quad(at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1));
  }).flatMap((pair) => pair.map((corners) => (random() < 0.5 ? corners.reverse() : corners)));
}

export const PIECES = {
  box: (size) => primitive('box', size),
  hull: (size) => modelled('hull', boxTriangles(size)),
  model: (size) => modelled('mesh', boxTriangles(size)),
  sheet: (size, random) => modelled('mesh', sheet(size, random)),
};
PIECES.mixed = (size, random) => Object.values(PIECES)[Math.floor(random(0, 4))](size, random);

/** `rest` is the height of its centre. */
export const BODIES = {
  ball: { shape: primitive('ball', vec3(1, 1, 1)), rest: 0.5, friction: 0.5 },
  marble: { shape: primitive('ball', vec3(0.2, 0.2, 0.2)), rest: 0.1, friction: 0 },
  crate: { shape: primitive('box', vec3(0.6, 0.6, 0.6)), rest: 0.3, friction: 0 },
  plank: { shape: primitive('box', vec3(1.5, 0.1, 0.4)), rest: 0.05, friction: 0.1 },
  puck: { shape: primitive('cylinder', vec3(0.6, 0.2, 0.6)), rest: 0.1, friction: 0 },
  shard: { shape: modelled('hull', boxTriangles(vec3(0.3, 0.15, 0.2))), rest: 0.075, friction: 0 },
  capsule: { shape: primitive('capsule', vec3(0.5, 1.4, 0.5)), rest: 0.25, friction: 0, lies: true },
};

/** Cuts a rectangle into tiles of many sizes. */
function tilesOf(rectangle, random) {
  const [left, back, width, depth] = rectangle;
  if (Math.max(width, depth) < random(0.7, 3)) return [rectangle];
  const share = random(0.3, 0.7);
  const halves =
    width > depth
      ? [
          [left, back, width * share, depth],
          [left + width * share, back, width * (1 - share), depth],
        ]
      : [
          [left, back, width, depth * share],
          [left, back + depth * share, width, depth * (1 - share)],
        ];
  return halves.flatMap((half) => tilesOf(half, random));
}

const FLOOR = [-2, -3, 14, 6];
const STEPS = 50;

/**
 * Sends a body across a floor that `seed` turns, tilts and places, and returns where it ends in the floor's frame.
 * @param piece - A key of `PIECES`, or null for one slab.
 */
export function cross(seed, bodyName, piece, { bare = false, kind = 'fixed', speed } = {}) {
  const random = randomOf(seed);
  const rotation = combine(aboutAxis(UP, random(0, 360)), aboutAxis(FORWARD, seed % 2 ? 0 : random(-10, 10)));
  const origin = vec3(random(-50, 50), random(-5, 5), random(-50, 50));
  const inWorld = (point) => add(origin, rotate(point, rotation));
  const { shape, rest, friction, lies } = BODIES[bodyName];
  const start = vec3(random(-0.5, 0.5), rest, random(-1, 1));
  const velocity = vec3(speed ?? random(1, 10), 0, random(-1, 1));
  const facing = combine(aboutAxis(UP, seed % 3 ? random(0, 360) : 0), lies ? aboutAxis(RIGHT, 90) : NO_ROTATION);
  const rig = new Rig(bare);
  const floor = (piece ? tilesOf(FLOOR, random) : [FLOOR]).map(([left, back, width, depth]) => {
    const size = vec3(width, piece ? random(0.1, 1.5) : 1, depth);
    const position = inWorld(vec3(left + width / 2, -size.y / 2, back + depth / 2));
    return rig.add(kind, PIECES[piece ?? 'box'](size, random), { position, rotation });
  });
  const body = rig.add('dynamic', shape, { position: inWorld(start), rotation: combine(rotation, facing), friction });
  body.setLinvel(rotate(velocity, rotation), true);
  const drift = rotate(vec3(-0.03, 0, 0.01), rotation);
  let [hop, dip, at] = [0, 0, start];
  for (let i = 0; i < (speed ? Math.min(STEPS, 600 / speed) : STEPS); i++) {
    if (kind === 'kinematic')
      for (const rigid of floor) rigid.setNextKinematicTranslation(add(rigid.translation(), drift));
    rig.step();
    at = rotate(subtract(body.translation(), origin), inverse(rotation));
    hop = Math.max(hop, at.y - rest);
    dip = Math.max(dip, rest - at.y);
  }
  const end = { at, hop, dip, speed: length(body.linvel()) };
  rig.free();
  return end;
}
