import { css } from 'lit';

/** The colours and the card that titles, endings and menus share. */
export const theme = css`
  :host {
    --accent: var(--hud-accent, #7fd4ff);
    --ink: var(--hud-color, #f3f6fb);
    --paper: var(--hud-background, linear-gradient(rgb(30 40 66 / 97%), rgb(14 19 32 / 97%)));
    --faint: color-mix(in srgb, var(--ink) 12%, transparent);
    --line: color-mix(in srgb, var(--ink) 22%, transparent);
    --shade: var(--hud-backdrop, rgb(6 10 20 / 45%));
    --ring: 3px solid var(--ink);
  }
`;

/** A `pause` panel, on top of the plain card. */
export const screen = [
  theme,
  css`
    :host {
      z-index: 2;
      min-width: min(19em, 100% - 2em);
      max-width: min(30em, 100% - 2em);
      padding: 1.3em 1.8em 1.2em;
      border-color: var(--line);
      border-radius: 1.2em;
      background: var(--paper);
      box-shadow:
        0 0.6em 2.5em rgb(0 0 0 / 45%),
        0 0 0 100vmax var(--shade);
      line-height: 1.35;
      accent-color: var(--accent);
      scrollbar-color: var(--line) transparent;
    }
    :host(:state(compact)) {
      max-width: min(36em, 100% - 1em);
      max-height: calc(100% - 1em);
      padding: 0.7em 1.2em 0.5em;
      font-size: 0.8em;
    }
    ::slotted(:is(h1, h2)) {
      margin: 0 0 0.35em;
      font-size: 2.1em;
      font-weight: 800;
      line-height: 1.1;
      letter-spacing: -0.02em;
      text-wrap: balance;
    }
    :host(:state(compact)) ::slotted(:is(h1, h2)) {
      font-size: 1.5em;
    }
    ::slotted(p) {
      margin: 0.6em 0;
      text-wrap: balance;
    }
    :host(:state(compact)) ::slotted(p) {
      margin: 0.2em 0;
    }
    ::slotted(input-hint) {
      margin: 0.3em 0.5em;
    }
    ::slotted(button) {
      display: block;
      width: min(100%, 15em);
      margin: 0.9em auto 0.3em;
      box-shadow: 0 0.15em 0.8em color-mix(in srgb, var(--accent) 30%, transparent);
    }
    :host(:state(compact)) ::slotted(button) {
      display: inline-block;
      width: auto;
      min-width: 7em;
      margin: 0.4em 0.3em;
    }
    /* The main button stays in view when the card scrolls. */
    ::slotted(button:first-of-type) {
      position: sticky;
      bottom: 0;
    }
    :host ::slotted(button:not(:first-of-type)) {
      margin-top: 0.55em;
      border-color: var(--line);
      background: var(--faint);
      color: inherit;
      box-shadow: none;
    }
    ::slotted(button:hover) {
      filter: brightness(1.12);
    }
    ::slotted(:focus) {
      outline: var(--ring);
      outline-offset: 2px;
    }
  `,
];
