import { css } from 'lit';
import { theme } from '../hud/screen-styles.js';
import { cardStyles } from '../menus/menu-styles.js';

const styles = css`
  [part='card'] {
    width: 24em;
  }
  #status:empty {
    display: none;
  }
  .cause {
    overflow-wrap: anywhere;
    user-select: text;
    -webkit-user-select: text;
  }
  ul {
    display: grid;
    gap: 0.35em;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.6em;
    padding: 0.5em 0.9em;
    border-radius: 0.7em;
    background: var(--faint);
  }
  li b {
    margin-inline-end: auto;
    white-space: nowrap;
  }
  li[part~='free'] {
    outline: 1px dashed var(--line);
    outline-offset: -1px;
    background: none;
  }
  .dot {
    flex: none;
    width: 0.75em;
    height: 0.75em;
    border: 2px solid;
    border-radius: 50%;
  }
  .dot.here {
    border-color: #35b866;
    background: #35b866;
  }
  .dot:is(.quiet, .joining, .away) {
    border-color: #e8961e;
  }
  .dot.free {
    opacity: 0.45;
  }
  .invitation,
  .buttons {
    display: flex;
    flex-wrap: wrap;
    gap: 0.55em;
  }
  .buttons > *,
  ::slotted(*) {
    flex: 1 1 7em;
  }
  [part~='resume'] {
    flex-basis: 100% !important;
  }
  input {
    flex: 1;
    width: 0;
    padding: 0 0.8em;
    border: 1px solid var(--line);
    border-radius: 0.7em;
    background: none;
    color: inherit;
    font: inherit;
    text-overflow: ellipsis;
    user-select: text;
    -webkit-user-select: text;
  }
  progress {
    flex: none;
    width: 100%;
    height: 1.4em;
  }
  button.main {
    border-color: transparent;
    background: var(--accent);
    color: #0e131e;
  }
  .strip {
    position: absolute;
    inset: auto 0.6em max(0.6em, env(safe-area-inset-bottom));
    display: grid;
    justify-items: center;
    gap: 0.5em;
    color: var(--ink);
    font-size: 1rem;
    line-height: 1.3;
    text-shadow: none;
  }
  [part='notice']:not(.empty),
  [part='opener'] {
    display: flex;
    align-items: center;
    border: 1px solid var(--line);
    background: var(--paper);
    box-shadow: 0 3px 14px rgb(0 0 0 / 28%);
  }
  [part='notice']:not(.empty) {
    gap: 0.8em;
    padding: 0.6em 1.1em;
    border-radius: 1.2em;
    font-weight: 700;
    text-align: center;
  }
  [part='opener'] {
    gap: 0.3em;
    min-height: 2.3em;
    padding: 0 0.9em;
    border-radius: 1.2em;
    font-size: 0.8em;
  }
  .strip button {
    pointer-events: auto;
  }
  /* On a narrow stage the notice would lie on the touch controls. */
  @container (width < 640px) and (height > 440px) {
    [part='notice']:not(.empty) {
      margin-bottom: 10em;
    }
  }
  @container (height < 440px) {
    [part='card'] {
      width: 34em;
    }
    ul {
      grid-template-columns: repeat(auto-fit, minmax(13em, 1fr));
    }
    [part~='resume'] {
      flex-basis: 11em !important;
    }
  }
`;

export const lobbyStyles = [theme, cardStyles, styles];
