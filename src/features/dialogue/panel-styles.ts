import { css } from 'lit';

export const panelStyles = css`
  :host {
    position: absolute;
    inset: auto 0 0;
    z-index: 1;
    display: flex;
    justify-content: center;
    box-sizing: border-box;
    max-height: 100%;
    container-type: inline-size;
    /* The box is wider than its panel, and the scene beside the panel must still get pointer events. */
    pointer-events: none !important;
    --accent: var(--dialogue-accent, #7fd4ff);
  }
  :host([hidden]) {
    display: none;
  }
  [part='panel'] {
    position: relative;
    box-sizing: border-box;
    width: 40em;
    min-width: 0;
    margin: 0.75em;
    padding: 0.8em 1.1em;
    overflow-y: auto;
    border: 1px solid rgb(255 255 255 / 0.18);
    border-radius: 0.7em;
    background: var(--dialogue-background, rgb(14 19 30 / 0.93));
    color: var(--dialogue-color, #f3f6fb);
    box-shadow: 0 0.3em 1.5em rgb(0 0 0 / 0.35);
    line-height: 1.45;
    text-shadow: none;
    pointer-events: auto;
    touch-action: manipulation;
    user-select: none;
    cursor: pointer;
  }
  [part='speaker'] {
    color: var(--accent);
    font-weight: 700;
  }
  [part='text'] {
    padding-inline-end: 1.8em;
    white-space: pre-line;
    overflow-wrap: anywhere;
  }
  /* Untyped text already takes up space, so words do not jump between rows as they are typed. */
  .untyped {
    visibility: hidden;
  }
  [part='choices'] {
    display: flex;
    flex-wrap: wrap;
    gap: 0.35em;
    margin-top: 0.6em;
  }
  button {
    min-height: 2.75em;
    border: 2px solid transparent;
    border-radius: 0.45em;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
    outline: none;
  }
  [part~='choice'] {
    flex: 1 1 auto;
    padding: 0.3em 0.8em;
    background: color-mix(in srgb, currentColor 9%, transparent);
    text-align: start;
  }
  [part~='choice']:hover,
  [part~='highlighted'] {
    background: color-mix(in srgb, var(--accent) 22%, transparent);
  }
  [part~='highlighted'],
  button:focus-visible {
    border-color: var(--accent);
  }
  [part='next'] {
    position: absolute;
    inset: auto 0.2em 0.2em auto;
    width: 2.75em;
  }
  [part='next']::before {
    content: '';
    display: block;
    width: 0.8em;
    height: 0.6em;
    margin: auto;
    background: var(--accent);
    clip-path: polygon(0 0, 100% 0, 50% 100%);
    forced-color-adjust: none;
  }
  @container (max-width: 32em) {
    [part='panel'] {
      margin: 0.4em;
      padding: 0.5em 0.8em;
      font-size: 0.875em;
    }
  }
  @media (forced-colors: active) {
    [part~='highlighted'],
    button:focus-visible {
      border-color: Highlight;
    }
  }
  .spoken {
    position: absolute;
    width: 1px;
    height: 1px;
    margin: 0;
    overflow: hidden;
    clip-path: inset(50%);
  }
`;
