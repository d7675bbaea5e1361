import RAPIER from '@dimforge/rapier3d-simd-compat';
import { BOX, FLOOR, GRAVITY } from '../scene.js';

/** The scene in Rapier alone. */
export async function createWorld(boxes) {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.cuboid(FLOOR / 2, 0.5, FLOOR / 2).setTranslation(0, -0.5, 0));
  const bodies = boxes.map(({ position }) => {
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(...position));
    world.createCollider(RAPIER.ColliderDesc.cuboid(BOX / 2, BOX / 2, BOX / 2).setMass(1), body);
    return body;
  });
  return { world, bodies, heights: () => bodies.map((body) => body.translation().y) };
}
