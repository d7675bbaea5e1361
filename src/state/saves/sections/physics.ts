import { inDocumentOrder } from '../../../core/elements/tree.js';
import { length } from '../../../math/vector.js';
import { bodyOf } from '../../../physics/bodies/body-link.js';
import type { Body, BodyState } from '../../../physics/bodies/body.js';
import { STANDING, type CharacterState } from '../../../physics/character/character-state.js';
import { PhysicsSystem } from '../../../physics/physics-system.js';
import { SceneElement } from '../../../scene/scene-element.js';
import { pose, vector } from '../schema/geometry.js';
import {
  MISSING,
  byElement,
  count,
  transform,
  element,
  numberOrInfinity,
  flag,
  list,
  nullable,
  nonNegative,
  number,
} from '../schema/schema.js';
import { optional, record, type Described } from '../schema/schema.js';
import { section, type StateOf } from '../section.js';

const body = transform(
  element(SceneElement),
  ({ element }: Body) => element,
  (owner) => {
    const found = bodyOf(owner);
    if (found) return found;
    throw MISSING;
  },
);

const moves = record({
  ...{ airJumps: count, airJumped: flag, cuttable: flag, jumpHeld: flag },
  dash: nullable(record({ velocity: vector, left: nonNegative, knockBack: flag })),
});

const walk = record<CharacterState>({
  ...{ rise: number, pace: vector, drift: vector, grounded: flag, airTime: numberOrInfinity, jumpWish: nonNegative },
  ground: nullable(body),
  foothold: nullable(record({ pose, centre: vector, level: number })),
  moves: optional(moves),
  facing: optional(vector),
});

const contact = record({
  ...{ point: vector, normal: vector, depth: number, speed: number },
  ...{ velocity: vector, otherVelocity: vector },
});

const world = record({
  motion: byElement(body, {
    velocity: vector,
    spin: vector,
    drive: nullable(vector),
    outOfBounds: flag,
    walk: nullable(walk),
    /** Impulses applied to an inactive body, which take effect when it is enabled. */
    impulses: optional(list(record({ linear: vector, angular: vector, point: nullable(vector) }))),
  }),
  touching: list(record({ a: body, b: body, contact: nullable(contact) })),
});

function store({ bodies, contacts }: StateOf<PhysicsSystem>): Described<typeof world> {
  const motion = [...bodies].map(([body, { velocity, spin, drive, lost, stride, pushes }]) => {
    const [walk, impulses] = [stride === STANDING ? null : stride, pushes.length ? pushes : undefined];
    return [body, { velocity, spin, drive, outOfBounds: lost, walk, impulses }] as const;
  });
  return { motion: new Map(motion), touching: contacts.map(([pair]) => pair).filter(({ reported }) => reported) };
}

/**
 * Restores the bodies unbuilt, so the next commit creates a new world with all of them, in document order and awake.
 */
function restore({ motion, touching }: Described<typeof world>): StateOf<PhysicsSystem> {
  const bodies = new Map<Body, BodyState>();
  for (const [body, { velocity, spin, drive, outOfBounds, walk, impulses = [] }] of motion) {
    if (!body.physics) continue;
    const unbuilt = { handles: null, sleeping: false, pushes: impulses, velocityChanged: true, move: 'none' } as const;
    bodies.set(body, { ...unbuilt, velocity, spin, drive, lost: outOfBounds, stride: walk ?? STANDING });
  }
  const [first] = bodies.keys();
  const joining = first?.physics ? inDocumentOrder(first.element.runtime.stage, first.physics.bodies) : [];
  const serials = new Map(joining.filter(({ wanted }) => wanted).map((body, serial) => [body, serial]));
  // `collision-start` has fired for these pairs. The first step finds that they still touch, or fires `collision-end`.
  const contacts = touching.map((pair) => {
    const order = [serials.get(pair.a) ?? -1, serials.get(pair.b) ?? -1] as const;
    return [{ ...pair, order, links: 0, touchSteps: 0, reported: true }, true] as const;
  });
  const isSteered = ([{ element }, { drive, velocity, spin }]: [Body, BodyState]): boolean =>
    drive !== null || (Reflect.get(element, 'type') === 'kinematic' && length(velocity) + length(spin) > 0);
  return { world: null, bodies, contacts, steered: [...bodies].filter(isSteered).map(([body]) => body) };
}

export const bodies = section('bodies', PhysicsSystem, world, { store, restore });
