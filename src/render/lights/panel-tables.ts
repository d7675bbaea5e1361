import type { DataTexture } from 'three';
import { RectAreaLightTexturesLib } from 'three/addons/lights/RectAreaLightTexturesLib.js';

let tables: Uint16Array | null = null;

/** three's two tables of linearly transformed cosines, 64 × 64 half-float texels each, one after the other. */
export function panelTables(): Uint16Array {
  if (tables) return tables;
  // `init` writes to the class that it is called on, and the page's own three may use the original.
  class Own extends RectAreaLightTexturesLib {
    declare static LTC_HALF_1: DataTexture;
    declare static LTC_HALF_2: DataTexture;
  }
  Own.init();
  const halves = [Own.LTC_HALF_1, Own.LTC_HALF_2].map((table) => table.image.data as Uint16Array);
  return (tables = Uint16Array.from([...halves[0], ...halves[1]]));
}
