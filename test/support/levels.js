import { PlaneGeometry } from 'three';

export const range = (length) => Array.from({ length }, (_, i) => i);

/** A row of `count` flush tiles of `size` metres along x, from x = 0, with their tops at y = 0. */
export function row(count, tile = () => '', { size = 1, tag = 'rigid-body', type = 'fixed' } = {}) {
  const at = (i) => `position="${(i + 0.5) * size} -0.5 0" size="${size} 1 4"`;
  return range(count)
    .map((i) => `<${tag} id="t${i}" type="${type}" ${tile(i)} ${at(i)}></${tag}>`)
    .join('');
}

/** A square of `2 × cells²` triangles around the origin. `flips` says which are wound downward. */
export function groundGeometry(side, cells, heightAt = () => 0, flips = () => false) {
  const geometry = new PlaneGeometry(side, side, cells, cells).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (const i of range(position.count)) position.setY(i, heightAt(position.getX(i), position.getZ(i)));
  for (const i of range(geometry.index.count / 3))
    if (flips(i)) geometry.index.array.subarray(i * 3, i * 3 + 3).reverse();
  return geometry;
}

export const MESH_LEVEL = '<rigid-body id="level" type="fixed"><mesh-shape id="mesh"></mesh-shape></rigid-body>';

/** Sends a body along x, and returns its greatest height above its start, where it ends and its speed there. */
export function slide(stage, body, position, speed, steps = 60) {
  Object.assign(body, { position, rotation: '0 0 0', velocity: [speed, 0, 0], spin: '0 0 0' });
  let hop = 0;
  for (let i = 0; i < steps; i++) {
    stage.step();
    hop = Math.max(hop, body.position.y - position[1]);
  }
  return { hop, x: body.position.x, z: body.position.z, speed: body.velocity.x };
}
