import { kebabCase } from '../../core/attribute.js';
import { resolve } from '../../core/references.js';
import { didYouMean } from '../../core/suggest.js';
import { cos, sin } from '../../math/trig.js';
import { scaled, type Point } from '../../math/vector.js';
import type { Plane } from '../../scene/planes.js';
import type { TileMap } from '../tile-map.js';
import type { MapLayer } from '../tiled/layers.js';
import type { TiledMap } from '../tiled/map-file.js';
import type { MapObject } from '../tiled/map-objects.js';
import { folded } from '../tiled/names.js';
import { modelPoint } from './tile-model.js';

/** What an attribute's name cannot hold. */
const UNFIT = /[^\p{L}\p{M}\p{N}_-]+/gu;

const dashed = (name: string): string => name.replace(UNFIT, '-').replace(/-+/g, '-');
/** A property's name by its words, whatever their case: `MAX HP` and `maxHP` are `max-hp`. */
const byWords = (name: string): string => dashed(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, '-').toLowerCase());
/** Its name as a placeholder that is spelled the same asks for it: `{maxHP}` is `max-h-p`. */
const byLetters = (name: string): string =>
  dashed(kebabCase(name.replace(/^\p{Lu}+/u, (start) => start.toLowerCase())));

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
  for (const nameOf of [byWords, byLetters]) {
    for (const [name, value] of parameters) {
      try {
        copy.setAttribute(`data-${nameOf(name)}`, String(value));
      } catch {
        // Some browsers refuse a few letters, such as µ, in an attribute's name.
        element.member.report({
          attribute: 'src',
          value: element.src,
          text: `"${name}" cannot be a parameter's name.`,
        });
      }
    }
  }
  return copy;
}

/** The template for a class: the one with that id, or else the only one whose id is spelled alike. */
function templateFor(element: TileMap, name: string): HTMLTemplateElement | null {
  // With its tag, since what is stamped often has the template's name for an id.
  const withId = (id: string): HTMLTemplateElement | null =>
    resolve(element, `template#${CSS.escape(id)}`) as HTMLTemplateElement | null;
  const exact = withId(name);
  if (exact) return exact;
  const roots = [element.getRootNode() as ParentNode, element.ownerDocument];
  const ids = new Set(roots.flatMap((root) => [...root.querySelectorAll('template[id]')].map(({ id }) => id)));
  const alike = [...ids].filter((id) => folded(id) === folded(name));
  if (alike.length === 1) return withId(alike[0]);
  const cause = alike.length
    ? `could mean the template "${alike.join('" or "')}"`
    : `need a <template id="${name}">${didYouMean(name, ids)}`;
  const text = `its objects of class "${name}" ${cause}; leaving them out.`;
  element.member.report({ attribute: 'src', value: element.src, text });
  return null;
}

/** A `<prefab-copy>`, not yet on the page, for each object that has a class. A class with no template is one problem. */
export function copiesFor(element: TileMap, map: TiledMap, kind: Plane['kind']): Element[] {
  const templates = new Map<string, HTMLTemplateElement | null>();
  const wanted = map.layers.flatMap((layer) =>
    layer.objects.flatMap((object) => {
      const name = object.className || map.tileOf(object.tile)?.className;
      if (name && !templates.has(name)) templates.set(name, templateFor(element, name));
      const template = name && templates.get(name);
      return template ? { layer, object, template } : [];
    }),
  );
  const { elementLimit } = element.runtime.stage;
  const sizes = new Map([...templates.values()].map((each) => [each, each?.content.querySelectorAll('*').length]));
  if (wanted.reduce((sum, { template }) => sum + 1 + (sizes.get(template) ?? 0), 0) > elementLimit) {
    const text = `its objects would be more than ${elementLimit} elements; leaving them out.`;
    element.member.report({ attribute: 'src', value: element.src, text });
    return [];
  }
  return wanted.map(({ layer, object, template }) => {
    const copy = copyFor(element, map, kind, layer, object);
    copy.setAttribute('template', `template#${CSS.escape(template.id)}`);
    return copy;
  });
}
