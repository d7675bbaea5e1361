import { css } from 'lit';

/** For a tool's outermost box, `.tool`, which must set `--tool-background`, `--tool-color` and `--tool-accent`. */
export const themeStyles = css`
  .tool {
    --tool-panel: color-mix(in srgb, var(--tool-color) 6%, var(--tool-background));
    --tool-raised: color-mix(in srgb, var(--tool-color) 14%, var(--tool-background));
    --tool-border: color-mix(in srgb, var(--tool-color) 22%, var(--tool-background));
    --tool-muted: color-mix(in srgb, var(--tool-color) 72%, var(--tool-background));
    --tool-error: color-mix(in srgb, #ff5c5c 62%, var(--tool-color));
    background: var(--tool-panel);
    color: var(--tool-color);
    color-scheme: dark;
    font:
      13px/1.3 system-ui,
      sans-serif;
    letter-spacing: normal;
    text-align: left;
    text-shadow: none;
    direction: ltr;
    scrollbar-color: var(--tool-border) transparent;
  }
  .tool:focus {
    outline: none;
  }
  .status {
    flex: none;
    min-height: 25px;
    padding: 4px 10px;
    border-top: 1px solid var(--tool-border);
    color: var(--tool-muted);
    font-size: 12px;
  }
`;

/** Buttons, inputs and layout boxes, for every component inside a tool. */
export const baseStyles = css`
  :host,
  * {
    box-sizing: border-box;
  }
  * {
    scrollbar-width: thin;
  }
  :host([inactive]),
  [hidden] {
    display: none !important;
  }
  :focus-visible {
    outline: 2px solid var(--tool-accent);
    outline-offset: -1px;
  }
  p {
    margin: 0;
  }

  .bar {
    display: flex;
    flex: none;
    align-items: center;
    gap: 4px;
    padding: 4px 8px;
  }
  .grow {
    flex: 1;
  }
  .scroller {
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
    overscroll-behavior: contain;
  }
  .hint {
    padding: 10px;
    color: var(--tool-muted);
  }
  .notice {
    margin: 4px 8px;
    padding: 6px 8px;
    border-left: 3px solid var(--tool-accent);
    border-radius: 4px;
    background: var(--tool-raised);
  }
  .selection-name {
    flex: 1;
    margin-left: 2px;
    overflow: hidden;
    color: var(--tool-accent);
    white-space: nowrap;
    text-overflow: ellipsis;
  }

  .button {
    flex: none;
    min-width: 26px;
    height: 26px;
    padding: 0 8px;
    border: 1px solid transparent;
    border-radius: 6px;
    background: var(--tool-raised);
    color: inherit;
    font: inherit;
    white-space: nowrap;
    cursor: pointer;
  }
  .button:hover {
    border-color: var(--tool-muted);
  }
  .button[aria-disabled] {
    opacity: 0.38;
    cursor: default;
  }
  .square {
    display: grid;
    place-items: center;
    padding: 0;
    background: none;
  }
  .highlighted {
    background: var(--tool-accent);
    color: var(--tool-background);
  }
  .icon {
    width: 16px;
    height: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }

  input,
  select,
  textarea {
    min-width: 0;
    margin: 0;
    color: inherit;
    font: inherit;
    accent-color: var(--tool-accent);
  }
  :where(input:not([type='checkbox'], [type='range']), select, textarea) {
    height: 24px;
    padding: 0 5px;
    border: 1px solid var(--tool-border);
    border-radius: 5px;
    background: var(--tool-background);
  }
  ::placeholder {
    color: color-mix(in srgb, var(--tool-color) 58%, var(--tool-background));
  }
  [type='checkbox'] {
    width: 16px;
    height: 16px;
  }

  @media (forced-colors: active) {
    [aria-pressed='true'],
    [aria-selected='true'] {
      outline: 2px solid Highlight;
    }
  }
`;
