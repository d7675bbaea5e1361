import { color } from '../../../core/attributes/color.js';
import { recordOf } from '../../../core/elements/element-record.js';
import { ORIGIN, compose, relative, type Pose } from '../../../math/pose.js';
import { ONE, ZERO, distance, equal, type Vector } from '../../../math/vector.js';
import { PrefabSpawner } from '../../../scene/prefabs/prefab-spawner.js';
import { SpawnerSystem } from '../../../scene/prefabs/spawner-system.js';
import { SceneElement } from '../../../scene/scene-element.js';
import type { NodeState, SceneNode } from '../../../scene/transform/scene-node.js';
import { TransformSystem } from '../../../scene/transform/transform-system.js';
import { PoseTween } from '../../../scene/tweens/pose-tween.js';
import { TweenSystem } from '../../../scene/tweens/tween-system.js';
import type { CapturedState, ElementCapture } from '../captured-state.js';
import { pose, vector } from '../schema/geometry.js';
import { byElement, count, element, flag, nullable, nonNegative, number, oneOf } from '../schema/schema.js';
import { record, refine, text } from '../schema/schema.js';
import { section } from '../section.js';

type Poses = ReadonlyMap<Element, NodeState>;
type StoredPose = NodeState & { readonly moved: boolean };
type StoredPoses = ReadonlyMap<Element, StoredPose>;

/** The tolerance for comparing positions (in metres), scales and rotations. */
const ROUNDING = 1e-6;

/** Whether the element still has the pose that its attributes originally gave it. */
function isUnmoved({ local, angles }: NodeState, { values, rewritten, movedFrom }: ElementCapture): boolean {
  if (rewritten || movedFrom || values.has('at') || values.has('angle') || values.get('bone')) return false;
  return (
    equal(local.position, (values.get('position') ?? ZERO) as Vector) &&
    equal(local.scale, (values.get('scale') ?? ONE) as Vector) &&
    (angles
      ? equal(angles, (values.get('rotation') ?? ZERO) as Vector)
      : local.rotation.w === 1 && equal(local.rotation, ZERO) && !values.has('rotation'))
  );
}

function storePoses(all: Poses, { elements }: CapturedState): StoredPoses {
  const stored = new Map<Element, StoredPose>();
  const moved = new Set<Element | null>();
  for (const [element, capture] of elements) {
    const state = all.get(element);
    if (moved.has(capture.parent) || (state && !isUnmoved(state, capture))) moved.add(element);
    if (state) stored.set(element, { ...state, moved: moved.has(element) });
  }
  return stored;
}

function nearlyEqual(a: Pose, b: Pose): boolean {
  const [p, q] = [a.rotation, b.rotation];
  const rotationError = 1 - Math.abs(p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w);
  return Math.max(distance(a.position, b.position), distance(a.scale, b.scale), rotationError) < ROUNDING;
}

/**
 * Elements that never moved take the position that the page now gives them. Those that moved keep their saved world
 * pose, even if their parent has changed or moved.
 */
function restorePoses(stored: StoredPoses): Poses {
  const saved = new Map([...stored].filter(([element, { moved }]) => moved || recordOf(element)?.properties.rewritten));
  const worldOf = (node: SceneNode | null): Pose =>
    node ? (saved.get(node.element)?.world ?? compose(worldOf(node.parent), node.local)) : ORIGIN;
  return new Map<Element, NodeState>(
    [...saved].map(([element, state]) => {
      const { sceneNode, socket } = element as SceneElement;
      const frame = worldOf(sceneNode.parent);
      // An element attached to a bone is positioned later, by the animation.
      if (socket || nearlyEqual(compose(frame, state.local), state.world)) return [element, state];
      return [element, { local: relative(frame, state.world), world: state.world, angles: null }];
    }),
  );
}

export const poses = section(
  'poses',
  TransformSystem,
  byElement<Element, StoredPose>(element(SceneElement), {
    local: pose,
    world: pose,
    angles: nullable(vector),
    moved: flag,
  }),
  { store: storePoses, restore: restorePoses },
);

const cssColor = refine(text, 'a CSS colour', (written) => Boolean(color().parse(written)));
const keyframe = record({
  ...{ position: vector, rotation: vector, scale: vector },
  ...{ color: nullable(cssColor), shade: cssColor, opacity: nonNegative },
});

export const tweens = section(
  'tweens',
  TweenSystem,
  byElement(element(PoseTween), {
    target: nullable(element(SceneElement)),
    from: nullable(keyframe),
    phase: refine(nonNegative, 'a number from 0 to 2', (phase) => phase <= 2),
    direction: oneOf(1, -1, 0),
    delay: nonNegative,
  }),
  {
    store: (runs) => new Map([...runs].map(([tween, run]) => [tween, { ...run, target: run.parent, delay: run.wait }])),
    restore: (stored) =>
      new Map(
        [...stored].map(([element, { target, delay, ...run }]) => [
          element,
          { ...run, element, parent: target, wait: delay },
        ]),
      ),
  },
);

export const spawners = section(
  'spawners',
  SpawnerSystem,
  byElement(element(PrefabSpawner), { elapsed: number, made: count }),
  {
    store: (tallies) => new Map([...tallies].map(([spawner, [elapsed, made]]) => [spawner, { elapsed, made }])),
    restore: (stored) =>
      new Map([...stored].map(([spawner, { elapsed, made }]) => [spawner, [elapsed, made] as const])),
  },
);
