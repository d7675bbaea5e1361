import { css } from 'lit';
import { theme } from '../hud/screen-styles.js';
import { keyCapStyles } from './key-caps.js';

/** A card over the game, with a heading and buttons. It sizes itself by the stage and not by the window. */
export const cardStyles = css`
  :host {
    display: block;
    position: absolute;
    inset: 0;
    z-index: 3;
    container-type: size;
    pointer-events: none !important;
  }
  :host([hidden]) {
    display: none;
  }
  * {
    box-sizing: border-box;
  }
  [part='backdrop'] {
    position: absolute;
    inset: 0;
    display: flex;
    align-items: center;
    justify-content: center;
    padding: 0.7em;
    background: var(--shade);
    backdrop-filter: blur(5px);
    color: var(--ink);
    font-size: 1rem;
    font-weight: 400;
    line-height: 1.3;
    text-align: start;
    text-shadow: none;
    pointer-events: auto;
    user-select: none;
    -webkit-user-select: none;
    -webkit-tap-highlight-color: transparent;
  }
  [part='card'] {
    display: flex;
    flex-direction: column;
    gap: 0.9em;
    width: 22em;
    max-width: 100%;
    max-height: 100%;
    padding: 1.3em 1.4em;
    overflow: auto;
    overscroll-behavior: contain;
    scroll-padding: 1em;
    scrollbar-color: var(--line) transparent;
    border: 1px solid var(--line);
    border-radius: 1.2em;
    background: var(--paper);
    box-shadow: 0 0.6em 2.5em rgb(0 0 0 / 45%);
    accent-color: var(--accent);
  }
  h2,
  .note {
    margin: 0;
    text-align: center;
  }
  h2 {
    font-size: 1.7em;
    font-weight: 800;
    letter-spacing: -0.02em;
    line-height: 1.1;
  }
  .note {
    font-size: 0.9em;
  }
  button,
  ::slotted(:is(button, a)) {
    border: 1px solid var(--line);
    background: var(--faint);
    color: inherit;
    font: inherit;
    cursor: pointer;
    touch-action: manipulation;
  }
  [part~='button'],
  ::slotted(:is(button, a)) {
    display: grid;
    place-items: center;
    box-sizing: border-box;
    min-height: 2.75em;
    padding: 0 1.2em;
    border-radius: 1.4em;
    font-weight: 700;
    text-decoration: none;
  }
  button:is([part~='resume'], [part~='back'], [part~='chosen']) {
    border-color: transparent;
    background: var(--accent);
    color: #0e131e;
  }
  @media (hover: hover) {
    button:hover,
    ::slotted(:is(button, a):hover) {
      border-color: var(--accent);
      filter: brightness(1.12);
    }
  }
  :focus,
  ::slotted(:focus) {
    outline: var(--ring);
    outline-offset: 2px;
  }
  @container (height < 440px) {
    [part='card'] {
      gap: 0.6em;
      padding: 0.9em 1.2em;
    }
    h2 {
      font-size: 1.35em;
    }
  }
  @container (height < 300px) or (width < 340px) {
    [part='backdrop'] {
      padding: 0.4em;
      font-size: 0.75rem;
    }
  }
`;

const styles = css`
  [part='opener'] {
    position: absolute;
    inset: max(10px, env(safe-area-inset-top)) max(10px, env(safe-area-inset-right)) auto auto;
    width: clamp(32px, 13cqmin, 44px);
    aspect-ratio: 1;
    padding: 0;
    border: 2px solid rgb(255 255 255 / 70%);
    border-radius: 50%;
    background: rgb(22 36 72 / 58%);
    box-shadow: 0 3px 14px rgb(0 0 0 / 28%);
    color: white;
    pointer-events: auto;
  }
  [part='opener']::before {
    content: '';
    position: absolute;
    inset: 30% 32%;
    border-inline: clamp(4px, 1.6cqmin, 5px) solid;
    border-radius: 2px;
  }
  .columns,
  .buttons,
  .settings {
    display: grid;
    align-content: start;
    gap: 0.55em;
  }
  .columns {
    gap: 0.9em 1.6em;
  }
  .settings {
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.2em 1em;
  }
  .settings:not(:has(*)) {
    display: none;
  }
  [part='setting'] {
    display: grid;
    grid-column: span 2;
    grid-template-columns: subgrid;
    align-items: center;
    min-height: 2.5em;
  }
  input {
    --toward: right;
    width: 100%;
    height: 2.1em;
    margin: 0;
    border-radius: 1em;
    appearance: none;
    background: linear-gradient(to var(--toward), var(--accent) var(--filled), var(--line) 0) center / 100% 0.4em
      no-repeat;
    font: inherit;
    cursor: pointer;
  }
  input:dir(rtl) {
    --toward: left;
  }
  ::-webkit-slider-thumb {
    width: 1.3em;
    height: 1.3em;
    border-radius: 50%;
    appearance: none;
    background: var(--ink);
  }
  ::-moz-range-thumb {
    width: 1.3em;
    height: 1.3em;
    border: 0;
    border-radius: 50%;
    background: var(--ink);
  }
  .choices {
    display: flex;
    flex-wrap: wrap;
    gap: 0.3em;
  }
  .choices button {
    flex: 1;
    min-height: 2.3em;
    padding: 0 0.3em;
    border-radius: 0.6em;
    font-size: 0.9em;
    font-weight: 600;
  }
  [role='switch'] {
    display: flex;
    align-items: center;
    justify-self: end;
    width: 3.4em;
    height: 2em;
    padding: 0.2em;
    border-radius: 1em;
  }
  [role='switch']::before {
    content: '';
    width: 1.4em;
    height: 1.4em;
    border-radius: 50%;
    background: currentColor;
    outline: 1px solid transparent;
  }
  [role='switch'][aria-checked='true'] {
    justify-content: end;
  }
  [part='card'].controls {
    width: 28em;
    gap: 0.5em;
  }
  .table {
    display: grid;
    grid-template-columns: minmax(4em, 1fr) 1fr 1fr;
    gap: 0.3em 0.45em;
    min-height: 2.8em;
    margin: 0 -0.5em;
    padding: 0.35em 0.5em;
    overflow: auto;
    scroll-padding: 2em 0 0.5em;
    scrollbar-color: var(--line) transparent;
  }
  .label {
    grid-column: 1;
    align-self: center;
    overflow-wrap: anywhere;
  }
  .keys {
    grid-column: 2;
  }
  .pad {
    grid-column: 3;
  }
  .column {
    font-size: 0.8em;
    text-align: center;
    opacity: 0.8;
  }
  [part~='binding'] {
    display: flex;
    flex-wrap: wrap;
    place-content: center;
    align-items: center;
    gap: 0.3em;
    min-height: 2.3em;
    padding: 0.2em;
    border-color: transparent;
    border-radius: 0.6em;
    outline-offset: 0;
  }
  [part~='conflict'] {
    border: 2px dashed #ff7a6b;
    background: rgb(255 90 70 / 22%);
  }
  [part~='listening'] {
    border-color: transparent;
    background: var(--accent);
    color: #0e131e;
    font-weight: 800;
  }
  #status {
    flex: none;
    min-height: 1.3em;
  }
  .warning:not(:empty)::before {
    content: '⚠ ' / '';
    color: #ff7a6b;
  }
  .footer {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.55em;
  }
  @container (height < 560px) and (aspect-ratio > 1.3) {
    [part='card'].main:has(.settings *) {
      width: 35em;
    }
    .columns:has(.settings *) {
      grid-template-columns: minmax(6.5em, 1fr) minmax(14.5em, 1.5fr);
    }
  }
  @container (height < 440px) {
    .footer [part~='button'] {
      min-height: 2.3em;
    }
  }
  @container (height < 300px) {
    [part='card'].controls {
      gap: 0.25em;
      padding-block: 0.5em;
    }
    #status:empty {
      min-height: 0;
    }
    .columns:has(.settings *) {
      column-gap: 0.9em;
    }
    [part='card'].main {
      padding-inline: 0.8em;
    }
    .settings {
      gap: 0 0.5em;
    }
    [part='setting'] {
      min-height: 2.1em;
    }
    .choices button {
      padding: 0 0.15em;
      font-size: 0.8em;
    }
    .buttons [part~='button'] {
      padding: 0 0.5em;
    }
  }
  @media (forced-colors: active) {
    input {
      appearance: auto;
    }
    [aria-pressed='true'] {
      text-decoration: underline;
    }
  }
`;

export const menuStyles = [theme, keyCapStyles, cardStyles, styles];
