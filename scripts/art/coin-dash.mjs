// Writes Coin Dash's hen, crab and scenery into demo/coin-dash/art/.
import { ConeGeometry, CylinderGeometry, Euler, IcosahedronGeometry, Quaternion, SphereGeometry } from 'three';
import { QUARTER, accessorIn, bothSides, box, faceted, nodeIn, turned } from './modelling.mjs';
import { writeModel } from './writing.mjs';

const INK = '#241a38';
const egg = (radii, at, sides = 8) =>
  new SphereGeometry(1, sides, Math.ceil(sides * 0.7)).scale(...radii).translate(...at);
const stick = (radius, length) => new CylinderGeometry(radius, radius, length, 5).translate(0, -length / 2, 0);
const around = (count, make) => Array.from({ length: count }, (_, i) => make(i).rotateY((4 * QUARTER * i) / count));

/** Adds a clip. Each track is a node and the angles, in radians, that it passes through at equal intervals. */
function addClip(file, name, seconds, tracks) {
  const clip = file.createAnimation(name);
  for (const [node, ...poses] of tracks) {
    const times = Float32Array.from(poses, (_, i) => (seconds * i) / (poses.length - 1));
    const turns = poses.flatMap((angles) => new Quaternion().setFromEuler(new Euler(...angles)).toArray());
    const sampler = file
      .createAnimationSampler()
      .setInput(accessorIn(file, 'SCALAR', times))
      .setOutput(accessorIn(file, 'VEC4', Float32Array.from(turns)));
    const channel = file.createAnimationChannel().setTargetNode(node).setTargetPath('rotation');
    clip.addSampler(sampler).addChannel(channel.setSampler(sampler));
  }
}

function hen(file) {
  const body = nodeIn(file, {
    white: [
      egg([0.48, 0.44, 0.55], [0, 0.75, 0], 14),
      egg([0.33, 0.4, 0.33], [0, 1.25, 0.22], 14),
      ...[-0.5, 0, 0.5].map((fan) =>
        egg([0.1, 0.34, 0.13], [0, 0.25, 0]).rotateZ(fan).rotateX(-0.6).translate(0, 0.85, -0.4),
      ),
    ],
    '#f0304a': [
      ...[0.05, 0.22, 0.38].map((z, i) => egg([0.07, 0.16, 0.11], [0, i === 1 ? 1.72 : 1.65, z])),
      egg([0.07, 0.12, 0.06], [0, 1.1, 0.54]),
    ],
    '#ffa51f': [new ConeGeometry(0.11, 0.26, 6).rotateX(QUARTER).translate(0, 1.27, 0.64)],
    [INK]: bothSides((x) => [egg([0.05, 0.07, 0.05], [x * 0.17, 1.4, 0.47])]),
  }).setName('Body');
  const limb = (name, x, y, colors) => nodeIn(file, colors).setName(name).setTranslation([x, y, 0]);
  const wings = bothSides((x) => [
    limb(`Wing${x}`, x * 0.44, 1, { '#ffe9c7': [egg([0.09, 0.3, 0.34], [x * 0.04, -0.24, -0.04])] }),
  ]);
  const legs = bothSides((x) => [
    limb(`Leg${x}`, x * 0.18, 0.42, { '#ffa51f': [stick(0.04, 0.4), egg([0.12, 0.04, 0.18], [0, -0.38, 0.08])] }),
  ]);
  for (const part of [...wings, ...legs]) body.addChild(part);
  const flap = (low, high) =>
    wings.map((wing, i) => [wing, ...[low, high, low].map((lift) => [0, 0, (2 * i - 1) * lift])]);
  const stride = (reach) => legs.map((leg, i) => [leg, ...[1, -1, 1].map((way) => [(2 * i - 1) * way * reach, 0, 0])]);
  const sway = (lean, roll) => [body, [lean, 0, roll], [lean, 0, -roll], [lean, 0, roll]];
  addClip(file, 'Idle', 1.6, [sway(0, 0.03), ...flap(0, 0.15), ...stride(0)]);
  addClip(file, 'Run', 0.45, [sway(0.2, 0.1), ...flap(0.4, 0.9), ...stride(1)]);
  addClip(file, 'Fall', 0.2, [sway(-0.1, 0), ...flap(0.6, 2.2), ...stride(0.3)]);
  return body;
}

const crab = (file) =>
  nodeIn(file, {
    '#f2452e': [
      egg([0.6, 0.28, 0.45], [0, 0.4, 0], 12),
      ...bothSides((x) => [
        stick(0.06, 0.5)
          .rotateZ(x * 2.2)
          .translate(x * 0.45, 0.42, 0.2),
        egg([0.2, 0.3, 0.16], [0, 0, 0])
          .rotateZ(x * -0.3)
          .translate(x * 0.95, 0.92, 0.22),
        egg([0.09, 0.22, 0.09], [0, 0, 0])
          .rotateZ(x * 0.5)
          .translate(x * 0.7, 0.92, 0.22),
        stick(0.04, 0.25).translate(x * 0.18, 0.85, 0.22),
        ...[-0.25, -0.05, 0.15].map((z) =>
          stick(0.05, 0.58)
            .rotateZ(x * 0.85)
            .translate(x * 0.45, 0.38, z),
        ),
      ]),
    ],
    white: bothSides((x) => [egg([0.13, 0.15, 0.13], [x * 0.18, 0.9, 0.22])]),
    [INK]: bothSides((x) => [egg([0.06, 0.08, 0.06], [x * 0.17, 0.94, 0.32], 6)]),
  });

function palm(file) {
  const frond = (length, lift) => {
    const leaf = egg([0.42, 0.05, length], [0, 0, length], 8);
    const { position } = leaf.attributes;
    for (let i = 0; i < position.count; i++) {
      const [x, z] = [position.getX(i), position.getZ(i)];
      position.setY(i, position.getY(i) + lift * z - 0.3 * z * z - 0.4 * Math.abs(x));
    }
    return faceted(leaf);
  };
  const atTop = (part) => part.translate(0.72, 4.1, 0);
  return nodeIn(file, {
    '#b98250': Array.from({ length: 7 }, (_, i) =>
      new CylinderGeometry(0.27 - i * 0.012, 0.19 - i * 0.008, 0.66, 7)
        .rotateZ(-0.05 * i)
        .translate(0.019 * i * i, 0.3 + 0.58 * i, 0),
    ),
    '#2fae55': around(6, () => frond(1.2, 0.35)).map(atTop),
    '#6fd64c': around(5, () => frond(0.95, 0.85).rotateY(0.5)).map(atTop),
    '#6f4436': around(3, () => egg([0.19, 0.19, 0.19], [0.25, -0.25, 0], 6)).map(atTop),
  });
}

function lighthouse(file) {
  const band = (i) => turned(1.25 - i * 0.1, i * 1.1, 1.15 - i * 0.1, (i + 1) * 1.1);
  return nodeIn(file, {
    white: [0, 2].map(band),
    '#f0304a': [...[1, 3].map(band), turned(0, 5.5, 0.95, 5.5, 0, 6.4)],
    '#39406b': [turned(0.8, 4.3, 1.25, 4.5, 1.25, 4.65, 0, 4.65), box([0.6, 1, 0.3], [0, 0.45, 1.12])],
    '#fff08a': [turned(0.6, 4.65, 0.6, 5.5)],
  });
}

function thicket(file) {
  const lump = (radius, x, z) => new IcosahedronGeometry(radius, 0).rotateY(x * 9).translate(x, radius * 0.3, z);
  const petals = (x, z) =>
    around(5, () => egg([0.09, 0.03, 0.09], [0.12, 0.14, 0], 4)).map((p) => p.translate(x, 0, z));
  return nodeIn(file, {
    '#aab0c8': [lump(0.5, 0, 0), lump(0.28, 0.55, 0.3)],
    '#2fae55': [-0.75, 1].flatMap((x) =>
      around(5, () => new ConeGeometry(0.11, 0.8, 3).translate(0, 0.35, 0).rotateZ(0.5)).map((blade) =>
        blade.translate(x, 0, -0.2 * x),
      ),
    ),
    '#ff8fb8': [...petals(-0.4, 0.8), ...petals(1.3, 0.6)],
  });
}

for (const [name, build] of Object.entries({ hen, crab, palm, lighthouse, thicket }))
  await writeModel(`coin-dash/art/${name}`, build);
