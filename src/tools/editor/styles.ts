import { sheetOf } from '../editing/make.js';

export const editorStyles = sheetOf(/* css */ `
  :host { height: 36em; }
  .room { position: absolute; inset: 0; container-type: size; }
  .editor {
    --ink: var(--graph-color, #e9eef7);
    position: absolute;
    inset: 0;
    display: grid;
    grid-template: 'bar bar' auto 'palette palette' auto 'drawing pane' minmax(0, 1fr) 'status status' auto / minmax(0, 1fr) 300px;
    outline: none;
    background: var(--panel);
    color-scheme: dark;
  }
  .editor > .bar { grid-area: bar; }
  .editor > .status { grid-area: status; }
  .tool .bar button.lit { background: var(--lit); color: var(--ground); }
  .drawing { position: relative; grid-area: drawing; background: var(--ground); }
  .pane { display: flex; flex-direction: column; grid-area: pane; min-height: 0; border-left: 1px solid var(--line); }
  .pane .bar { gap: 0; padding-left: 10px; }
  .pane strong { overflow: hidden; color: var(--lit); white-space: nowrap; text-overflow: ellipsis; }
  .scroller { flex: 1; min-height: 0; overflow: hidden auto; }
  .tool .hint p { margin-bottom: 8px; }
  .tool .bar .breakpoint[aria-pressed='true'] { background: none; color: #ff5257; }
  .tool .breakpoint[aria-pressed='true'] .icon path { fill: currentColor; }
  @container (max-width: 720px) {
    .editor { grid-template: 'bar' auto 'palette' auto 'drawing' minmax(0, 1fr) 'pane' min(28%, 210px) 'status' auto / minmax(0, 1fr); }
    .pane { border-top: 1px solid var(--line); border-left: 0; }
  }

  .palette { display: flex; flex-wrap: wrap; gap: 4px; grid-area: palette; padding: 2px 8px 8px; border-bottom: 1px solid var(--line); }
  .tool .palette button {
    border-color: color-mix(in srgb, var(--hue) 50%, var(--ground));
    background: color-mix(in srgb, var(--hue) 13%, var(--ground));
    color: color-mix(in srgb, var(--hue) 55%, var(--ink));
    font-weight: 600;
    cursor: grab;
    touch-action: none;
  }
  @container (max-height: 420px) {
    .palette { flex-wrap: nowrap; overflow-x: auto; }
    .tool .palette button { touch-action: pan-x; }
  }

  .card[aria-selected] { cursor: pointer; }
  .card[aria-selected='true'] { outline: 2px solid var(--ink); outline-offset: 2px; }
  .card[data-held] { background: color-mix(in srgb, white 25%, var(--ground)); box-shadow: 0 0 0 2px white, 0 0 20px white; }
  .card[data-held] .title { color: inherit; }
  .card[data-breakpoint]::before, .card:is(.activator, .object)::after, .card[data-drop]::after {
    content: '';
    position: absolute;
    box-sizing: border-box;
  }
  .card[data-breakpoint]::before { inset: -7px auto auto -7px; width: 15px; height: 15px; border: 2px solid var(--ground); border-radius: 50%; background: #ff5257; }
  .card:is(.activator, .object):not([data-drop])::after { inset: auto auto -6px calc(50% - 5px); width: 10px; height: 10px; border-radius: 50%; background: var(--hue); }
  .across .card:is(.activator, .object):not([data-drop])::after { inset: calc(50% - 5px) -6px auto auto; }
  .card[aria-selected]:is(.activator, .object) { cursor: crosshair; }
  .card[data-drop]::after { inset: -4px; border: 3px solid var(--lit); border-radius: 11px; }
  .card[data-drop='before']::after { inset: -11px -6px auto; }
  .card[data-drop='after']::after { inset: auto -6px -11px; }
  .across .card[data-drop='before']::after { inset: -6px auto -6px -11px; }
  .across .card[data-drop='after']::after { inset: -6px -11px -6px auto; }

  .drag-layer { position: absolute; inset: 0; pointer-events: none; }
  .drag-layer .signal path { stroke-width: 2.5; }
  .ghost { position: absolute; padding: 4px 9px; border: 1px dashed var(--dim); border-radius: 8px; background: var(--raised); white-space: nowrap; }
  .ghost.lands { border-color: transparent; background: var(--lit); color: var(--ground); }
`);
