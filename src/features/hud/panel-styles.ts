import { css } from 'lit';

export const card = css`
  :host {
    position: absolute;
    inset: 0;
    z-index: 1;
    box-sizing: border-box;
    width: fit-content;
    max-width: calc(100% - 2em);
    height: fit-content;
    max-height: calc(100% - 2em);
    margin: auto;
    padding: 1em 1.6em;
    overflow: auto;
    border: 1px solid rgb(255 255 255 / 18%);
    border-radius: 0.8em;
    background: var(--hud-background, rgb(14 19 30 / 90%));
    color: var(--hud-color, #f3f6fb);
    box-shadow: 0 0.3em 1.5em rgb(0 0 0 / 35%);
    text-align: center;
  }
  ::slotted(:is(h1, h2, h3, p)) {
    margin: 0.4em 0;
  }
  ::slotted(button) {
    min-height: 2.75em;
    margin: 0.5em 0.25em;
    padding: 0 1.4em;
    border: 1px solid transparent;
    border-radius: 1.4em;
    background: var(--hud-accent, #7fd4ff);
    color: #0e131e;
    font: inherit;
    font-weight: 700;
    cursor: pointer;
    outline-offset: 3px;
  }
`;

/**
 * A page's `* { margin: 0; padding: 0 }` overrides the card's own rules, which would leave its text against its edge.
 */
export const padded = css`
  :host {
    padding: 1em 1.6em !important;
  }
  ::slotted(button) {
    border-inline-width: 1.4em;
  }
`;

export const centred = css`
  :host {
    margin: auto !important;
  }
`;

/** A page's own `display` must not show a closed panel. */
export const closed = css`
  :host {
    display: none !important;
  }
`;

/** A nested panel is part of the outer card. */
export const inner = css`
  :host {
    display: block;
  }
`;

export const hideable = css`
  :host([hidden]) {
    display: none;
  }
`;
