import { plugins } from '../../core/runtime/plugins.js';
import type { Stage } from '../../core/runtime/runtime.js';
import { isBlank } from '../../core/snapshots/hash.js';
import type { CapturedState } from './captured-state.js';
import type { ElementEntry } from './entry.js';
import type { SaveFile } from './file.js';
import { sections } from './section.js';

/** The plugins whose tags or sections are in a save, each with the tags that it uses. */
export function pluginsIn(entries: readonly ElementEntry[], systems: object): Map<string, readonly string[]> {
  const used = new Set(entries.map(({ tag }) => tag));
  return new Map(
    plugins().flatMap(({ id, elements = {}, save = [] }) => {
      const tags = Object.keys(elements).filter((tag) => used.has(tag));
      return tags.length || save.some(({ name }) => name in systems) ? [[id, tags] as const] : [];
    }),
  );
}

/** Throws if a system has state that no section would write, or two sections would write under one name. */
export function refuseUnsavedSystems({ state }: CapturedState): void {
  const all = sections();
  for (const [{ id, savedAsElements }, saved] of state.systems) {
    if (!savedAsElements && !isBlank(saved) && !all.some(({ system }) => system.id === id))
      throw new Error(`the system "${id}" has state, and its plugin has no section for it in "save"`);
  }
  const twice = all.find(({ name }, i) => all.findIndex((other) => other.name === name) < i);
  if (twice) throw new Error(`two plugins have a save section named "${twice.name}"`);
}

/**
 * The ids of the save's plugins that are not defined. Throws if the page still has their tags: the plugin has then
 * failed to load, and the next save would lose its state.
 */
export function missingPlugins(stage: Stage, file: SaveFile): string[] {
  const defined = new Set(plugins().map(({ id }) => id));
  const missing = [...(file.plugins ?? [])].filter(([id]) => !defined.has(id));
  for (const [id, tags] of missing) {
    if (tags.some((tag) => stage.getElementsByTagName(tag).length))
      throw new Error(`it needs the plugin "${id}", which this page has not loaded`);
  }
  return missing.map(([id]) => id);
}
