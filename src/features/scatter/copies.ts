import { relative, type Pose } from '../../math/pose.js';
import { toEuler } from '../../math/rotation.js';
import type { Vector } from '../../math/vector.js';
import { instanceRoots, shelve } from '../../scene/prefabs/prefab-content.js';
import { parametersOf } from '../../scene/prefabs/template.js';
import type { PrefabScatter } from './prefab-scatter.js';

/** Each scatter's copies. Those that are not needed are kept, since a snapshot may refer to them. */
const pools = new WeakMap<PrefabScatter, Element[]>();

const textOf = ({ x, y, z }: Vector): string => `${x} ${y} ${z}`;

/** Gives a scatter one `<prefab-copy>` for each pose in the world. */
export function placeCopies(scatter: PrefabScatter, poses: readonly Pose[]): void {
  const pool = pools.get(scatter) ?? [];
  pools.set(scatter, pool);
  poses.forEach((pose, index) => {
    const copy = (pool[index] ??= scatter.ownerDocument.createElement('prefab-copy'));
    const { position, rotation, scale } = relative(scatter.sceneNode.world, pose);
    const attributes = {
      ...Object.fromEntries(Object.entries(parametersOf(scatter)).map(([name, value]) => [`data-${name}`, value])),
      'data-index': String(index),
      position: textOf(position),
      rotation: textOf(toEuler(rotation)),
      scale: textOf(scale),
      template: scatter.template ?? '',
    };
    for (const [name, value] of Object.entries(attributes))
      if (copy.getAttribute(name) !== value) copy.setAttribute(name, value);
    instanceRoots.add(copy);
    if (!copy.parentNode) scatter.append(copy);
  });
  for (const copy of pool.slice(poses.length)) if (copy.parentNode) shelve(copy);
}
