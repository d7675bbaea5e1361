import { kebabCase } from '../../core/attributes/attribute.js';
import { didYouMean } from '../../core/diagnostics/suggest.js';
import { resolve } from '../../core/elements/references.js';
import { scaled, type Point } from '../../math/vector.js';
import type { Plane } from '../../scene/transform/planes.js';
import { modelPoint } from './drawing/relief.js';
import { placeAsObject, placeShape, sizeOf } from './placement.js';
import type { TileMap } from './tile-map.js';
import type { MapLayer } from './tiled/layers.js';
import type { TiledMap } from './tiled/map-file.js';
import type { MapObject } from './tiled/map-objects.js';
import { folded } from './tiled/names.js';
import { FLIP } from './tiled/tilesets.js';

/** Characters that are not allowed in an attribute's name. */
const UNFIT = /[^\p{L}\p{M}\p{N}_-]+/gu;

const dashed = (name: string): string => name.replace(UNFIT, '-').replace(/-+/g, '-');
/** A property's name in kebab case, split by words: `MAX HP` and `maxHP` become `max-hp`. */
const byWords = (name: string): string => dashed(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, '-').toLowerCase());
/** A property's name as a placeholder with the same spelling looks it up: `{maxHP}` reads `max-h-p`. */
const byLetters = (name: string): string =>
  dashed(kebabCase(name.replace(/^\p{Lu}+/u, (start) => start.toLowerCase())));

function copyFor(element: TileMap, map: TiledMap, kind: Plane['kind'], layer: MapLayer, object: MapObject): Element {
  const tile = map.tileOf(object.tile);
  const [{ x: width, y: height }, { rotation }] = [sizeOf(object, tile), object];
  const { x: cellWidth, y: cellHeight } = map.tileSize;
  const metres = (pixels: number): number => (pixels / cellWidth) * element.tileSize;
  const inMap = ({ x, y }: Point): Point => ({ x: layer.offset.x + x, y: layer.offset.y + y });
  const middle = inMap(
    tile
      ? placeAsObject(tile, object)({ x: tile.size.x / 2, y: tile.size.y / 2 })
      : placeShape(object)({ x: width / 2, y: height / 2 }),
  );
  const cell = modelPoint({ kind, cell: map.tileSize }, middle.x / cellWidth, middle.y / cellHeight, 0);
  const { x, y, z } = scaled(cell, element.tileSize);
  const points = object.points.map(placeShape(object)).map(inMap);
  const opacity = object.opacity * layer.opacity;
  const parameters = [
    ...Object.entries({ id: object.id, name: object.name, width: metres(width), height: metres(height) }),
    ...Object.entries({
      ...(points.length > 0 && { points: points.map((point) => `${metres(point.x)} ${metres(point.y)}`).join('; ') }),
      ...(object.kind === 'text' && { text: object.text }),
      ...(opacity < 1 && { opacity }),
    }),
    ...(tile?.properties ?? []),
    ...object.properties,
  ];
  const copy = element.ownerDocument.createElement('prefab-copy');
  copy.setAttribute('position', `${x} ${y} ${z}`);
  if (rotation) copy.setAttribute('rotation', kind === 'ground' ? `0 ${-rotation} 0` : `0 0 ${-rotation}`);
  const [across, down] = [FLIP.across, FLIP.down].map((flip) => (object.tile & flip ? -1 : 1));
  if (across < 0 || down < 0)
    copy.setAttribute('scale', kind === 'ground' ? `${across} 1 ${down}` : `${across} ${down} 1`);
  for (const nameOf of [byWords, byLetters]) {
    for (const [name, value] of parameters) {
      try {
        copy.setAttribute(`data-${nameOf(name)}`, String(value));
      } catch {
        // Some browsers refuse a few letters, such as µ, in an attribute's name.
        element.elementRecord.report({
          attribute: 'src',
          value: element.src,
          text: `"${name}" cannot be a parameter's name.`,
        });
      }
    }
  }
  return copy;
}

/** Finds the templates that the classes of a map's objects name. */
export class ClassTemplates {
  readonly #element: TileMap;
  readonly #known = new Map<string, readonly HTMLTemplateElement[]>();

  constructor(element: TileMap) {
    this.#element = element;
  }

  /** The template with this id, or else all whose ids differ from it only in case, spacing or Unicode form. */
  matching(name: string): readonly HTMLTemplateElement[] {
    // Match the tag too, since an instance often has the same id as its template.
    const withId = (id: string): HTMLTemplateElement[] =>
      [resolve(this.#element, `template#${CSS.escape(id)}`) as HTMLTemplateElement | null].filter((found) => !!found);
    let found = this.#known.get(name) ?? withId(name);
    if (!found.length && !this.#known.has(name))
      found = this.#ids.filter((id) => folded(id) === folded(name)).flatMap(withId);
    this.#known.set(name, found);
    return found;
  }

  /** The template for a class. Reports a problem if there is none, or more than one. */
  required(name: string): HTMLTemplateElement | null {
    const alike = this.matching(name);
    if (alike.length === 1) return alike[0];
    const cause = alike.length
      ? `could mean the template "${alike.map(({ id }) => id).join('" or "')}"`
      : `need a <template id="${name}">${didYouMean(name, this.#ids)}`;
    const text = `its objects of class "${name}" ${cause}; leaving them out.`;
    this.#element.elementRecord.report({ attribute: 'src', value: this.#element.src, text });
    return null;
  }

  get #ids(): string[] {
    const roots = [this.#element.getRootNode() as ParentNode, this.#element.ownerDocument];
    return [...new Set(roots.flatMap((root) => [...root.querySelectorAll('template[id]')].map(({ id }) => id)))];
  }
}

/** Creates a detached `<prefab-copy>` for each object that has a class and is not part of the map's collider. */
export function copiesFor(element: TileMap, map: TiledMap, kind: Plane['kind']): Element[] {
  const [finder, templates] = [new ClassTemplates(element), new Map<string, HTMLTemplateElement | null>()];
  const wanted = map.layers.flatMap((layer) =>
    layer.objects.flatMap((object) => {
      const name = object.className;
      if (!name || element.level.isSolid(object)) return [];
      if (!templates.has(name)) templates.set(name, finder.required(name));
      const template = templates.get(name);
      return template ? { layer, object, template } : [];
    }),
  );
  const { elementLimit } = element.runtime.stage;
  const sizes = new Map([...templates.values()].map((each) => [each, each?.content.querySelectorAll('*').length]));
  if (wanted.reduce((sum, { template }) => sum + 1 + (sizes.get(template) ?? 0), 0) > elementLimit) {
    const text = `its objects would be more than ${elementLimit} elements; leaving them out.`;
    element.elementRecord.report({ attribute: 'src', value: element.src, text });
    return [];
  }
  return wanted.map(({ layer, object, template }) => {
    const copy = copyFor(element, map, kind, layer, object);
    copy.setAttribute('template', `template#${CSS.escape(template.id)}`);
    return copy;
  });
}
