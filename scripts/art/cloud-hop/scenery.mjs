// Everything but the hero. Each model is lists of painted geometries by material. The materials `grass`, `rock`, `leaves`
// and `cloud` are painted in light tones, and each level tints them.
import { BufferGeometry, ConeGeometry, CylinderGeometry, Float32BufferAttribute, IcosahedronGeometry } from 'three';
import { LatheGeometry, Quaternion, TorusGeometry, Vector2, Vector3 } from 'three';
import { seededRandom } from 'three/src/math/MathUtils.js';
import { QUARTER, bothSides, box, faceted, times, turned } from '../modelling.mjs';
import { between } from '../synth.mjs';
import { blob, mix, painted } from './painting.mjs';

seededRandom(3);

const TURN = 2 * Math.PI;
const FLAT = { flat: true };
const INK = '#241a38';
const around = (angle, radius, y) => [radius * Math.sin(angle), y, radius * Math.cos(angle)];
const rod = (radius, from, to, sides = 6) => {
  const [start, along] = [new Vector3(...from), new Vector3(...to).sub(new Vector3(...from))];
  return new CylinderGeometry(radius, radius, along.length(), sides)
    .translate(0, along.length() / 2, 0)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), along.normalize()))
    .translate(...start);
};

/** A surface through rings of equally many points, which run counter-clockwise from above, the top one first. */
function lofted(rings) {
  const count = rings[0].length;
  const quads = rings.slice(1).flatMap((_, ring) =>
    times(count, (i) => {
      const [a, b] = [ring * count + i, ring * count + ((i + 1) % count)];
      return [a, a + count, b, b, a + count, b + count];
    }),
  );
  const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(rings.flat(2), 3));
  return faceted(geometry.setIndex(quads.flat()));
}

/** A round island with a radius of 1, whose grass is at y = 0. */
function island() {
  const drip = (angle) => 0.035 * Math.abs(Math.sin(angle * 6)) + 0.02 * Math.sin(angle * 5);
  const turf = [
    [0.001, 0],
    [0.3, 0],
    [0.55, 0],
    [0.78, 0],
    [0.93, 0],
    [0.97, -0.002],
    [1.005, -0.02],
    [1.025, -0.06],
    [1.015, -0.1, 1],
    [0.95, -0.125, 1],
  ];
  const grass = lofted(
    turf.map(([radius, y, drips]) => times(48, (_, angle) => around(angle, radius, y - (drips ? drip(angle) : 0)))),
  );
  const patches = ({ x, z }) => 0.5 + 0.5 * Math.sin(5 * x + 1) * Math.sin(4.3 * z + 2 * x);
  const strata = [
    [0.96, -0.07],
    [0.95, -0.3],
    [0.83, -0.42],
    [0.78, -0.66],
    [0.58, -0.8],
    [0.48, -1.05],
    [0.22, -1.25],
    [0.001, -1.55],
  ];
  const rock = lofted(
    strata.map(([radius, y], ring) =>
      times(14, (_, angle) =>
        around(angle + ring * 0.1, radius * between(ring ? 0.9 : 1, 1.02), y + (ring ? between(-0.05, 0.05) : 0)),
      ),
    ),
  );
  return {
    grass: [
      painted(grass, (point) =>
        point.y < -0.01
          ? mix('#e2eec8', '#8fb79a', -point.y / 0.13)
          : mix('#d3e6cf', '#fffbd8', 0.6 * patches(point) + 2.5 * Math.max(0, Math.hypot(point.x, point.z) - 0.8)),
      ),
    ],
    rock: [
      painted(
        faceted(rock.toNonIndexed()),
        ({ y }) => mix('#fff1dc', '#a892c4', -y / 1.3 + between(-0.12, 0.12)),
        FLAT,
      ),
    ],
  };
}

/** Balls that run into each other, without the triangles that are inside another. Each is a radius and a centre. */
function puffs(balls, paint, detail = 2) {
  return balls.map(([radius, ...centre], own) => {
    const ball = new IcosahedronGeometry(radius, detail).translate(...centre);
    const { position, normal } = ball.attributes;
    const isInside = (corner, [size, ...middle]) =>
      new Vector3().fromBufferAttribute(position, corner).distanceTo(new Vector3(...middle)) < 0.96 * size;
    const seen = times(position.count / 3, (i) => [3 * i, 3 * i + 1, 3 * i + 2]).filter(
      (corners) => !balls.some((other, i) => i !== own && corners.every((corner) => isInside(corner, other))),
    );
    return painted(
      new BufferGeometry().setAttribute('position', position).setAttribute('normal', normal).setIndex(seen.flat()),
      paint,
    );
  });
}

/** A cloud about 10 m long. Its light is painted in, so it can be drawn unlit. */
function cloud() {
  const balls = [
    [2.3, 0, 0.5, 0],
    [1.8, -2.3, 0, 0.5],
    [1.9, 2.3, 0.1, -0.3],
    [1.2, -4, -0.35, 0],
    [1.25, 4.1, -0.3, 0.3],
    [1.5, 0.7, -0.2, 1.9],
    [1.6, -0.9, -0.1, -1.8],
  ];
  const light = ({ y }, normal) => 0.2 + 0.2 * y + 0.5 * normal.y + 0.2 * normal.x;
  return {
    cloud: puffs(balls, (point, normal) => mix('#b3c3f2', 'white', light(point, normal)), 3).map((part) =>
      part.scale(1, 0.8, 1),
    ),
  };
}

function tree() {
  const balls = [
    [1.15, 0, 2.75, 0],
    [0.85, -0.85, 2.15, 0.25],
    [0.9, 0.8, 2.25, -0.1],
    [0.75, 0.1, 2.05, 0.8],
    [0.75, -0.1, 2.2, -0.8],
    [0.65, 0.3, 3.55, 0.1],
  ];
  return {
    paint: [painted(turned(0.34, 0, 0.22, 0.2, 0.17, 0.8, 0.2, 2), ({ y }) => mix('#a8693f', '#6f4436', y / 2))],
    leaves: puffs(balls, ({ y }, normal) => mix('#84a3a8', '#fffbd0', (y - 1.5) / 2.8 + 0.2 * normal.y)),
  };
}

/** Flowers, tufts and bushes for the rim of an island with a radius of 5 m. They leave its path along z free. */
function garden() {
  const spot = (near, far) => {
    const [angle, radius] = [between(0.45, 2.7) * (seededRandom() < 0.5 ? -1 : 1), between(near, far)];
    return around(angle, radius, 0);
  };
  const flower = (i) => {
    const [x, , z] = spot(2.2, 4.6);
    const y = between(0.16, 0.3);
    return [
      painted(rod(0.015, [x, 0, z], [x, y, z], 3), '#3f9a4d'),
      painted(blob([0.045, 0.035, 0.045], [x, y + 0.02, z], 4), '#ffc428'),
      ...times(5, (_, angle) =>
        painted(
          blob([0.06, 0.02, 0.06], around(angle, 0.085, y), 4).translate(x, 0, z),
          ['white', '#ff8fb8', 'white', '#b79bff'][i % 4],
        ),
      ),
    ];
  };
  const tuft = () => {
    const at = spot(1.6, 4.7);
    return times(3, (_, angle) =>
      painted(
        new ConeGeometry(0.05, between(0.25, 0.4), 3, 1, true)
          .translate(0, 0.13, 0)
          .rotateZ(0.4)
          .rotateY(angle + at[0])
          .translate(...at),
        ({ y }) => mix('#b5cfae', 'white', y / 0.3),
      ),
    );
  };
  const bush = ([x, , z]) =>
    puffs(
      [
        [0.45, x, 0.15, z],
        [0.32, x + 0.45, 0.08, z + 0.15],
        [0.3, x - 0.35, 0.05, z + 0.25],
      ],
      ({ y }) => mix('#84a3a8', '#fffbd0', y / 0.6),
      1,
    );
  return {
    paint: times(16, flower).flat(),
    grass: times(22, tuft).flat(),
    leaves: [around(1.15, 4.1, 0), around(-2.2, 4.1, 0)].flatMap(bush),
  };
}

function star() {
  const rim = times(10, (i, angle) => [
    (i % 2 ? 0.24 : 0.48) * Math.sin(angle),
    (i % 2 ? 0.24 : 0.48) * Math.cos(angle),
    0,
  ]);
  const corners = rim.flatMap((point, i) => [
    [0, 0, 0.17],
    rim[(i + 1) % 10],
    point,
    [0, 0, -0.17],
    point,
    rim[(i + 1) % 10],
  ]);
  const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(corners.flat(), 3));
  return { gold: [painted(faceted(geometry), ({ z }) => mix('#ffd21f', '#fff27a', Math.abs(z) / 0.17))] };
}

const glare = (y, z, apart) =>
  bothSides((x) => [
    painted(blob([0.13, 0.15, 0.07], [x * apart, y, z], 10), 'white'),
    painted(blob([0.06, 0.075, 0.04], [x * (apart - 0.025), y - 0.015, z + 0.05], 8), INK),
    painted(rod(0.04, [x * (apart - 0.15), y + 0.08, z + 0.07], [x * (apart + 0.15), y + 0.21, z + 0.01]), INK),
  ]);

/** A rain cloud with a scowl, which is soft on top. */
function grump() {
  const balls = [
    [0.62, 0, 0.05, 0],
    [0.44, -0.56, -0.1, 0],
    [0.44, 0.56, -0.1, 0],
    [0.36, -0.3, 0.38, -0.12],
    [0.4, 0.26, 0.36, -0.1],
    [0.42, 0, -0.08, -0.45],
  ];
  const frown = new TorusGeometry(0.13, 0.028, 5, 8, 2.2).rotateZ(QUARTER - 1.1).translate(0, -0.28, 0.6);
  return {
    paint: [
      ...puffs(balls, ({ y }) => mix('#4d4590', '#b3a5f2', (y + 0.5) / 1.2)),
      ...glare(0.1, 0.56, 0.21),
      painted(frown, INK),
    ],
  };
}

/** A ball of spikes, which hurts from every side. */
function burr() {
  const corners = new IcosahedronGeometry(1, 1).attributes.position;
  const directions = new Map(
    times(corners.count, (i) => new Vector3().fromBufferAttribute(corners, i)).map((way) => [
      way
        .toArray()
        .map((part) => Math.round(part * 99) + 0)
        .join(),
      way,
    ]),
  );
  const spikes = [...directions.values()]
    .filter(({ z }) => z < 0.7)
    .map((way) =>
      painted(new ConeGeometry(0.11, 0.34, 5, 1, true).translate(0, 0.6, 0), ({ y }) =>
        mix('#ff4d3d', '#fff07a', (y - 0.45) / 0.3),
      ).applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), way)),
    );
  return { paint: [painted(blob([0.5, 0.5, 0.5], [0, 0, 0]), '#d81f4b'), ...spikes, ...glare(0.03, 0.44, 0.17)] };
}

function mushroom() {
  const spots = [[0, 0.001], ...times(6, (i, angle) => [angle, i % 2 ? 0.62 : 0.72])].map(([angle, radius]) =>
    blob([0.17, 0.04, 0.17], [0, 0, 0], 8)
      .rotateX(radius * 0.72)
      .translate(0, 0.42 + 0.45 * Math.sqrt(1 - radius ** 2), radius)
      .rotateY(angle),
  );
  const cap = turned(0, 0.36, 0.85, 0.32, 1, 0.42, 0.95, 0.56, 0.8, 0.69, 0.55, 0.8, 0.28, 0.855, 0, 0.87);
  return {
    paint: [
      painted(turned(0.42, 0, 0.36, 0.15, 0.32, 0.4), '#fff0d8'),
      painted(cap, ({ y }) => mix('#e0245e', '#ff5f7e', (y - 0.4) / 0.4)),
      ...spots.map((spot) => painted(spot, 'white')),
    ],
  };
}

/** A deck of planks 3.4 m square, on two floats. Its top is at y = 0. */
function raft() {
  const planks = times(5, (i) =>
    painted(box([0.66, 0.24, 3.4 + (i % 2) * 0.14], [0.68 * (i - 2), -0.12, 0]), i % 2 ? '#e9a960' : '#f4bf78'),
  );
  const floats = bothSides((x) => [
    painted(
      turned(0, -2, 0.3, -1.85, 0.5, -1.45, 0.56, -0.9, 0.56, -0.3, 0.56, 0.3, 0.56, 0.9, 0.5, 1.45, 0.3, 1.85, 0, 2)
        .rotateX(QUARTER)
        .translate(x * 1.15, -0.78, 0),
      ({ z }) => (Math.abs(z) > 1.45 || Math.abs(Math.abs(z) - 0.6) < 0.3 ? '#12b5c9' : 'white'),
      FLAT,
    ),
    painted(box([3.6, 0.2, 0.26], [0, -0.27, x * 1.2]), '#a8693f'),
  ]);
  return { paint: [...planks, ...floats] };
}

/** A span of bridge, 3.6 m wide and 4 m long. Its top is at y = 0. */
function bridge() {
  const planks = times(6, (i) =>
    painted(
      box([3.6 + between(-0.15, 0.15), 0.2, 0.62], [0, -0.1, (i - 2.5) / 1.5]),
      mix('#e19d58', '#f4c584', seededRandom()),
    ),
  );
  const rails = bothSides((x) => [
    painted(rod(0.1, [x * 1.4, -0.28, -2], [x * 1.4, -0.28, 2]), '#8a5435'),
    painted(rod(0.035, [x * 1.7, 0.55, -2], [x * 1.7, 0.55, 2]), '#fff0d8'),
    ...[-1, 1].map((z) => painted(rod(0.08, [x * 1.7, -0.3, z], [x * 1.7, 0.7, z]), '#a8693f')),
  ]);
  return { paint: [...planks, ...rails] };
}

/** A hot-air balloon, whose basket's floor is at y = 0.15. */
function balloon() {
  const profile = [
    [0.55, 3.3],
    [0.8, 3.7],
    [1.5, 4.4],
    [2.15, 5.2],
    [2.5, 6],
    [2.55, 6.7],
    [2.3, 7.5],
    [1.7, 8.2],
    [0.9, 8.65],
    [0, 8.8],
  ];
  // Light shines through silk, so its shading is painted in.
  const dyed = (color) => (_, normal) => mix(color, '#8a4a9a', 0.16 - 0.14 * normal.y - 0.16 * normal.x);
  const gores = times(12, (i, angle) =>
    painted(
      new LatheGeometry(
        profile.map((point) => new Vector2(...point)),
        3,
        angle,
        TURN / 12,
      ),
      dyed(['#ff4f6d', '#fff4e0', '#ffc93c', '#fff4e0'][i % 4]),
    ),
  );
  const basket = turned(0, 0, 1.05, 0, 1.2, 0.25, 1.25, 0.5, 1.1, 0.5, 1.05, 0.15, 0, 0.15);
  return {
    silk: gores,
    paint: [
      painted(basket, ({ y }) => mix('#b87440', '#eab370', y / 0.5)),
      painted(new TorusGeometry(1.18, 0.1, 6, 16).rotateX(QUARTER).translate(0, 0.5, 0), '#8a5435'),
      painted(new TorusGeometry(0.58, 0.08, 6, 16).rotateX(QUARTER).translate(0, 3.3, 0), '#8a5435'),
      ...times(4, (_, angle) =>
        painted(rod(0.028, around(angle + 0.8, 1.18, 0.5), around(angle + 0.8, 0.58, 3.3)), '#fff0d8'),
      ),
    ],
  };
}

/** A pole, and a pennant that is a material of its own. */
function flag() {
  const cloth = new ConeGeometry(0.42, 1.3, 8).rotateZ(QUARTER).scale(1, 1, 0.12).translate(-0.68, 2.15, 0);
  return {
    paint: [
      painted(rod(0.055, [0, 0, 0], [0, 2.7, 0], 8), '#fff4e0'),
      painted(blob([0.13, 0.13, 0.13], [0, 2.75, 0], 8), '#ffc93c'),
      painted(turned(0.36, 0, 0.3, 0.16, 0, 0.2), '#cfc4d8'),
    ],
    cloth: [painted(cloth, 'white')],
  };
}

/** A post with a striped arm 9 m long, along x at a height of 0.55 m. */
function sweeper() {
  const stripes = times(9, (i) =>
    painted(rod(0.24, [i - 4.5, 0.55, 0], [i - 3.5, 0.55, 0], 10), i % 2 ? 'white' : '#ff4f6d'),
  );
  const ends = bothSides((x) => [painted(blob([0.3, 0.3, 0.3], [x * 4.5, 0.55, 0], 10), '#ffc93c')]);
  return {
    paint: [
      ...stripes,
      ...ends,
      painted(turned(0.7, 0, 0.6, 0.2, 0.55, 1, 0.4, 1.2, 0, 1.28), ({ y }) => mix('#4d4590', '#8f82dc', y)),
    ],
  };
}

/** One closed solid, so that it shatters well. */
const brick = () => ({
  paint: [painted(box([1.2, 1.2, 1.2], [0, 0, 0]), ({ y }) => mix('#dedae6', 'white', y + 0.6))],
});

export const SCENERY = {
  island,
  cloud,
  tree,
  garden,
  star,
  grump,
  burr,
  mushroom,
  raft,
  bridge,
  balloon,
  flag,
  sweeper,
  brick,
};
