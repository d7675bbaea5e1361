import type { Runtime } from '../../core/runtime/runtime.js';
import { Scope } from '../../expressions/scope.js';
import { pose } from '../../math/pose.js';
import { rotate } from '../../math/rotation.js';
import { clamp, copy, distance, lerp, UP, type Vector } from '../../math/vector.js';
import { MAX_INTERPOLATED_DISTANCE } from '../../scene/transform/scene-node.js';
import type { MeshTrail } from './mesh-trail.js';
import { Link, styleOf, type RibbonMesh, type RibbonStyle } from './ribbon-mesh.js';

/** The most points in a trail. Past this, the oldest go early. */
const MAX_POINTS = 2048;
/** A trail gets a point once it has moved this many metres. */
const MIN_STEP = 0.02;
/** A long step that is this many times the one before is a jump, as when a tween starts over. */
const JUMP_RATIO = 4;

interface Sample {
  readonly at: Vector;
  readonly up: Vector;
  /** The game time at which the trail was here. */
  readonly time: number;
  /** Whether the ribbon runs to here from the sample before. */
  readonly joined: boolean;
}

const drawn = pose();

/** The way that one `<mesh-trail>` has come. It may outlive its element. */
export class Trail {
  readonly element: MeshTrail;
  /** False once its element has left the game. */
  attached = true;
  flat = false;
  #style: RibbonStyle;
  #life = 0;
  /** Oldest first. */
  #samples: Sample[] = [];
  /** Where it was after the last step, or null if it was not growing. */
  #last: Vector | null = null;
  #lastStep = 0;

  constructor(element: MeshTrail) {
    this.element = element;
    this.#style = styleOf(element, true);
  }

  get empty(): boolean {
    return this.#samples.length < 2;
  }

  /** Copies the element's attributes, which it needs after the element has gone. */
  restyle(): void {
    this.#style = styleOf(this.element, true);
    this.#life = this.element.life;
    this.flat = this.element.flat;
  }

  /** Called after each step. */
  advance(runtime: Runtime): void {
    if (this.attached && this.#grows(runtime)) this.#record(runtime);
    else this.#last = null;
    const samples = this.#samples;
    // The picture is up to a step behind. One sample that has expired is kept, for the tail to shrink toward.
    const expired = runtime.time - runtime.dt - this.#life;
    let count = Math.max(0, samples.length - MAX_POINTS);
    while (count < samples.length && samples[count].time < expired) {
      const next = samples.at(count + 1);
      if (next?.joined && next.time >= expired) break;
      count++;
    }
    samples.splice(0, count);
  }

  /** Drops what came after `time`, which a rollback is about to repeat. */
  rewind(time: number): void {
    const samples = this.#samples;
    const next = samples.findIndex((sample) => sample.time > time);
    if (next < 0) return;
    const [{ joined, at }] = samples.splice(next);
    const last = samples.at(-1);
    this.#last = joined && last ? last.at : null;
    this.#lastStep = last ? distance(last.at, at) : 0;
  }

  clear(): void {
    this.#samples = [];
    this.#last = null;
  }

  /** Adds it to a mesh as it was at the game time `now`. */
  write(mesh: RibbonMesh, now: number): void {
    const samples = this.#samples;
    if (this.attached && !this.element.sceneNode.visible) return;
    // A trail that is at its limit fades over the points that it has.
    const oldest = Math.max(now - this.#life, samples.length < MAX_POINTS ? -Infinity : samples[0].time);
    const add = (at: Vector, { up }: Sample, time: number, link: Link): void =>
      mesh.add(at, link, this.#style, clamp((now - time) / (now - oldest), 0, 1), this.flat ? up : null);
    for (let i = 1, open = false; i < samples.length; i++) {
      const [a, b, next] = [samples[i - 1], samples[i], samples.at(i + 1)];
      const [from, to] = [Math.max(a.time, oldest), Math.min(b.time, now)];
      if (!b.joined || from >= to) continue;
      const at = (time: number): Vector =>
        time === b.time ? b.at : lerp(a.at, b.at, (time - a.time) / (b.time - a.time));
      if (!open) add(at(from), a, from, Link.Mitred);
      open = next?.joined === true && b.time < now;
      add(at(to), b, to, open ? Link.Mitred : Link.None);
    }
  }

  #grows(runtime: Runtime): boolean {
    const { stopped, test } = this.element;
    return !stopped && (!test || Boolean(new Scope(runtime, this.element).valueIn('test', test)));
  }

  #record({ time, dt }: Runtime): void {
    const { sceneNode } = this.element;
    const { position, rotation } = sceneNode.world;
    const start = copy(sceneNode.drawn(0, drawn).position);
    const step = distance(start, position);
    const last = this.#last;
    const teleported = !last || distance(last, start) > MAX_INTERPOLATED_DISTANCE;
    const jumped = step > MAX_INTERPOLATED_DISTANCE && step > JUMP_RATIO * this.#lastStep;
    const at = (this.#last = copy(position));
    this.#lastStep = step;
    const up = rotate(UP, rotation);
    const samples = this.#samples;
    if (jumped) samples.push({ at, up, time, joined: false });
    else if (teleported || !samples.length)
      samples.push({ at: teleported ? start : last, up, time: time - dt, joined: false });
    if (distance(samples[samples.length - 1].at, at) >= MIN_STEP) samples.push({ at, up, time, joined: true });
  }
}
