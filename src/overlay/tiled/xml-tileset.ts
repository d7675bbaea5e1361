/** Attributes that are text even when they look like a number. */
const TEXT = new Set(['name', 'type', 'class', 'source', 'trans']);

function attributesOf(element: Element | undefined): Record<string, unknown> {
  const typed = ({ name, value }: Attr): [string, unknown] => [name, TEXT.has(name) || isNaN(+value) ? value : +value];
  return Object.fromEntries([...(element?.attributes ?? [])].map(typed));
}

function childrenOf(element: Element | undefined, tag: string): Element[] {
  return [...(element?.children ?? [])].filter(({ localName }) => localName === tag);
}

/** A tileset or a tile, with its image and its properties. */
function convert(element: Element): Record<string, unknown> {
  const { source, trans, width, height } = attributesOf(childrenOf(element, 'image').at(0));
  const properties = childrenOf(childrenOf(element, 'properties').at(0), 'property').map((property) => {
    const { name, type, value = property.textContent } = attributesOf(property);
    return { name, type, value: type === 'bool' ? value === 'true' : value };
  });
  const image = { image: source, transparentcolor: trans, imagewidth: width, imageheight: height };
  return { ...attributesOf(element), ...image, properties };
}

/** A `.tsx` file as Tiled would have saved it in JSON. A map that is exported as JSON still names such files. */
export function readXmlTileset(text: string): unknown {
  const page = new DOMParser().parseFromString(text.trimStart(), 'text/xml');
  const root = page.documentElement;
  if (root.localName !== 'tileset' || page.querySelector('parsererror')) throw new Error('it is not a Tiled tileset');
  const tileoffset = attributesOf(childrenOf(root, 'tileoffset').at(0));
  return { ...convert(root), tileoffset, tiles: childrenOf(root, 'tile').map(convert) };
}
