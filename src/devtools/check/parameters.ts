import { fillIn, parameterIn, type Parameters } from '../../scene/prefabs/template.js';
import type { Tag } from './markup.js';
import type { Page } from './page.js';

function parametersOn(tag: Tag | null): Parameters {
  const data = [...(tag?.attributes ?? [])].filter(([name]) => name.startsWith('data-'));
  return Object.fromEntries(data.map(([name, { value }]) => [name.slice('data-'.length), value]));
}

const templateOf = (tag: Tag): Tag | null => tag.closestAncestor(({ name }) => name === 'template');

const instanceParameters = new WeakMap<object, Parameters[]>();

/** The parameters of each tag that instantiates `tag`, merged over its template's defaults. */
function instanceParametersOf(page: Page, tag: Tag): Parameters[] {
  const template = templateOf(tag);
  const loaders = page.loaders.get(tag.file.href);
  const key = template ?? loaders;
  if (!key) return [];
  let found = instanceParameters.get(key);
  if (!found) {
    const names = (user: Tag): boolean =>
      user.get('template') ? page.index.find(user.get('template')).some((named) => named === template) : false;
    const users = [...(template ? page.tags.filter(names) : []), ...(loaders ?? []), template?.parent ?? null];
    const all = users.map((user) => ({ ...parametersOn(template), ...parametersOn(user) }));
    found = [...new Map(all.map((given) => [JSON.stringify(given), given])).values()];
    instanceParameters.set(key, found);
  }
  return found;
}

/** Whether a `{name}` in the tag may be a parameter. */
export function mayBeInstantiated(page: Page, tag: Tag): boolean {
  return templateOf(tag) !== null || page.loaders.has(tag.file.href) || !page.index.named('hybrid-stage').length;
}

/** Whether something other than the markup's own `data-*` may fill a `{name}`. */
function mayBeFilledLater(page: Page, tag: Tag, name: string): boolean {
  const given = instanceParametersOf(page, tag).some((parameters) => parameterIn(parameters, name) !== undefined);
  return given || name === 'index' || page.words.has(name) || page.words.has(`data-${name}`) || !page.complete;
}

/** An attribute's value in each known instance. A `{name}` that nothing could fill stays as it is. */
export function valuesOf(page: Page, tag: Tag, attribute: string): string[] {
  const written = tag.attributes.get(attribute)?.value ?? '';
  if (!written.includes('{') || !mayBeInstantiated(page, tag)) return [written];
  const values = [...instanceParametersOf(page, tag), {}].flatMap((parameters) => {
    let known = true;
    const value = fillIn(written, (name) => {
      const given = parameterIn(parameters, name);
      if (given === undefined ? mayBeFilledLater(page, tag, name) : given.includes('{')) known = false;
      return given;
    });
    return known ? [value] : [];
  });
  return [...new Set(values)];
}

/** The values of one attribute on all of the page's tags with the given name. */
export function attributeValues(page: Page, tag: string, attribute: string): string[] {
  return page.index.named(tag).flatMap((each) => valuesOf(page, each, attribute).map((name) => name.trim()));
}
