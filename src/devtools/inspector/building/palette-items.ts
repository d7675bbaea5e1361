import { inertTemplate } from '../../../assets/formats/markup-reader.js';
import { KitElement } from '../../../core/elements/element.js';
import { SceneElement } from '../../../scene/scene-element.js';
import { descendantsOf } from '../../editing/authored.js';
import { relativeUrl } from '../../editing/files.js';
import type { Level } from '../../editing/level.js';
import { templatesBeside } from '../../editing/markup.js';
import { FILE_TYPES } from '../../editing/suggestions.js';
import { TAG_FACTS } from '../../editing/tag-facts.js';

export const GROUPS = ['Pieces', 'Templates', 'Models', 'Tags'] as const;

export interface PaletteItem {
  readonly group: (typeof GROUPS)[number];
  readonly title: string;
  readonly about: string;
  /** A CSS colour. */
  readonly swatch?: string;
  /** Makes its element, with addresses relative to the page. A `position` is kept as an offset from the surface. */
  readonly create: () => Element;
  /** The markup that the stage must have too, by a selector that finds it. */
  readonly needs?: Readonly<Record<string, string>>;
}

const PLAYER = ':has(> player-control)';
const SCORE = {
  'flow-var[name=score]': '<flow-var name="score" value="0"></flow-var>',
  'hud-value[value*=score]': '<p>Score: <hud-value value="score"></hud-value></p>',
};

/** Small things that most levels need, ready to play. */
const PIECES: readonly (readonly [title: string, about: string, markup: string, needs?: PaletteItem['needs']])[] = [
  ['Platform', 'A solid slab', '<rigid-body id="platform" type="fixed" size="3 0.5 3" color="#e0a458"></rigid-body>'],
  [
    'Moving platform',
    'Carries what stands on it',
    `<rigid-body id="lift" type="kinematic" size="3 0.5 3" color="#5b8def"><pose-tween to-position="4 0 0" relative duration="3"
      ease="ease-in-out" alternate loop autoplay></pose-tween></rigid-body>`,
  ],
  [
    'Pickup',
    'Adds 1 to the score',
    `<trigger-zone id="pickup" shape="sphere" position="0 0.8 0" size="0.7" color="gold" match="${PLAYER}"><flow-activator
      event="zone-enter"><flow-set name="score" value="score + 1"></flow-set><flow-do action="despawn"></flow-do
      ></flow-activator></trigger-zone>`,
    SCORE,
  ],
  [
    'Hero',
    'Walks and jumps for the player',
    `<character-body id="hero" color="#ef6f6c"><player-control></player-control><flow-activator
      event="out-of-bounds"><flow-do action="reset"></flow-do></flow-activator></character-body>`,
  ],
  [
    'Guard',
    'Walks from point to point',
    `<character-body id="guard" color="#8e6bbf" speed="2"><actor-brain><steer-patrol points="2 0; 2 3; -2 3; -2 0"></steer-patrol
      ></actor-brain></character-body>`,
  ],
  ['Wall', 'A solid wall', '<rigid-body id="wall" type="fixed" size="4 2 0.5" color="#b8b2a7"></rigid-body>'],
  ['Crate', 'Falls, and can be pushed', '<rigid-body id="crate" color="peru"></rigid-body>'],
  ['Ball', 'Rolls and bounces', '<rigid-body id="ball" shape="sphere" bounce="0.6" color="#49b88a"></rigid-body>'],
];

/** What a tag starts with, where it would otherwise be invisible or a problem. Others start bare. */
const STARTERS: Readonly<Record<string, string | undefined>> = {
  'scene-path': 'points="-3 0; 0 2; 3 0" smooth>',
  'mesh-line': 'points="-1 1 0; 1 1 0">',
  'mesh-text': 'position="0 1 0">Text',
  'steer-patrol': 'points="-2 0; 2 0">',
  'pose-tween': 'to-position="0 2 0" relative alternate loop autoplay>',
  'stage-light': 'type="point" position="0 2 0">',
  'stage-camera': 'position="0 5 8" rotation="-30 0 0">',
  'stage-material': 'id="material">',
  'flow-var': 'name="count" value="0">',
  template: 'id="prefab">',
  p: '>Text',
  button: '>Button',
};
const HTML_TAGS: Readonly<Record<string, string>> = {
  p: 'A line of text on the HUD.',
  button: 'A button on the HUD.',
  template: 'Markup for prefab copies to instantiate.',
};
/** Tags that act on their parent, though they do not insist on one. */
const ATTACHMENTS = 'flow-activator, object-activator, world-label, mesh-trail';

/** Parses markup that may come from anywhere, such as the clipboard. What could run code is left out. */
export function parseElements(markup: string): Element[] {
  return [...inertTemplate(markup, document.baseURI).content.children];
}

function create(tag: string, attributes: Record<string, string>, ...children: Element[]): Element {
  const [element] = parseElements(`<${tag}></${tag}>`);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const prototypeOf = ({ localName }: Element): unknown => customElements.get(localName)?.prototype;

/** Whether an element's tag has a place in the scene. The element need not have been upgraded. */
export function hasPose(element: Element): boolean {
  return prototypeOf(element) instanceof SceneElement;
}

/** Whether an element is of use only inside another. */
export function needsParent(element: Element): boolean {
  const prototype = prototypeOf(element);
  const insists =
    prototype instanceof KitElement && prototype['missingParent'] !== KitElement.prototype['missingParent'];
  return insists || element.matches(ATTACHMENTS);
}

/** The item for a model or an image at an absolute URL. */
export function fileItem(url: string): PaletteItem {
  const src = relativeUrl(url, document.baseURI);
  const title = URL.parse(url)?.pathname.split('/').at(-1) ?? src;
  const make = FILE_TYPES.model.test(src)
    ? (): Element => create('rigid-body', { type: 'fixed' }, create('gltf-model', { src }))
    : (): Element => create('flat-sprite', { src, position: '0 0.5 0', 'in-scene': '', billboard: '' });
  return { group: 'Models', title: title.replaceAll('%20', ' '), about: src, create: make };
}

function templateItems(level: Level): PaletteItem[] {
  const { backend } = level;
  const templates = [...templatesBeside(backend), ...backend.stage.querySelectorAll('template')].filter(
    (template) => template.id && !level.lockOf(template) && descendantsOf(template.content).some(hasPose),
  );
  return [...new Set(templates.map(({ id }) => id))].map((id) => ({
    group: 'Templates',
    title: id,
    about: 'A copy of this template',
    create: () => create('prefab-copy', { template: id }),
  }));
}

/** The models in the page's folder, and those that the stage or its templates already use. */
function modelItems(level: Level): PaletteItem[] {
  const { backend } = level;
  const used = [backend.stage, ...templatesBeside(backend)]
    .flatMap((root) => descendantsOf(root, true))
    .flatMap((element) => element.getAttribute('src') ?? [])
    .filter((src) => !src.includes('{'))
    .flatMap((src) => URL.parse(src, document.baseURI)?.href ?? []);
  return [...new Set([...level.folder, ...used])]
    .filter((url) => FILE_TYPES.model.test(url))
    .sort()
    .map(fileItem);
}

function tagItems({ backend }: Level): PaletteItem[] {
  const tags = [...backend.tags, ...Object.keys(HTML_TAGS)].filter((tag) => tag !== 'hybrid-stage');
  return tags.sort().map((tag) => ({
    group: 'Tags',
    title: tag,
    about: TAG_FACTS[tag]?.about ?? HTML_TAGS[tag] ?? '',
    create: () => parseElements(`<${tag} ${STARTERS[tag] ?? '>'}</${tag}>`)[0],
  }));
}

export function paletteItems(level: Level): PaletteItem[] {
  const pieces = PIECES.map(([title, about, markup, needs]): PaletteItem => {
    const swatch = /color="(.*?)"/.exec(markup)?.[1];
    return { group: 'Pieces', title, about, swatch, needs, create: () => parseElements(markup)[0] };
  });
  return [...pieces, ...templateItems(level), ...modelItems(level), ...tagItems(level)];
}
