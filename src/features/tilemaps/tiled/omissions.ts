import { hasParallax, isShown, type MapLayer } from './layers.js';
import type { MapLoad } from './reading.js';
import { withoutFlips, type TileFinder } from './tilesets.js';

/** Warns of objects that Tiled shows differently from the kit, once per kind for each layer. */
export function noteOmissions(layers: readonly MapLayer[], tileOf: TileFinder, loading: MapLoad): void {
  for (const layer of layers) {
    const { objects, names } = layer;
    const where = `in layer "${names[0]}"`;
    const text = objects.find(({ kind, visible, className }) => kind === 'text' && visible && !className);
    if (text && isShown(layer))
      loading.note(`text is not drawn, such as ${text.where} ${where}; give it a class whose template shows {text}`);
    const instantiated = objects.find(({ className }) => className);
    if (instantiated && hasParallax(layer))
      loading.note(`objects with a class do not scroll with parallax, such as ${instantiated.where} ${where}`);
    const stray = objects.find(({ tile }) => withoutFlips(tile) && !tileOf(tile));
    if (stray)
      loading.note(`${stray.where} ${where} has tile ${withoutFlips(stray.tile)}, which is in none of its tilesets`);
  }
}
