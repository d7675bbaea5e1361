export const graphStyles = new CSSStyleSheet();

graphStyles.replaceSync(/* css */ `
  :host {
    --ground: var(--graph-background, #11151f);
    --lit: var(--graph-accent, #ffd25e);
    --faint: color-mix(in srgb, currentColor 72%, var(--ground));
  }
  .frame {
    position: absolute;
    inset: 0;
    overflow: clip;
    background: radial-gradient(color-mix(in srgb, currentColor 11%, transparent) 1px, transparent 1.3px) 0 0 / 20px 20px;
    font: 13px/1.25 system-ui, sans-serif;
    text-align: left;
    text-shadow: none;
    direction: ltr;
    cursor: grab;
    touch-action: none;
    -webkit-user-select: none;
    user-select: none;
    outline-offset: -2px;
  }
  .frame:active { cursor: grabbing; }
  .sheet { position: absolute; transform-origin: 0 0; }
  svg, ol, .card { position: absolute; top: 0; left: 0; }
  svg { overflow: visible; }
  ol { margin: 0; padding: 0; list-style: none; }

  .flow { --hue: #93a1bd; }
  .entry { --hue: #5fd68b; }
  .step, .join { --hue: #7fa8ff; }
  .wait { --hue: #ff9f6b; }
  .branch { --hue: #f58ac5; }
  .activator, .object, .signal { --hue: #4fd3e0; }
  .variable { --hue: #b99cff; }
  .missing, .card[data-problem] { --hue: #ff6464; }

  path { fill: none; stroke: var(--hue); stroke-width: 1.8; }
  polygon { fill: var(--hue); }
  .signal path { stroke-dasharray: 6 4; stroke-width: 1.5; }
  .variable path { stroke-dasharray: 0.1 5; stroke-width: 2.4; stroke-linecap: round; }
  text {
    fill: currentColor;
    stroke: var(--ground);
    stroke-width: 6;
    stroke-linejoin: round;
    paint-order: stroke;
    font-size: 11px;
    text-anchor: middle;
    dominant-baseline: central;
  }

  .card {
    box-sizing: border-box;
    width: max-content;
    min-width: 72px;
    max-width: 150px;
    padding: 5px 9px 6px;
    border: 1px solid color-mix(in srgb, var(--hue) 60%, var(--ground));
    border-radius: 8px;
    background: color-mix(in srgb, var(--hue) 13%, var(--ground));
    box-shadow: 0 2px 8px rgb(0 0 0 / 30%);
  }
  .head { display: flex; align-items: center; justify-content: space-between; gap: 10px; }
  .title, .mark { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
  .title { color: color-mix(in srgb, var(--hue) 75%, currentColor); font-weight: 700; }
  .detail {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 4;
    overflow: hidden;
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  .card.activator, .card.object, .card.missing { border-style: dashed; background: var(--ground); }
  .card.join, .card.variable { min-width: 0; padding: 4px 12px; border-radius: 14px; }
  .card[data-problem] .title::before { content: '⚠ '; }

  /* Marks have a fixed width, so that a new value never moves the graph. */
  [part='value'] { flex: none; width: 60px; font-weight: 700; font-variant-numeric: tabular-nums; text-align: right; }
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
  .on [part='gate'] { background: #5fd68b; color: #08210f; }

  .idle { --hue: #7d879b; color: var(--faint); }
  .card.within, .card.ran, .card.running { border-color: var(--lit); }
  .card.ran { box-shadow: 0 0 12px color-mix(in srgb, var(--lit) 60%, transparent); }
  .card.running {
    background: color-mix(in srgb, var(--lit) 26%, var(--ground));
    box-shadow: 0 0 0 2px var(--lit), 0 0 22px color-mix(in srgb, var(--lit) 65%, transparent);
  }
  .running .title { color: inherit; }

  .note, .controls { position: absolute; bottom: 8px; margin: 0; font: 13px system-ui, sans-serif; }
  .note { left: 12px; max-width: calc(100% - 150px); background: var(--ground); }
  .controls { right: 8px; display: flex; gap: 4px; }
  button {
    min-width: 32px;
    height: 32px;
    border: 1px solid color-mix(in srgb, currentColor 25%, var(--ground));
    border-radius: 8px;
    background: color-mix(in srgb, currentColor 9%, var(--ground));
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  @media (prefers-reduced-motion: no-preference) {
    .gliding { transition: transform 0.5s; }
    .card:not(.ran, .running) { transition: box-shadow 0.5s, border-color 0.5s; }
  }
  @media (forced-colors: active) {
    .card.running { outline: 3px solid Highlight; }
  }
`);
