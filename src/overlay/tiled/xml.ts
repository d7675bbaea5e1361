import { trustedHtml } from '../../core/trust.js';
import { folded } from './names.js';

export type XmlKind = 'tileset' | 'template';
type Data = Record<string, unknown>;

/** Attributes that are text even when they look like a number. */
const TEXT = new Set(['name', 'type', 'class', 'source', 'trans', 'value', 'points']);
const NUMERIC_TYPES = ['int', 'float', 'object'];

function numberIn(text: string): string | number {
  return text.trim() && !isNaN(+text) ? +text : text;
}

function attributesOf(element: Element | undefined): Data {
  const typed = ({ name, value }: Attr): [string, unknown] => {
    const key = name.toLowerCase();
    return [key, TEXT.has(key) ? value : numberIn(value)];
  };
  return Object.fromEntries([...(element?.attributes ?? [])].map(typed));
}

function childrenOf(element: Element | undefined, tag: string): Element[] {
  return [...(element?.children ?? [])].filter(({ localName }) => localName.toLowerCase() === tag);
}

function childOf(element: Element | undefined, tag: string): Element | undefined {
  return childrenOf(element, tag).at(0);
}

/** In XML every value is text, and only its `type` makes it anything else. */
function propertyOf(property: Element): Data {
  const { name, type = '', value = property.textContent } = attributesOf(property) as Partial<Record<string, string>>;
  const kind = folded(type);
  if (kind === 'class') return { name, type };
  if (kind === 'bool') return { name, type, value: /^(true|1)$/.test(folded(value)) };
  return { name, type, value: NUMERIC_TYPES.includes(kind) ? numberIn(value) : value };
}

/** A tileset, a tile or an object, with its image and its properties. */
function convert(element: Element): Data {
  const { source, trans } = attributesOf(childOf(element, 'image'));
  const properties = childrenOf(childOf(element, 'properties'), 'property').map(propertyOf);
  return { ...attributesOf(element), image: source, transparentcolor: trans, properties };
}

function pointsOf(line: Element | undefined): Data[] | undefined {
  const { points } = attributesOf(line) as Partial<Record<string, string>>;
  return points?.match(/\S+/g)?.map((pair) => {
    const [x, y] = pair.split(',').map(numberIn);
    return { x, y };
  });
}

function objectOf(object: Element): Data {
  const [polygon, polyline] = ['polygon', 'polyline'].map((tag) => pointsOf(childOf(object, tag)));
  const data = convert(object);
  return { ...data, polygon, polyline, visible: data.visible !== 0 };
}

/** A `.tsx` or `.tx` file as Tiled would have saved it in JSON. A map that is exported as JSON still names such files. */
export function readXml(text: string, kind: XmlKind): Data {
  // A few nested entities can stand for gigabytes, and Tiled writes none.
  if (/<!ENTITY[^<]*?&\w/.test(text.split(/\]\s*>/, 1)[0])) throw new Error('it declares nested XML entities');
  const page = new DOMParser().parseFromString(trustedHtml(text.trimStart()), 'text/xml');
  const root = page.documentElement;
  const fault = page.querySelector('parsererror');
  if (fault) throw new Error(`it is not valid XML${/ (on|at) line \d+/i.exec(fault.textContent)?.[0] ?? ''}`);
  if (root.localName.toLowerCase() !== kind) throw new Error(`it is not a Tiled ${kind}`);
  if (kind === 'template') {
    const object = childOf(root, 'object');
    return { tileset: attributesOf(childOf(root, 'tileset')), object: object && objectOf(object) };
  }
  const tileoffset = attributesOf(childOf(root, 'tileoffset'));
  return { ...convert(root), tileoffset, tiles: childrenOf(root, 'tile').map(convert) };
}
