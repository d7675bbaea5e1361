import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { InputSystem } from '../../input/input-system.js';
import { rotate } from '../../math/rotation.js';
import { cos, sin } from '../../math/trig.js';
import { length, scaled, vec3, type Point, type Vector } from '../../math/vector.js';
import { Framing } from '../../render/cameras/framing.js';
import type { BodyElement } from '../bodies/body-element.js';
import { CharacterBody } from './character-body.js';
import { fallDirectionOf } from './freedom.js';
import type { PlayerControl } from './player-control.js';

/** The stick's direction in the world: along the ground relative to the view, or across a backdrop. */
function headingOf(driven: BodyElement, { x, y }: Point, yaw: number): Vector {
  const plane = driven.ownPlane;
  if (driven.planar && plane.kind === 'backdrop') {
    const push = Math.sqrt(x * x + y * y);
    // A body that falls cannot move up, so holding up as well must not slow its run.
    const direction =
      push && length(fallDirectionOf(driven)) ? vec3((x * push) / Math.max(Math.abs(x), Math.abs(y))) : vec3(x, y);
    return rotate(direction, plane.frame.rotation);
  }
  return vec3(x * cos(yaw) - y * sin(yaw), 0, -x * sin(yaw) - y * cos(yaw));
}

/** Drives the parent of each `<player-control>` from the input frame. */
export class PlayerSystem implements System {
  static readonly id = 'players';
  static readonly after = 'input';
  readonly #runtime: Runtime;
  readonly #input: InputSystem;
  readonly #driven = new Map<PlayerControl, BodyElement>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#input = runtime.system(InputSystem);
  }

  get controls(): Iterable<PlayerControl> {
    return this.#driven.keys();
  }

  /** The bodies that players control. */
  get driven(): Iterable<BodyElement> {
    return this.#driven.values();
  }

  add(control: PlayerControl, driven: BodyElement): void {
    if (this.#driven.get(control) !== driven) this.delete(control);
    this.#driven.set(control, driven);
    driven.body.player = control.player;
    this.#runtime.system(Framing).subjects.add(driven.sceneNode);
    this.#input.use('move');
    if (driven instanceof CharacterBody) this.#input.use('jump');
  }

  delete(control: PlayerControl): void {
    const driven = this.#driven.get(control);
    if (!driven) return;
    this.#driven.delete(control);
    driven.body.player = null;
    driven.move(null);
    this.#runtime.system(Framing).subjects.delete(driven.sceneNode);
  }

  act(): void {
    const input = this.#input;
    for (const [{ player }, driven] of this.#driven) {
      const yaw = input.frame.players.get(player)?.yaw ?? 0;
      driven.move(scaled(headingOf(driven, input.state('move', player), yaw), driven.speed));
      if (driven instanceof CharacterBody) driven.followJump(input.state('jump', player));
    }
  }
}
