// The API for plugins: `hybrid-stage/extend`, or `HybridStage.extend`. Each export is a promise, so add to it sparingly.
import { color } from './core/attributes/color.js';
import {
  address,
  boolean,
  direction,
  keyword,
  name,
  number,
  parser,
  text,
  vector,
  words,
} from './core/attributes/parsers.js';
import type { KitElement } from './core/elements/element.js';
import { reference } from './core/elements/references.js';
import type { Runtime as Engine } from './core/runtime/runtime.js';
import type { SystemOrder } from './core/runtime/system-order.js';
import type { System } from './core/runtime/system.js';
import type { Vector } from './math/vector.js';
import { PhysicsSystem } from './physics/physics-system.js';
import { bodiesWithin as bodiesInBall } from './physics/queries/neighbours.js';
import type { SceneElement } from './scene/scene-element.js';
import type { HybridStage } from './stage/hybrid-stage.js';
import { data } from './state/saves/schema/data.js';
import * as geometry from './state/saves/schema/geometry.js';
import * as stored from './state/saves/schema/schema.js';
import { section as engineSection, type Section } from './state/saves/section.js';

export { download } from './assets/cache/download.js';
export { FileKind, FileSlot } from './assets/cache/file-slot.js';
export { attribute } from './core/attributes/attribute.js';
export { command } from './core/elements/commands.js';
export { KitElement } from './core/elements/element.js';
export { definePlugin, type Plugin } from './core/runtime/plugins.js';
export { ColliderController, type ColliderOptions } from './physics/colliders/collider-controller.js';
export { MeshController, type MeshOptions } from './render/instancing/mesh-controller.js';
export { SceneElement } from './scene/scene-element.js';
export type { AttributeDeclaration } from './core/attributes/statics.js';
export type { Parser } from './core/attributes/parsers.js';
export type { Schema } from './state/saves/schema/schema.js';
export type { Preloader } from './scene/prefabs/preload.js';
export type { System };

/** What a system is given of its stage. */
export interface Runtime {
  readonly stage: HybridStage;
  /** Aborted when the stage is taken off the page. */
  readonly signal: AbortSignal;
  /** The stage's one system of a class, made on first use. */
  system<T extends object>(type: SystemClass<T>): T;
}

export interface SystemClass<T extends object = object> extends SystemOrder {
  new (runtime: Runtime): T;
}

const engineOf = (runtime: Runtime): Engine => runtime as unknown as Engine;

/** How attributes are read. Each reports a bad value as a problem. */
export const parsers = {
  address,
  boolean,
  color,
  direction,
  keyword,
  name,
  number,
  reference,
  text,
  vector,
  words,
  custom: parser,
};

/** How state is written to a save, checked and read back. */
export const schema = {
  boolean: stored.flag,
  count: stored.count,
  number: stored.number,
  text: stored.text,
  oneOf: stored.oneOf,
  vector: geometry.vector,
  element: stored.element,
  list: stored.list,
  record: stored.record,
  perElement: stored.perElement,
  nullable: stored.nullable,
  optional: stored.optional,
  data,
};

/** Puts what a system's `save()` returns into save files, under a name that must never change. */
export function section<S extends { save(): unknown }>(
  key: string,
  system: SystemClass<S>,
  shape: stored.Schema<ReturnType<S['save']>>,
): Section {
  const methods = system.prototype as object;
  if (!('save' in methods && 'load' in methods))
    throw new Error(`The system "${system.id}" needs both a save() and a load() method to have a section.`);
  return engineSection<S>(key, Object.assign(system, { needsCopies: true }) as never, shape);
}

/** The runtime of the stage that an element is in. It throws for one that is in none. */
export function runtimeOf(element: KitElement): Runtime {
  return element.runtime as unknown as Runtime;
}

/** The elements of a class that are in the game, in document order. Cosmetic ones are left out. */
export function elementsOf<T extends KitElement>(runtime: Runtime, type: abstract new () => T): T[] {
  return engineOf(runtime)
    .commitQueue.simulatedOf(type)
    .filter(({ elementRecord }) => elementRecord.active);
}

/** The elements whose bodies have any part within a ball, in an order that every machine agrees on. */
export function bodiesWithin(runtime: Runtime, centre: Vector, radius: number): SceneElement[] {
  engineOf(runtime).commit();
  const physics = engineOf(runtime).existing(PhysicsSystem);
  const bodies = physics ? bodiesInBall(physics, centre, radius) : [];
  return bodies.filter(({ handles }) => !handles?.desc.sensor).map(({ element }) => element);
}

/** Reports a problem with an element, or with one of its attributes. Each message is reported once. */
export function report(element: KitElement, message: string, attribute?: string): void {
  element.elementRecord.report({
    text: message,
    attribute,
    value: (attribute && element.getAttribute(attribute)) ?? undefined,
  });
}
