import { css, html, nothing, unsafeCSS, type TemplateResult } from 'lit';
import { cornersOf } from '../../../math/bounds.js';
import { COLORS } from '../colors.js';
import type { PaletteItem } from '../building/palette-items.js';
import type { ClientPoint } from '../building/surfaces.js';
import type { InspectorStore } from '../store.js';
import { boxLines } from './outlines.js';

export const footprintStyles = css`
  .footprint {
    fill: none;
    stroke: ${unsafeCSS(COLORS.selection)};
    stroke-width: 2;
    filter: drop-shadow(0 0 1px ${unsafeCSS(COLORS.shade)});
  }
`;

/** A box that shows where an item will stand if it is placed at the pointer. */
export function renderFootprint(
  store: InspectorStore,
  item: PaletteItem,
  at: ClientPoint,
): TemplateResult | typeof nothing {
  const { projector, placing } = store;
  if (!placing.needsSurface(item)) return nothing;
  const ends = boxLines(cornersOf(placing.boundsAt(item, at)));
  const segments = ends.map((end, i) => {
    const line = i % 2 ? projector.lineOf(ends[i - 1], end) : null;
    return line ? `M${line[0].x} ${line[0].y}L${line[1].x} ${line[1].y}` : '';
  });
  return html`<svg class="gizmo" aria-hidden="true"><path class="footprint" d=${segments.join('')}></path></svg>`;
}
