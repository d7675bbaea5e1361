import { didYouMean } from '../../../core/diagnostics/suggest.js';
import { hasParallax, type MapLayer } from '../tiled/layers.js';
import type { TiledMap } from '../tiled/map-file.js';
import { folded } from '../tiled/names.js';

/** The facts about a tile or an object that decide whether it is solid. */
export interface Candidate {
  /** The value of its `solid` or `collides` custom property. */
  readonly mark: boolean | undefined;
  /** Whether it is, or shows, a tile that has collision shapes. */
  readonly shaped: boolean;
  readonly isObject: boolean;
}

export type SolidRule = (layer: MapLayer, candidate: Candidate) => boolean;

/** Splits a list of layer names at commas, and also at spaces where no layer has the name with its spaces. */
function namesIn(text: string, known: readonly string[]): string[] {
  const isKnown = (name: string): boolean => known.some((other) => folded(other) === folded(name));
  const parts = isKnown(text) ? [text] : text.split(/\s*,\s*/);
  return parts.flatMap((part) => (isKnown(part) || !part.split(/\s+/).some(isKnown) ? part : part.split(/\s+/)));
}

/** A layer with parallax is not solid unless the layer itself is marked. */
function byMarks(unmarked: (candidate: Candidate) => boolean): SolidRule {
  return (layer, candidate) =>
    (layer.solid === true || !hasParallax(layer)) && (candidate.mark ?? layer.solid ?? unmarked(candidate));
}

/**
 * The rules to try in turn, until one finds something solid.
 * @param solid - The names of layers and groups, or true for what the map marks: all its tiles, if it marks none.
 * @param report - Called for each name that no layer has.
 */
export function solidRules(map: TiledMap, solid: string | boolean, report: (text: string) => void): SolidRule[] {
  if (solid === false) return [];
  if (solid === true) return [byMarks(({ shaped }) => shaped), byMarks(({ isObject }) => !isObject)];
  const known = [...new Set(map.layers.filter(({ picture }) => !picture).flatMap(({ names }) => names))];
  const wanted = new Set<string>();
  for (const name of namesIn(solid, known).filter(Boolean)) {
    const same = known.filter((other) => folded(other) === folded(name));
    for (const other of same) wanted.add(other);
    const hint = didYouMean(name, known) || `, only ${known.map((other) => `"${other}"`).join(', ') || 'others'}`;
    if (!same.length) report(`the map has no tile or object layer named "${name}"${hint}; ignoring it.`);
  }
  return [({ names }, { mark }) => mark !== false && names.some((name) => wanted.has(name))];
}
