import { matchesFilter } from '../../core/elements/references.js';
import { emit } from '../../core/runtime/events.js';
import type { Ray } from '../../input/devices/pointer-input.js';
import { InputSystem } from '../../input/input-system.js';
import { aboutAxis, eulerFacing, fromEuler, rotate } from '../../math/rotation.js';
import { cos, sin } from '../../math/trig.js';
import { FORWARD, ZERO, addScaled, frozen, scaled, vec3, type Vector } from '../../math/vector.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import { raycast } from '../../physics/queries/raycast.js';
import { BodyElement } from '../bodies/body-element.js';
import type { RayCast } from './ray-cast.js';

/** A direction within `spread` of another, evenly over that cone. */
function scatter({ runtime: { random }, spread }: RayCast, along: Vector): Vector {
  const off = spread * Math.sqrt(random.next());
  const local = rotate(vec3(sin(off), 0, cos(off)), aboutAxis(FORWARD, 360 * random.next()));
  return frozen(rotate(local, fromEuler(eulerFacing(along))));
}

function castOnce(element: RayCast, { origin, direction }: Ray, ignore: Element[]): void {
  const { runtime, range, radius, match, push, damage } = element;
  const physics = runtime.existing(PhysicsSystem);
  const options = { maxDistance: range, radius, ignore };
  const hit =
    physics &&
    raycast(physics, origin, direction, options, (body) => !match || matchesFilter(element, match, body.element));
  if (!hit) return emit(element, 'ray-miss', { point: frozen(addScaled(origin, direction, range)), distance: range });
  const { element: other, ...where } = hit;
  if (other instanceof BodyElement) {
    if (push && other.body.handles?.desc.kind === 'dynamic') other.body.push(scaled(direction, push), ZERO, hit.point);
    if (damage) other.hurt(damage, element);
  }
  emit(element, 'ray-hit', { other, ...where });
}

/** Casts all of an element's rays. They pass through its own body, and through the one that the player looks out from. */
export function shoot(element: RayCast): void {
  const { carrier } = element.sceneNode;
  const input = element.aim ? element.runtime.system(InputSystem) : null;
  const player = element.player ?? carrier?.owner?.player ?? 1;
  const { origin, direction } = input?.aim(player) ?? { origin: element.worldPosition, direction: element.forward };
  const own = [carrier?.element, input?.frame.sights?.get(player)?.body].flatMap((body) => body ?? []);
  for (let left = element.count; left; left--)
    castOnce(element, { origin, direction: element.spread ? scatter(element, direction) : direction }, own);
}
