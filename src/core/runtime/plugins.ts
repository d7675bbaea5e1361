import { declareStatics } from '../attributes/statics.js';
import { define, kitTags } from '../elements/define.js';
import type { KitElement } from '../elements/element.js';
import type { Runtime } from './runtime.js';
import { addSystems, type SystemOrder } from './system-order.js';

/** The type of each tag, for `HTMLElementTagNameMap`. */
export type TagsOf<Classes> = {
  [Tag in keyof Classes]: Classes[Tag] extends new () => infer Instance ? Instance : never;
};

/** A feature's table of contents. The layers above add `save` and `preload` to it. */
export interface Plugin {
  /** Saves name the plugin by this, so it must never change. */
  readonly id: string;
  /** The ids of the plugins that it builds on. */
  readonly dependencies?: readonly string[];
  /** Its classes, by tag. */
  readonly elements?: Readonly<Record<string, typeof KitElement>>;
  /** The systems that have a `before` or an `after`, and those that others name in theirs. */
  readonly systems?: readonly SystemOrder[];
  /** The events that its elements fire, for `hybrid-stage check`. */
  readonly events?: readonly string[];
  /**
   * Called when a stage is put on the page.
   * @internal
   */
  setUp?(runtime: Runtime): void;
  /**
   * Called when a stage joins, and after one of its attributes has changed.
   * @internal
   */
  stageEdited?(runtime: Runtime): void;
}

const registry = new Map<string, Plugin>();
/** False while the kit's own plugins are being listed. */
let started = false;

/** Every plugin, in the order of definition. */
export function plugins(): Plugin[] {
  return [...registry.values()];
}

function checkDependencies({ id, dependencies = [] }: Plugin): void {
  const missing = dependencies.find((other) => !registry.has(other));
  if (missing) throw new Error(`The plugin "${id}" needs the plugin "${missing}"; load that one first.`);
}

const FIELDS = ['id', 'dependencies', 'elements', 'systems', 'events', 'save', 'preload', 'setUp', 'stageEdited'];

function check(plugin: Plugin): void {
  const { id, elements = {} } = plugin;
  if (typeof id !== 'string' || !id) throw new Error('definePlugin() needs an id, such as { id: "force-fields" }.');
  if (registry.has(id)) throw new Error(`A plugin with the id "${id}" is already defined.`);
  const unknown = Object.keys(plugin).find((field) => !FIELDS.includes(field));
  if (unknown) throw new Error(`The plugin "${id}" has "${unknown}", which definePlugin() does not take.`);
  for (const [tag, type] of Object.entries(elements)) {
    if (typeof type !== 'function' || !('spatial' in type))
      throw new Error(`The plugin "${id}" gives <${tag}> a class that does not extend KitElement or SceneElement.`);
    if (kitTags.has(tag)) throw new Error(`The plugin "${id}" defines <${tag}>, which another plugin has defined.`);
  }
  if (started) checkDependencies(plugin);
}

/** Adds a feature to the kit: its tags, systems and saved state. It throws if the description is wrong. */
export function definePlugin(plugin: Plugin): Plugin {
  check(plugin);
  for (const type of Object.values(plugin.elements ?? {})) declareStatics(type);
  addSystems(plugin.systems ?? []);
  registry.set(plugin.id, plugin);
  if (started) define(plugin.elements ?? {});
  return plugin;
}

/** Defines the tags of the kit's own plugins, in the order given. */
export function startPlugins(builtIn: readonly Plugin[]): void {
  started = true;
  builtIn.forEach(checkDependencies);
  define(Object.fromEntries(builtIn.flatMap(({ elements = {} }) => Object.entries(elements))));
}
