import { css } from 'lit';

export const viewStyles = css`
  :host {
    position: absolute;
    inset: 0;
    --tool-background: var(--graph-background, #11151f);
    --tool-accent: var(--graph-accent, #ffd25e);
    --faint: color-mix(in srgb, currentColor 72%, var(--tool-background));
  }
  .frame {
    position: absolute;
    inset: 0;
    overflow: clip;
    background: radial-gradient(color-mix(in srgb, currentColor 11%, transparent) 1px, transparent 1.3px) 0 0 / 20px
      20px;
    font:
      13px/1.25 system-ui,
      sans-serif;
    text-align: left;
    text-shadow: none;
    direction: ltr;
    cursor: grab;
    touch-action: none;
    -webkit-user-select: none;
    user-select: none;
    outline-offset: -2px;
  }
  .frame:active {
    cursor: grabbing;
  }
  .sheet {
    position: absolute;
    transform-origin: 0 0;
  }
  svg,
  ol,
  .card {
    position: absolute;
    top: 0;
    left: 0;
  }
  svg {
    overflow: visible;
  }
  ol {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  path {
    fill: none;
    stroke: var(--hue);
    stroke-width: 1.8;
  }
  polygon {
    fill: var(--hue);
  }
  .signal path {
    stroke-dasharray: 6 4;
    stroke-width: 1.5;
  }
  .variable path {
    stroke-dasharray: 0.1 5;
    stroke-width: 2.4;
    stroke-linecap: round;
  }
  text {
    fill: currentColor;
    stroke: var(--tool-background);
    stroke-width: 6;
    stroke-linejoin: round;
    paint-order: stroke;
    font-size: 11px;
    text-anchor: middle;
    dominant-baseline: central;
  }

  .note,
  .controls {
    position: absolute;
    bottom: 8px;
    margin: 0;
    font:
      13px system-ui,
      sans-serif;
  }
  .note {
    left: 12px;
    max-width: calc(100% - 150px);
    background: var(--tool-background);
  }
  .controls {
    right: 8px;
    display: flex;
    gap: 4px;
  }
  button {
    min-width: 32px;
    height: 32px;
    border: 1px solid color-mix(in srgb, currentColor 25%, var(--tool-background));
    border-radius: 8px;
    background: color-mix(in srgb, currentColor 9%, var(--tool-background));
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  @media (prefers-reduced-motion: no-preference) {
    .animated {
      transition: transform 0.5s;
    }
  }
`;

export const cardStyles = css`
  .card {
    box-sizing: border-box;
    width: max-content;
    min-width: 72px;
    max-width: 150px;
    padding: 5px 9px 6px;
    border: 1px solid color-mix(in srgb, var(--hue) 60%, var(--tool-background));
    border-radius: 8px;
    background: color-mix(in srgb, var(--hue) 13%, var(--tool-background));
    box-shadow: 0 2px 8px rgb(0 0 0 / 30%);
  }
  .head {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 10px;
  }
  .title,
  [part='value'] {
    overflow: hidden;
    white-space: nowrap;
    text-overflow: ellipsis;
  }
  .title {
    color: color-mix(in srgb, var(--hue) 75%, currentColor);
    font-weight: 700;
  }
  .detail {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 4;
    overflow: hidden;
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  .card.activator,
  .card.object,
  .card.missing {
    border-style: dashed;
    background: var(--tool-background);
  }
  .card.join,
  .card.variable {
    min-width: 0;
    padding: 4px 12px;
    border-radius: 14px;
  }
  .card[data-problem] .title::before {
    content: '⚠ ';
  }

  /* These have fixed widths, so that a new value never changes the layout. */
  [part='value'] {
    flex: none;
    width: 60px;
    font-weight: 700;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  [part='gate'] {
    flex: none;
    width: 34px;
    border-radius: 8px;
    background: #a8323e;
    color: white;
    font-size: 11px;
    font-weight: 700;
    line-height: 16px;
    text-align: center;
  }
  .on[part='gate'] {
    background: #5fd68b;
    color: #08210f;
  }

  .idle {
    --hue: #7d879b;
    color: var(--faint);
  }
  .card.within,
  .card.ran,
  .card.running {
    border-color: var(--tool-accent);
  }
  .card.ran {
    box-shadow: 0 0 12px color-mix(in srgb, var(--tool-accent) 60%, transparent);
  }
  .card.running {
    background: color-mix(in srgb, var(--tool-accent) 26%, var(--tool-background));
    box-shadow:
      0 0 0 2px var(--tool-accent),
      0 0 22px color-mix(in srgb, var(--tool-accent) 65%, transparent);
  }
  .running .title {
    color: inherit;
  }

  @media (prefers-reduced-motion: no-preference) {
    .card:not(.ran, .running) {
      transition:
        box-shadow 0.5s,
        border-color 0.5s;
    }
  }
  @media (forced-colors: active) {
    .card.running {
      outline: 3px solid Highlight;
    }
  }
`;

/** The marks that the editor puts on cards. */
export const editingStyles = css`
  [role='listbox']:focus-visible,
  [role='listbox'] ~ .controls :focus-visible {
    outline: 2px solid var(--tool-accent);
  }
  .card[aria-selected] {
    cursor: pointer;
  }
  .card[aria-selected='true'] {
    outline: 2px solid var(--graph-color, #e9eef7);
    outline-offset: 2px;
  }
  .card[data-paused] {
    background: color-mix(in srgb, white 25%, var(--tool-background));
    box-shadow:
      0 0 0 2px white,
      0 0 20px white;
  }
  .card[data-paused] .title {
    color: inherit;
  }
  .card[data-breakpoint]::before,
  .card[aria-selected]:is(.activator, .object)::after,
  .card[data-drop]::after {
    content: '';
    position: absolute;
    box-sizing: border-box;
  }
  .card[data-breakpoint]::before {
    inset: -7px auto auto -7px;
    width: 15px;
    height: 15px;
    border: 2px solid var(--tool-background);
    border-radius: 50%;
    background: #ff5257;
  }
  .card[aria-selected]:is(.activator, .object):not([data-drop])::after {
    inset: auto auto -6px calc(50% - 5px);
    width: 10px;
    height: 10px;
    border-radius: 50%;
    background: var(--hue);
  }
  .horizontal .card[aria-selected]:is(.activator, .object):not([data-drop])::after {
    inset: calc(50% - 5px) -6px auto auto;
  }
  .card[aria-selected]:is(.activator, .object) {
    cursor: crosshair;
  }
  .card[data-drop]::after {
    inset: -4px;
    border: 3px solid var(--tool-accent);
    border-radius: 11px;
  }
  .card[data-drop='before']::after {
    inset: -11px -6px auto;
  }
  .card[data-drop='after']::after {
    inset: auto -6px -11px;
  }
  .horizontal .card[data-drop='before']::after {
    inset: -6px auto -6px -11px;
  }
  .horizontal .card[data-drop='after']::after {
    inset: -6px -11px -6px auto;
  }

  @media (forced-colors: active) {
    .card[aria-selected='true'] {
      outline-color: Highlight;
    }
  }
`;
