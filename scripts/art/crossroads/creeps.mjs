// Each creep is a body and two feet or hands, with one clip. Its origin is on the ground.
import { Euler, Quaternion } from 'three';
import { blob, meshIn, paint } from '../cloud-hop/painting.mjs';
import { accessorIn, bothSides, post, times } from '../modelling.mjs';

const [INK, BONE] = ['#241a3a', '#fff6e0'];
const FRAMES = 12;

const eyes = (y, z, size) => ({
  white: bothSides((side) => blob([size, size * 1.2, size * 0.7], [side * size * 1.2, y, z], 6)),
  [INK]: bothSides((side) =>
    blob([size / 2, size * 0.65, size / 2], [side * size * 1.1, y + 0.02, z + size * 0.45], 5),
  ),
});
const horns = (radius, length, x, y, lean) =>
  bothSides((side) =>
    post([radius, 0], length, [0, 0, 0], 5)
      .rotateZ(-side * lean)
      .translate(side * x, y, 0),
  );

export const CREEPS = {
  imp: {
    body: {
      '#9b4dff': [blob([0.32, 0.33, 0.3], [0, 0.43, 0], 9)],
      [BONE]: horns(0.08, 0.28, 0.16, 0.66, 0.5),
      ...eyes(0.55, 0.23, 0.1),
    },
    limb: { color: '#54259c', radii: [0.1, 0.08, 0.15], at: [0.17, 0.07, 0] },
    stride: { seconds: 0.4, reach: 0.18, hop: 0.1 },
  },
  hare: {
    body: {
      '#ff5a2b': [
        blob([0.25, 0.26, 0.36], [0, 0.38, 0], 9),
        ...bothSides((side) =>
          blob([0.07, 0.3, 0.06], [0, 0.25, 0], 6)
            .rotateX(-0.7)
            .translate(side * 0.12, 0.56, 0.08),
        ),
      ],
      [BONE]: [blob([0.12, 0.12, 0.12], [0, 0.42, -0.38], 6)],
      ...eyes(0.5, 0.27, 0.085),
    },
    limb: { color: '#a82d12', radii: [0.08, 0.07, 0.18], at: [0.16, 0.07, 0] },
    stride: { seconds: 0.3, reach: 0.26, hop: 0.18 },
  },
  ogre: {
    body: {
      '#e0314f': [
        blob([0.62, 0.62, 0.52], [0, 0.85, 0], 10),
        blob([0.38, 0.34, 0.36], [0, 1.5, 0.16], 9),
        ...bothSides((side) => blob([0.2, 0.45, 0.22], [side * 0.7, 0.85, 0.08], 7)),
      ],
      '#5a3a2a': [post([0.5, 0.6], 0.3, [0, 0.3, 0])],
      [BONE]: horns(0.13, 0.5, 0.26, 1.66, 0.7),
      ...eyes(1.6, 0.45, 0.11),
    },
    limb: { color: '#8f1c33', radii: [0.2, 0.16, 0.28], at: [0.32, 0.14, 0] },
    stride: { seconds: 0.9, reach: 0.3, hop: 0.1 },
  },
  ghost: {
    body: {
      '#e6f6ff': [
        blob([0.38, 0.42, 0.38], [0, 2.3, 0], 10),
        ...times(6, (_, turn) => post([0, 0.19], 0.55, [0, 1.65, 0.2], 5).rotateY(turn)),
      ],
      [INK]: [
        ...bothSides((side) => blob([0.07, 0.11, 0.06], [side * 0.14, 2.45, 0.31], 6)),
        blob([0.08, 0.08, 0.05], [0, 2.25, 0.36], 6),
      ],
    },
    limb: { color: '#e6f6ff', radii: [0.16, 0.08, 0.1], at: [0.45, 2.2, 0.1] },
    stride: { seconds: 1.4, reach: 0.12, hop: 0.2 },
  },
};

export function creepIn(file, { body, limb, stride: { seconds, reach, hop } }) {
  const clip = file.createAnimation('Walk');
  const input = accessorIn(file, 'SCALAR', Float32Array.from(times(FRAMES + 1, (i) => (seconds * i) / FRAMES)));
  const nodeOf = (name, colors, tracks) => {
    const node = file.createNode(name).setMesh(meshIn(file, { skin: paint(colors) }));
    for (const [path, valueAt] of Object.entries(tracks)) {
      const values = times(FRAMES + 1, (i) => valueAt((2 * Math.PI * i) / FRAMES));
      const output = accessorIn(file, `VEC${values[0].length}`, Float32Array.from(values.flat()));
      const sampler = file.createAnimationSampler().setInput(input).setOutput(output);
      clip
        .addSampler(sampler)
        .addChannel(file.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
    }
    return node;
  };
  const root = file.createNode('Creep').addChild(
    nodeOf('Body', body, {
      translation: (turn) => [0, hop * Math.abs(Math.cos(turn)), 0],
      rotation: (turn) =>
        new Quaternion().setFromEuler(new Euler(0, 0.15 * Math.sin(turn), 0.08 * Math.cos(turn))).toArray(),
    }),
  );
  for (const side of [-1, 1]) {
    const [x, y, z] = limb.at;
    const translation = (turn) => [0, hop * Math.max(0, side * Math.cos(turn)), side * reach * Math.sin(turn)];
    root.addChild(
      nodeOf(side < 0 ? 'Right' : 'Left', { [limb.color]: [blob(limb.radii, [side * x, y, z], 6)] }, { translation }),
    );
  }
  return root;
}
