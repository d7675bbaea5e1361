import { attribute } from '../../core/attributes/attribute.js';
import { boolean, name, number, vector } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { reference, resolveTemplate } from '../../core/elements/references.js';
import { emit } from '../../core/runtime/events.js';
import { Triggers } from '../../core/runtime/triggers.js';
import { combine, fromEuler, eulerFacing, rotate, toEuler } from '../../math/rotation.js';
import { cos, sin } from '../../math/trig.js';
import { ZERO, add, equal, frozen, length, scaled, vec3, type Vector } from '../../math/vector.js';
import { reactTo } from '../reactions.js';
import { SceneElement } from '../scene-element.js';
import { templateError } from './prefab-content.js';
import type { PrefabCopy } from './prefab-copy.js';
import { SpawnSystem } from './spawn-system.js';
import { createCopy, setBodyVelocities } from './spawn.js';
import { SpawnerSystem } from './spawner-system.js';
import { parametersOf } from './template.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    spawn: { other: PrefabCopy };
  }
}

/**
 * Spawns copies of a `<template>` during play, at its own position and rotation. They do not move with it. Its `data-*`
 * are their parameters, and `{index}` counts them from 0.
 *
 * @tag prefab-spawner
 * @fires spawn - It made a copy: `{other}`.
 */
export class PrefabSpawner extends SceneElement {
  /** The `<template>` to instantiate. Without it, the one inside the spawner. */
  @attribute(reference()) accessor template: string | null = null;

  /** Seconds between copies, and before the first; 0 for none on a timer. */
  @attribute(number({ min: 0 })) accessor every = 0;

  /** The event of its parent, or of `from`, that makes a copy. */
  @attribute(name()) accessor event: string | null = null;

  /** The element whose event it listens for, in place of its parent. Naming the stage matches any element in it. */
  @attribute(reference()) accessor from: string | null = null;

  /** Only events whose `other` passes this filter make a copy. */
  @attribute(reference()) accessor match: string | null = null;

  /** Only events for which this expression is true count. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /**
   * The maximum number of its copies in the game at one time. At that number it spawns none, unless it has `recycle`.
   */
  @attribute(number({ min: 0, whole: true })) accessor max: number | null = null;

  /** At `max`, despawns the oldest copy to make room for the new one. */
  @attribute(boolean()) accessor recycle = false;

  /** Seconds after which a copy despawns; 0 for never. */
  @attribute(number({ min: 0 })) accessor life = 0;

  /** The size of a box around it, in metres. Each copy starts at a random point in it. */
  @attribute(vector({ fill: true })) accessor spread: Vector = ZERO;

  /** The initial velocity of the bodies in a copy, in metres a second along the spawner's own axes. */
  @attribute(vector()) accessor velocity: Vector | null = null;

  /** Degrees by which each copy's `velocity` may stray from that direction. */
  @attribute(number({ min: 0, max: 180 })) accessor cone = 0;

  /** Its copies that are in the game, oldest first. */
  get copies(): readonly PrefabCopy[] {
    return this.elementRecord.host?.existing(SpawnSystem)?.of(this) ?? [];
  }

  /** Makes a copy now and returns it; null at `max`, or while the spawner is out of the game. */
  @command spawn(): PrefabCopy | null {
    const { host } = this.elementRecord;
    if (host && !host.stepping) host.commitQueue.apply();
    // A spawner may react to the very event that despawns its parent, as loot does.
    const template = host && this.elementRecord.active ? this.findTemplate() : null;
    if (!host || !template || !this.#makeRoom()) return null;
    const copy = createCopy(template);
    const parameters = { ...parametersOf(this), index: String(host.system(SpawnerSystem).tallyOf(this).made++) };
    for (const [key, value] of Object.entries(parameters)) copy.setAttribute(`data-${key}`, value);
    if (this.elementRecord.inCosmeticBranch) copy.cosmetic = true;
    const { position, rotation } = this.sceneNode.world;
    copy.position = frozen(add(position, rotate(this.#offset(), rotation)));
    copy.rotation = frozen(toEuler(rotation));
    host.system(SpawnSystem).add(copy, this, () => this.life);
    if (this.velocity) setBodyVelocities(copy, frozen(this.#aim(this.velocity)));
    emit(this, 'spawn', { other: copy });
    return copy;
  }

  protected override onEnable(): void {
    this.runtime.system(SpawnerSystem).time(this, this.every > 0);
    this.runtime.system(SpawnerSystem).check(this);
    reactTo(this, () => this.spawn());
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.runtime.system(SpawnerSystem).time(this, false);
    this.runtime.existing(Triggers)?.delete(this);
  }

  protected override onAttach(): void {
    super.onAttach();
    this.runtime.system(SpawnerSystem).tallyOf(this);
  }

  protected override onDetach(): void {
    super.onDetach();
    this.runtime.system(SpawnerSystem).delete(this);
  }

  /**
   * Finds its template, and reports a problem if there is none.
   * @internal
   */
  findTemplate(): HTMLTemplateElement | null {
    const { template } = this;
    const found = template === null ? this.querySelector('template') : resolveTemplate(this, template);
    if (found instanceof HTMLTemplateElement) return found;
    if (template === null)
      this.elementRecord.report({ text: 'needs a template attribute, or a <template> inside it.' });
    else
      this.elementRecord.report({ attribute: 'template', value: template, text: templateError(this, template, found) });
    return null;
  }

  #makeRoom(): boolean {
    const { max } = this;
    if (max === null) return true;
    const { copies } = this;
    if (copies.length < max) return true;
    if (!this.recycle || !max) return false;
    for (const copy of copies.slice(0, copies.length - max + 1)) copy.despawn();
    return true;
  }

  #offset(): Vector {
    const { spread, runtime } = this;
    const within = (side: number): number => runtime.randomFor(this).between(-side / 2, side / 2);
    return equal(spread, ZERO) ? ZERO : vec3(within(spread.x), within(spread.y), within(spread.z));
  }

  /** A velocity in the world, evenly spread over the cone. */
  #aim(velocity: Vector): Vector {
    const { rotation } = this.sceneNode.world;
    if (!this.cone) return rotate(velocity, rotation);
    const random = this.runtime.randomFor(this);
    const along = random.between(cos(this.cone), 1);
    const across = Math.sqrt(1 - along * along);
    const around = random.between(0, 360);
    const strayed = scaled(vec3(across * cos(around), across * sin(around), along), length(velocity));
    return rotate(strayed, combine(rotation, fromEuler(eulerFacing(velocity))));
  }
}
