// The values that a field offers in its list.
import { addressAttributesOf } from '../../core/attributes/addresses.js';
import { declarationsOf, tableOf } from '../../core/attributes/attribute.js';
import { isSelector } from '../../core/elements/css.js';
import { idIn, resolve } from '../../core/elements/references.js';
import { SceneElement } from '../../scene/scene-element.js';
import { descendantsOf } from './authored.js';
import { relativeUrl } from './files.js';
import { isReference, referenceTo } from './ids.js';
import type { Level } from './level.js';
import { templatesBeside } from './markup.js';
import { TAG_FACTS } from './tag-facts.js';

export interface Suggestion {
  readonly value: string;
  /** Shown after the value. */
  readonly note?: string;
}

export const FILE_TYPES = {
  model: /\.(glb|gltf)($|[?#])/i,
  image: /\.(a?png|jpe?g|webp|avif|gif|svg|bmp)($|[?#])/i,
  sound: /\.(mp3|wav|ogg|opus|m4a|flac)($|[?#])/i,
  markup: /\.html?($|[?#])/i,
};

const MAX_SUGGESTIONS = 200;
const POINTER_EVENTS = ['click', 'pointerdown', 'pointerup', 'pointerenter', 'pointerleave'];
/** The tags that a reference can name, by its attribute. Any other can name anything. */
const REFERRED: Readonly<Record<string, string | undefined>> = {
  template: 'template',
  material: 'stage-material',
  activator: 'flow-activator, object-activator',
  when: 'flow-activator, object-activator',
  plane: 'ground-plane, backdrop-plane',
  path: 'scene-path',
  joint: 'body-joint',
};

const typeOf = (tag: string): object => customElements.get(tag) ?? Object;
const isInScene = ({ localName }: Element): boolean => customElements.get(localName)?.prototype instanceof SceneElement;
const plain = (values: Iterable<string>, note?: string): Suggestion[] => [...values].map((value) => ({ value, note }));

/** The elements in the stage and in the templates beside it that match a selector. */
function everywhere({ backend }: Level, selector: string): Element[] {
  const all = [backend.stage, ...templatesBeside(backend)].flatMap((root) => descendantsOf(root, true));
  return all.filter((element) => element.matches(selector));
}

function references(level: Level, element: Element, name: string): Suggestion[] {
  const { backend } = level;
  const own = element.isConnected ? [] : [...(element.getRootNode() as ParentNode).querySelectorAll('[id]')];
  const onPage = [backend.stage, ...backend.stage.querySelectorAll('[id]'), ...templatesBeside(backend)];
  const named = [...own, ...onPage.filter((other) => other.id && !level.lockOf(other))].filter((other) =>
    other.matches(REFERRED[name] ?? ':not(template)'),
  );
  const words = name === 'target' && element.localName.startsWith('flow-') ? ['other', 'hybrid-stage'] : [];
  return [...named.map(({ id, localName }) => ({ value: referenceTo(id), note: localName })), ...plain(words)];
}

/** The tags of what an attribute refers to or, where it is absent, of `fallback`. */
function referredTags(level: Level, element: Element, name: string, fallback: Element | null): string[] {
  const text = element.getAttribute(name)?.trim();
  if (!text) return fallback ? [fallback.localName] : [];
  if (text === 'other') return ['rigid-body', 'character-body'];
  if (!idIn(text) && !isSelector(text)) return [];
  const found = resolve(element, text) ?? resolve(level.backend.stage, text);
  return found ? [found.localName] : [];
}

function sceneElementAround({ parentElement }: Element): Element | null {
  return !parentElement || isInScene(parentElement) ? parentElement : sceneElementAround(parentElement);
}

function events(level: Level, element: Element): Suggestion[] {
  const around = element.matches('flow-wait') ? sceneElementAround(element) : element.parentElement;
  const source = around?.matches('flow-script') ? level.backend.stage : (around ?? level.backend.stage);
  const tags = referredTags(level, element, 'from', source);
  // The stage hears every element in it.
  const heard = tags.includes('hybrid-stage') ? [...tags, ...Object.keys(TAG_FACTS)] : tags;
  const emitted = everywhere(level, 'flow-emit[type]').map((node) => node.getAttribute('type') ?? '');
  return [
    ...heard.flatMap((tag) => plain(TAG_FACTS[tag]?.events ?? [], tag)),
    ...plain(emitted, 'flow-emit'),
    ...plain(POINTER_EVENTS, 'pointer'),
  ];
}

function files(level: Level, element: Element, name: string): Suggestion[] {
  const expected = declarationsOf(typeOf(element.localName)).get(name)?.parser.expected('') ?? '';
  const kinds = { glTF: FILE_TYPES.model, image: FILE_TYPES.image, audio: FILE_TYPES.sound, HTML: FILE_TYPES.markup };
  const type = Object.entries(kinds).find(([word]) => expected.includes(word))?.[1] ?? /./;
  const base = level.baseOf(element);
  return plain(level.folder.filter((url) => type.test(url)).map((url) => relativeUrl(url, base)));
}

/** Returns a function that lists values for an attribute, or null if the attribute has no list. */
export function suggesterFor(level: Level, element: Element, name: string): (() => Suggestion[]) | null {
  const tag = element.localName;
  const namesIn = (selector: string): Suggestion[] =>
    plain(everywhere(level, selector).flatMap((each) => each.getAttribute('name') ?? []));
  const fromTarget = (table: (type: object) => ReadonlyMap<string, unknown>) => (): Suggestion[] => {
    const tags = referredTags(level, element, 'target', sceneElementAround(element));
    if (tags.length) return tags.flatMap((each) => plain(table(typeOf(each)).keys()));
    // Until there is a target, it could be any element with an id.
    const possible = new Set(everywhere(level, '[id]').map(({ localName }) => localName));
    return [...possible].flatMap((each) => plain(table(typeOf(each)).keys(), each));
  };
  let suggest: (() => Suggestion[]) | undefined;
  if (name === 'material' || isReference(element, name)) suggest = () => references(level, element, name);
  else if (name === 'event') suggest = () => events(level, element);
  else if (tag === 'flow-do' && name === 'action') suggest = fromTarget((type) => tableOf(type, 'commands'));
  else if (tag === 'flow-attr' && name === 'name') suggest = fromTarget(declarationsOf);
  else if (tag === 'flow-set' && name === 'name') suggest = () => namesIn('flow-var, flow-set');
  else if (name === 'action') suggest = () => [...plain(['move', 'look', 'jump', 'use']), ...namesIn('input-action')];
  else if (name === 'bus') suggest = () => namesIn('sound-bus');
  else if (addressAttributesOf(typeOf(tag)).includes(name)) suggest = () => files(level, element, name);
  if (!suggest) return null;
  return () => {
    const unique = new Map<string, Suggestion>();
    for (const each of suggest()) if (!unique.has(each.value)) unique.set(each.value, each);
    return [...unique.values()].slice(0, MAX_SUGGESTIONS);
  };
}
