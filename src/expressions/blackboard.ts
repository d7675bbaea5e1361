import { didYouMean } from '../core/diagnostics/suggest.js';
import type { KitElement } from '../core/elements/element.js';
import { runtimeOf } from '../core/runtime/runtime.js';
import { PLAIN_DATA, toValue, type Value } from './value.js';
import { Variables, presetsOf } from './variables.js';

/** Variables, exposed like a plain object. Lists and objects in it are frozen: assign a new one to change them. */
export type Vars = Record<string, Value>;

/** Where a `Vars` object keeps its entries. */
export interface Store {
  names(): string[];
  get(name: string): Value | undefined;
  set(name: string, value: Value): void;
  delete(name: string): void;
}

/** Wraps a store as a `Vars` object. A bad value is reported on `element`. */
export function varsOver(store: () => Store, element: KitElement): Vars {
  const read = (name: string | symbol): Value | undefined => (typeof name === 'string' ? store().get(name) : undefined);
  return new Proxy<Vars>(
    {},
    {
      get: (_, name) => read(name),
      has: (_, name) => read(name) !== undefined,
      ownKeys: () => store().names(),
      getOwnPropertyDescriptor(_, name): PropertyDescriptor | undefined {
        const value = read(name);
        return value === undefined ? undefined : { value, writable: true, enumerable: true, configurable: true };
      },
      set(_, name, input): boolean {
        const value = toValue(input);
        if (value !== undefined) store().set(String(name), value);
        else {
          const hint = read(name) === undefined ? didYouMean(String(name), store().names()) : '';
          element.elementRecord.report({ text: `vars.${String(name)}${hint}: expected ${PLAIN_DATA}; ignoring it.` });
        }
        return true;
      },
      deleteProperty(_, name): boolean {
        store().delete(String(name));
        return true;
      },
    },
  );
}

/**
 * The `vars` of a stage or a script. Each access applies queued changes first, so a `<flow-var>` just added is there.
 */
export function blackboardOf(owner: KitElement): Vars {
  const store = (): Store => {
    const runtime = runtimeOf(owner);
    if (!runtime) {
      const presets = presetsOf(owner);
      return {
        names: () => [...presets.keys()],
        get: (name) => presets.get(name),
        set: (name, value) => presets.set(name, value),
        delete: (name) => presets.delete(name),
      };
    }
    if (!runtime.stepping) runtime.commitQueue.apply();
    const variables = runtime.system(Variables);
    return {
      names: () => variables.namesOf(owner),
      get: (name) => variables.get(owner, name),
      set: (name, value) => variables.set(owner, name, value),
      delete: (name) => variables.unset(owner, name),
    };
  };
  return varsOver(store, owner);
}
