import { sheetOf } from '../editing/make.js';
import { COLORS } from './viewport/debug-overlay.js';

const HOVERED = ['x', 'y', 'z', 'all'].map((name) => `.handles:has(.${name}:hover):not(:has(.held)) .${name}`).join();

export const inspectorStyles = sheetOf(/* css */ `
  :host { all: initial; }
  .viewport, .sketch, .handles { position: absolute; inset: 0; width: 100%; height: 100%; }
  .viewport { outline: none; touch-action: none; -webkit-user-select: none; user-select: none; }
  .viewport:focus-visible::after { content: ''; position: absolute; inset: 0; border: 2px solid ${COLORS.selection}; pointer-events: none; }
  .sketch, .handles { pointer-events: none; }
  .handle { color: white; cursor: grab; stroke-linecap: round; stroke-linejoin: round; fill: none; }
  .handle.x { color: #ff5257; }
  .handle.y { color: #6fdc4f; }
  .handle.z { color: #4a90ff; }
  ${HOVERED}, .handle.held { color: ${COLORS.selection}; }
  .handles:has(.held) .handle:not(.held) { opacity: 0.25; }
  .reach { stroke: transparent; stroke-width: 14; pointer-events: stroke; }
  .edge { stroke: ${COLORS.shade}; stroke-width: 5; pointer-events: stroke; }
  .line { stroke: currentColor; stroke-width: 3; }
  .tip { fill: currentColor; stroke: ${COLORS.shade}; stroke-width: 1.2; pointer-events: fill; }
  @media (pointer: coarse) { .reach { stroke-width: 26; } }

  .panel {
    --ground: #11151f;
    --ink: #e9eef7;
    --lit: ${COLORS.selection};
    position: fixed;
    z-index: 1;
    inset: 8px 8px auto auto;
    display: flex;
    flex-direction: column;
    box-sizing: border-box;
    width: min(330px, 100% - 16px);
    height: min(100% - 16px, 960px);
    margin: 0;
    padding: 2px 0 0;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 10px;
    outline: none;
    background: var(--panel);
    box-shadow: 0 6px 28px rgb(0 0 0 / 45%);
    color-scheme: dark;
  }
  @media (max-width: 600px) and (orientation: portrait) {
    .panel { inset: auto 8px 8px; width: auto; height: 62%; }
  }
  .panel.folded { height: auto; }
  .folded > :is(.tabs, .page) { display: none; }
  .title { padding: 4px 2px; cursor: move; touch-action: none; -webkit-user-select: none; user-select: none; }
  .tools { display: flex; gap: 1px; overflow: hidden; border-radius: 6px; }
  .tool .bar .tools button { flex: 1; border-radius: 0; }
  .tool .bar .camera:not([aria-disabled]) { border-color: var(--lit); color: var(--lit); }
  .options { gap: 14px; padding: 4px 10px 6px; }
  .options .word { gap: 5px; }
  .tool .colliders input { accent-color: ${COLORS.collider}; }
  .tool .zones input { accent-color: ${COLORS.zone}; }

  .tabs { display: flex; flex: none; padding: 0 6px; border-bottom: 1px solid var(--line); }
  .tabs button { height: 30px; padding: 0 10px; border: 0; background: none; color: var(--dim); font: inherit; cursor: pointer; }
  .tabs [aria-selected='true'] { box-shadow: inset 0 -2px var(--lit); color: inherit; }
  .count { margin-left: 6px; padding: 0 6px; border-radius: 8px; background: #b3303c; color: white; font-size: 12px; }
  .page, .scene, .details { display: flex; flex: 1; flex-direction: column; min-height: 0; }
  .scroller { flex: 1; min-height: 0; overflow: hidden auto; overscroll-behavior: contain; }

  .tool .search { flex: none; margin: 6px 8px; }
  .tree { position: relative; flex: 2 1 0; min-height: 48px; overflow: hidden auto; overscroll-behavior: contain; }
  .scene > .hint { padding: 4px 10px; }
  .row {
    display: flex;
    align-items: center;
    height: 24px;
    padding: 0 8px 0 calc(var(--level) * 12px - 10px);
    white-space: nowrap;
    cursor: default;
    -webkit-user-select: none;
    user-select: none;
  }
  .row:hover { background: var(--raised); }
  .row[aria-selected='true'] { background: color-mix(in srgb, var(--lit) 20%, var(--ground)); box-shadow: inset 3px 0 var(--lit); }
  .twist { display: grid; flex: none; place-items: center; width: 20px; height: 100%; }
  [aria-expanded] > .twist::before { content: ''; width: 6px; height: 8px; background: var(--dim); clip-path: polygon(0 0, 100% 50%, 0 100%); }
  [aria-expanded='true'] > .twist::before { rotate: 90deg; }
  .id { color: #9cc0ff; }
  .about { margin-left: 8px; overflow: hidden; color: var(--dim); font-size: 12px; text-overflow: ellipsis; }
  .about::after { content: ''; display: inline-block; width: 9px; height: 9px; border-radius: 2px; background: var(--swatch); }
  .about:not(:empty)::after { margin-left: 6px; }
  .stamped .tag { color: #c9b3ff; font-style: italic; }
  .idle .tag { color: var(--dim); text-decoration: line-through; }
  .faulty .tag { color: var(--bad); }
  .faulty::after { content: '⚠'; margin-left: auto; color: var(--bad); }

  .details { flex: 3 1 0; border-top: 1px solid var(--line); }
  .details:has(> .bar[hidden]) { flex: none; }
  .details:has(> .bar[hidden]) .scroller { flex: none; }
  .details > .bar { padding-left: 10px; }
  .details strong { overflow: hidden; color: var(--lit); white-space: nowrap; text-overflow: ellipsis; }

  .problems { margin: 0; padding: 0; list-style: none; }
  .problems button {
    width: 100%;
    padding: 8px 10px;
    border: 0;
    border-bottom: 1px solid var(--line);
    background: none;
    box-shadow: inset 3px 0 var(--bad);
    color: inherit;
    font: inherit;
    text-align: left;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  .problems button:hover { background: var(--raised); }
  .problems .past { box-shadow: none; color: var(--dim); }
  .past::before { content: 'Changed since: '; font-weight: 600; }

  .chart { display: block; width: calc(100% - 20px); margin: 10px; border-radius: 6px; background: var(--ground); }
  .counts { display: grid; grid-template-columns: auto 1fr; gap: 7px; margin: 10px; font-variant-numeric: tabular-nums; }
  .counts dt { color: var(--dim); }
  .counts dd { margin: 0; text-align: right; }
  .series::before { content: ''; display: inline-block; width: 9px; height: 9px; margin-right: 6px; background: var(--hue); }

  .transport { gap: 2px; border-top: 1px solid var(--line); }
  .tool .transport input { width: 0; height: 24px; margin: 0 4px; }
  .tool .bar.paused .pause { background: var(--lit); color: var(--ground); }
  .time { min-width: 50px; font-variant-numeric: tabular-nums; text-align: right; }
`);
