import { trustedHtml } from '../../../core/elements/trusted-types.js';
import type { Budget } from './budget.js';
import { folded } from './names.js';

export type XmlKind = 'map' | 'tileset' | 'template';
type Data = Record<string, unknown>;

/** Attributes that are text even when they look like a number. */
const TEXT = /^(name|type|class|source|template|trans|value|points|\w+color)$/;
const FLAGS = /^(visible|infinite|repeat[xy])$/;
const NUMERIC_TYPES = ['int', 'float', 'object'];
/** The children of a map or a group that are not layers. */
const NOT_LAYERS = ['properties', 'tileset', 'editorsettings'];

function numberIn(text: string): string | number {
  return text.trim() && !isNaN(+text) ? +text : text;
}

function isTrue(text: string): boolean {
  return /^(true|1)$/.test(folded(text));
}

function tagOf({ localName }: Element): string {
  return localName.toLowerCase();
}

function attributesOf(element: Element | undefined): Data {
  const typed = ({ name, value }: Attr): [string, unknown] => {
    const key = name.toLowerCase();
    return [key, TEXT.test(key) ? value : FLAGS.test(key) ? isTrue(value) : numberIn(value)];
  };
  return Object.fromEntries([...(element?.attributes ?? [])].map(typed));
}

function childrenOf(element: Element | undefined, tag?: string): Element[] {
  const children: Element[] = [];
  for (let child = element?.firstElementChild; child; child = child.nextElementSibling)
    if (!tag || tagOf(child) === tag) children.push(child);
  return children;
}

function childOf(element: Element | undefined, tag: string): Element | undefined {
  return childrenOf(element, tag).at(0);
}

function propertiesIn(owner: Element): Data[] {
  return childrenOf(childOf(owner, 'properties'), 'property').map(propertyOf);
}

/** In XML every value is text, and only its `type` makes it anything else. */
function propertyOf(property: Element): Data {
  const { name, type = '', value: written } = attributesOf(property) as Partial<Record<string, string>>;
  const kind = folded(type);
  if (kind === 'list') return { name, type, value: childrenOf(property, 'item').map(propertyOf) };
  if (kind === 'class') return { name, type, value: Object.fromEntries(propertiesIn(property).map(memberOf)) };
  const text = written ?? property.textContent;
  return { name, type, value: kind === 'bool' ? isTrue(text) : NUMERIC_TYPES.includes(kind) ? numberIn(text) : text };
}

/** JSON saves the members of a class by name, without their types. */
function memberOf({ name, value }: Data): [string, unknown] {
  return [String(name), value];
}

/** What all elements share: attributes, properties, and perhaps an image, which may be embedded. */
function convert(element: Element): Data {
  const image = childOf(element, 'image');
  const { source, format, trans, width, height } = attributesOf(image);
  const embedded = childOf(image, 'data')?.textContent.replace(/\s/g, '');
  return {
    ...attributesOf(element),
    properties: propertiesIn(element),
    image: source ?? (embedded && `data:image/${String(format)};base64,${embedded}`),
    imagewidth: width,
    imageheight: height,
    transparentcolor: trans,
  };
}

function pointsOf(line: Element | undefined): Data[] | undefined {
  const { points } = attributesOf(line) as Partial<Record<string, string>>;
  return points?.match(/\S+/g)?.map((pair) => {
    const [x, y] = pair.split(',').map(numberIn);
    return { x, y };
  });
}

function objectOf(object: Element): Data {
  const data: Data = { x: 0, y: 0, ...convert(object) };
  for (const child of childrenOf(object)) {
    const tag = tagOf(child);
    if (tag === 'polygon' || tag === 'polyline') data[tag] = pointsOf(child);
    else if (tag === 'text') data.text = { text: child.textContent };
    else if (tag === 'ellipse' || tag === 'capsule' || tag === 'point') data[tag] = true;
  }
  return data;
}

/** The tile numbers in a `<data>` or a `<chunk>`. Base64 stays text, as in JSON. */
function tilesIn(holder: Element, encoding: string): unknown {
  if (!encoding) return childrenOf(holder, 'tile').map((tile) => numberIn(tile.getAttribute('gid') ?? '0'));
  return encoding === 'csv' ? (holder.textContent.match(/[^\s,]+/g) ?? []).map(numberIn) : holder.textContent;
}

function tileLayerOf(layer: Element): Data {
  const data = childOf(layer, 'data');
  const { encoding = '', compression } = attributesOf(data);
  const tilesOf = (holder: Element): unknown => tilesIn(holder, folded(String(encoding)));
  const chunks = childrenOf(data, 'chunk').map((chunk) => ({ ...attributesOf(chunk), data: tilesOf(chunk) }));
  const isChunked = chunks.length > 0 || isTrue(layer.ownerDocument.documentElement.getAttribute('infinite') ?? '');
  return {
    ...convert(layer),
    type: 'tilelayer',
    compression,
    ...(isChunked ? { chunks } : { data: data && tilesOf(data) }),
  };
}

function layerOf(layer: Element): Data {
  const type = tagOf(layer);
  if (type === 'layer') return tileLayerOf(layer);
  return {
    ...convert(layer),
    type,
    objects: childrenOf(layer, 'object').map(objectOf),
    // Converted lazily, so that the reader's limit on depth applies here too.
    get layers() {
      return layersIn(layer);
    },
  };
}

function layersIn(parent: Element): Data[] {
  return childrenOf(parent)
    .filter((child) => !NOT_LAYERS.includes(tagOf(child)))
    .map(layerOf);
}

function tileOf(tile: Element): Data {
  const shapes = childOf(tile, 'objectgroup');
  const animation = childrenOf(childOf(tile, 'animation'), 'frame').map(attributesOf);
  return { ...convert(tile), animation, objectgroup: shapes && layerOf(shapes) };
}

function tilesetOf(set: Element): Data {
  const [tileoffset, grid] = ['tileoffset', 'grid'].map((tag) => attributesOf(childOf(set, tag)));
  return { ...convert(set), tileoffset, grid, tiles: childrenOf(set, 'tile').map(tileOf) };
}

function parse(text: string, budget: Budget): Element {
  // A few nested entities can expand to gigabytes, and Tiled writes none.
  if (/<!ENTITY[^<]*?&\w/.test(text.split(/\]\s*>/, 1)[0])) throw new Error('it declares nested XML entities');
  for (let at = text.indexOf('<'); at >= 0; at = text.indexOf('<', at + 1)) budget.spend('XML tags');
  const page = new DOMParser().parseFromString(trustedHtml(text.trimStart()), 'text/xml');
  const fault = page.querySelector('parsererror');
  if (fault) throw new Error(`it is not valid XML${/ (on|at) line \d+/i.exec(fault.textContent)?.[0] ?? ''}`);
  return page.documentElement;
}

/** Converts a `.tmx`, `.tsx` or `.tx` file to the data that Tiled would have saved as JSON. */
export function readXml(text: string, kind: XmlKind, budget: Budget): Data {
  const root = parse(text, budget);
  if (tagOf(root) !== kind)
    throw new Error(tagOf(root) === 'tileset' ? `it is a tileset, not a ${kind}` : `it is not a Tiled ${kind}`);
  if (kind === 'tileset') return tilesetOf(root);
  const tilesets = childrenOf(root, 'tileset').map(tilesetOf);
  if (kind === 'map') return { ...convert(root), tilesets, layers: layersIn(root) };
  const object = childOf(root, 'object');
  return { tileset: tilesets.at(0), object: object && objectOf(object) };
}
