// The level code on bare Rapier, with no stage, so that thousands of runs take seconds.
import { build } from 'esbuild';
import * as rapier from '@dimforge/rapier3d-simd-compat';

const MODULES = [
  'physics/rapier/level/level',
  'physics/rapier/level/level-index',
  'math/rotation',
  'math/vector',
  'math/bounds',
];
const { outputFiles } = await build({
  stdin: {
    contents: MODULES.map((name) => `export * from './src/${name}.ts';`).join('\n'),
    resolveDir: new URL('../..', import.meta.url).pathname,
  },
  bundle: true,
  format: 'esm',
  write: false,
  plugins: [
    {
      name: 'no-lazy-parts',
      setup: (on) =>
        on.onResolve({ filter: /./ }, ({ kind }) => (kind === 'dynamic-import' ? { external: true } : null)),
    },
  ],
});
export const kit = await import(
  `data:text/javascript;base64,${Buffer.from(`${outputFiles[0].text}//# sourceURL=level-code.js`).toString('base64')}`
);
await rapier.init();

const { Level, LevelIndex, NO_ROTATION, ONE, ZERO, boundsOf, vec3 } = kit;
export const DT = 1 / 60;

export const primitive = (type, size, position = ZERO) => ({
  type,
  size,
  position,
  rotation: NO_ROTATION,
  model: null,
});

/** @param triangles - Each is three corners, as `[x, y, z]`. */
export function modelled(type, triangles) {
  const points = new Float32Array(triangles.flat(2));
  const meshes = [{ points, indices: Uint32Array.from({ length: points.length / 3 }, (_, i) => i) }];
  return { ...primitive(type, ONE), model: { meshes, bounds: boundsOf(points) } };
}

export class Rig {
  world = new rapier.World(vec3(0, -9.81, 0));
  level = new Level(rapier, this.world, new LevelIndex(null));
  #events = new rapier.EventQueue(true);

  /** @param bare - Leaves Rapier's contacts as they are, to show the fault. */
  constructor(bare = false) {
    if (bare) this.level.step = () => this.world.step(this.#events, { filterContactPair: () => 1 });
  }

  add(kind, shape, { position = ZERO, rotation = NO_ROTATION, friction = 0.5 } = {}) {
    const desc = rapier.RigidBodyDesc[kind === 'kinematic' ? 'kinematicPositionBased' : kind]();
    const rigid = this.world.createRigidBody(
      desc.setTranslation(position.x, position.y, position.z).setRotation(rotation),
    );
    const configure = (collider) =>
      collider.setFriction(friction).setFrictionCombineRule(rapier.CoefficientCombineRule.Min);
    this.level.add(rigid, shape, { kind, groups: 0xffffffff, configure });
    return rigid;
  }

  step(count = 1) {
    for (let i = 0; i < count; i++) {
      this.level.prepare(DT);
      this.level.step(DT, this.#events);
    }
  }

  free() {
    this.#events.free();
    this.world.free();
  }
}
