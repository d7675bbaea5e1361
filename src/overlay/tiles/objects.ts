import { kebabCase } from '../../core/attribute.js';
import { resolve } from '../../core/references.js';
import { didYouMean } from '../../core/suggest.js';
import { cos, sin } from '../../math/trig.js';
import { scaled, type Point } from '../../math/vector.js';
import type { Plane } from '../../scene/planes.js';
import type { TileMap } from '../tile-map.js';
import type { MapLayer, MapObject } from '../tiled/layers.js';
import type { TiledMap } from '../tiled/map-file.js';
import { modelPoint } from './tile-model.js';

/** What an attribute's name cannot hold. */
const UNFIT = /[^\p{L}\p{N}_-]+/gu;

/** A point of an object, given in its own pixels, in the map's. */
function placeOn({ offset }: MapLayer, { x, y, rotation }: MapObject, point: Point): Point {
  const [across, down] = [cos(rotation), sin(rotation)];
  return { x: offset.x + x + point.x * across - point.y * down, y: offset.y + y + point.x * down + point.y * across };
}

function copyFor(element: TileMap, map: TiledMap, kind: Plane['kind'], layer: MapLayer, object: MapObject): Element {
  const tile = map.tileOf(object.tile);
  const { width, height, rotation } = object;
  const { x: cellWidth, y: cellHeight } = map.tileSize;
  const metres = (pixels: number): number => (pixels / cellWidth) * element.tileSize;
  const anchor = tile?.anchor ?? { x: 0, y: 0 };
  const middle = placeOn(layer, object, { x: (0.5 - anchor.x) * width, y: (0.5 - anchor.y) * height });
  const cell = modelPoint({ kind, cell: map.tileSize }, middle.x / cellWidth, middle.y / cellHeight, 0);
  const { x, y, z } = scaled(cell, element.tileSize);
  const points = object.points.map((point) => placeOn(layer, object, point));
  const parameters = [
    ...Object.entries({ id: object.id, name: object.name, width: metres(width), height: metres(height) }),
    ...(points.length ? [['points', points.map((point) => `${metres(point.x)} ${metres(point.y)}`).join('; ')]] : []),
    ...(tile?.properties ?? []),
    ...object.properties,
  ];
  const copy = element.ownerDocument.createElement('prefab-copy');
  copy.setAttribute('position', `${x} ${y} ${z}`);
  if (rotation) copy.setAttribute('rotation', kind === 'ground' ? `0 ${-rotation} 0` : `0 0 ${-rotation}`);
  for (const [name, value] of parameters) {
    const plain = kebabCase(name.replace(/^\p{Lu}+/u, (start) => start.toLowerCase()));
    copy.setAttribute(`data-${plain.replace(UNFIT, '-').replace(/-+/g, '-')}`, String(value));
  }
  return copy;
}

/** A `<prefab-copy>`, not yet on the page, for each object that has a class. A class with no template is one problem. */
export function copiesFor(element: TileMap, map: TiledMap, kind: Plane['kind']): Element[] {
  const references = new Map<string, string | null>();
  const referenceTo = (name: string): string | null => {
    // With its tag, since what is stamped often has the template's name for an id.
    const reference = `template#${CSS.escape(name)}`;
    if (resolve(element, reference)) return reference;
    const ids = [...(element.getRootNode() as ParentNode).querySelectorAll('template[id]')].map(({ id }) => id);
    const text = `its objects of class "${name}" need a <template id="${name}">${didYouMean(name, ids)}; leaving them out.`;
    element.member.report({ attribute: 'src', value: element.src, text });
    return null;
  };
  return map.layers.flatMap((layer) =>
    layer.objects.flatMap((object) => {
      const name = object.className || map.tileOf(object.tile)?.className;
      if (!name) return [];
      if (!references.has(name)) references.set(name, referenceTo(name));
      const reference = references.get(name);
      if (!reference) return [];
      const copy = copyFor(element, map, kind, layer, object);
      copy.setAttribute('template', reference);
      return copy;
    }),
  );
}
