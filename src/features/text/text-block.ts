import { pose } from '../../math/pose.js';
import type { Atlas } from './atlas.js';
import { contentOf, fontOf, type Font } from './content.js';
import { layOut, type Run } from './layout.js';
import type { MeshText } from './mesh-text.js';

/** The pixels to the em at which text is stored: normally, and while it is large on screen. */
export const DETAIL = { normal: 48, fine: 192 };

/** One `<mesh-text>`, laid out. */
export class TextBlock {
  readonly element: MeshText;
  /** As last drawn. */
  readonly pose = pose();
  /** For each tile: its box in ems, and then its place in the atlas. */
  quads: number[][] = [];
  /** The pixels to the em that `quads` are for, or 0 if they are out of date. */
  detail = 0;
  /** Ems from its origin to its farthest letter. */
  reach = 0;
  /** Metres in front of the camera. */
  depth = 0;
  /** CSS pixels to the em, on screen. */
  shownSize = 0;
  #text = '';
  #font: Font | null = null;
  #fontAttribute: string | null = null;
  #runs: readonly Run[] = [];
  #layoutKey = '';

  constructor(element: MeshText) {
    this.element = element;
  }

  get length(): number {
    return this.#text.length;
  }

  /** Reads its text again, and lays it out if that or an attribute requires it. */
  read(atlas: Atlas): void {
    const { element } = this;
    const { align, lineHeight } = element;
    const text = contentOf(element);
    const maxWidth = element.maxWidth / element.size;
    const key = [align, lineHeight, maxWidth].join();
    if (element.font !== this.#fontAttribute) this.forgetFont();
    if (this.#font && text === this.#text && key === this.#layoutKey) return;
    const font = (this.#font ??= fontOf(element));
    this.#fontAttribute = element.font;
    this.#text = text;
    this.#layoutKey = key;
    this.#runs = layOut(text, { align, lineHeight, maxWidth, widthOf: (run) => atlas.widthOf(run, font) });
    this.reach = this.#runs.reduce(
      (reach, { text, x, y }) => Math.max(reach, Math.hypot(Math.max(-x, x + atlas.widthOf(text, font)), y) + 1),
      0,
    );
    this.detail = 0;
    // Screen readers get it as a picture of text.
    Object.assign(element.elementRecord.internals, { role: text ? 'img' : null, ariaLabel: text });
  }

  forgetFont(): void {
    this.#font = null;
  }

  /** Finds or makes its tiles. Returns false if the atlas has no room for some. */
  place(atlas: Atlas, detail: number): boolean {
    if (detail === this.detail || !this.#font) return true;
    this.quads = [];
    this.detail = 0;
    for (const run of this.#runs) {
      const tiles = atlas.tilesOf(run, this.#font, detail);
      if (!tiles) return false;
      const { x, y } = run;
      for (const { box, source } of tiles) this.quads.push([x + box[0], y + box[1], x + box[2], y + box[3], ...source]);
    }
    this.detail = detail;
    return true;
  }
}
