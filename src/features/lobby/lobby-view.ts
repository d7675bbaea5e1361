import { html, nothing, type TemplateResult } from 'lit';
import type { NetSession } from '../net/net-session.js';
import type { RoomView } from '../net/room-view.js';
import type { Lobby } from './lobby.js';
import type { Line } from './news.js';
import { textOf, type TextName } from './texts.js';

type Content = TemplateResult | typeof nothing;

export type Card = 'waiting' | 'joining' | 'game' | 'failed';

/** All that a lobby shows, as plain data. */
export interface Picture extends RoomView {
  readonly card: Card | null;
  readonly state: NetSession['state'];
  readonly line: Line | null;
  readonly failure: string | null;
  readonly percent: number;
  readonly link: string | null;
  readonly copied: boolean;
  readonly mayRematch: boolean;
  /** Whether it offers to go online. A game that plays offline too has its own button. */
  readonly canConnect: boolean;
}

function button({ element }: Lobby, name: TextName, act: () => void, main = false, text = name): TemplateResult {
  return html`
    <button type="button" part="button ${name}" class=${main ? 'main' : nothing} @click=${act}>
      ${textOf(element, text)}
    </button>
  `;
}

function seatList({ element }: Lobby, { seats, spectators }: Picture): Content {
  if (!seats.length) return nothing;
  const rows = seats.map(
    ({ status, own }, seat) => html`
      <li part="seat ${status}">
        <span class="dot ${status}"></span>
        <b>${textOf(element, 'player', seat + 1)}</b>
        ${textOf(element, own && status === 'here' ? 'you' : status)}
      </li>
    `,
  );
  return html`
    <ul aria-label=${textOf(element, 'players')}>
      ${rows}
    </ul>
    ${spectators ? html`<p class="note">${textOf(element, 'spectators', spectators)}</p>` : nothing}
  `;
}

function invitation(lobby: Lobby, { link, card, copied }: Picture): Content {
  if (!link) return nothing;
  const select = ({ target }: Event): void => (target as HTMLInputElement).select();
  return html`
    <div class="invitation">
      <input part="link" readonly aria-label=${textOf(lobby.element, 'link')} .value=${link} @focus=${select} />
      ${button(lobby, 'copy', () => lobby.copy(), card === 'waiting', copied ? 'copied' : 'copy')}
    </div>
  `;
}

function cardBody(lobby: Lobby, picture: Picture): TemplateResult {
  const { card, percent, failure } = picture;
  if (card === 'failed') {
    return html`<p class="note cause" role="alert">${failure?.replace(/^./, (first) => first.toUpperCase())}.</p>`;
  }
  if (card !== 'joining') return html`${seatList(lobby, picture)}${invitation(lobby, picture)}`;
  // The bar takes the focus, so that a player who is still pressing the game's buttons does not press Leave.
  return html`<progress class="main" tabindex="0" max="100" .value=${percent} aria-labelledby="status"></progress
    >${seatList(lobby, picture)}`;
}

function cardTemplate(lobby: Lobby, picture: Picture, status: string): TemplateResult {
  const { card, mayRematch } = picture;
  return html`
    <div part="backdrop">
      <div part="card" role="dialog" aria-modal="true" aria-labelledby="heading">
        <h2 id="heading" part="heading">${textOf(lobby.element, card === 'failed' ? 'failed' : 'heading')}</h2>
        <p id="status" class="note" role="status" .textContent=${status}></p>
        ${cardBody(lobby, picture)}
        <div class="buttons">
          ${card === 'failed' ? button(lobby, 'retry', () => lobby.connect(), true) : nothing}
          ${card === 'game' ? button(lobby, 'resume', () => lobby.setOpen(false), true) : nothing}
          ${card === 'game' && mayRematch ? button(lobby, 'rematch', () => lobby.rematch()) : nothing}
          ${button(lobby, 'leave', () => lobby.leave())}
          <slot></slot>
        </div>
      </div>
    </div>
  `;
}

function opener(lobby: Lobby, { state, seats, canConnect }: Picture): Content {
  if (state === 'off' && !canConnect) return nothing;
  const name = state === 'off' ? 'heading' : state === 'watching' ? 'watching' : 'players';
  return html`
    <button type="button" part="opener" aria-haspopup="dialog" @click=${() => lobby.setOpen(true)}>
      ${seats.map(({ status }) => html`<span class="dot ${status}"></span>`)} ${textOf(lobby.element, name)}
    </button>
  `;
}

/** The card, or else the notice and the button that opens the card. */
export function lobbyTemplate(lobby: Lobby, picture: Picture): TemplateResult {
  const { card, line, mayRematch } = picture;
  const status = line ? textOf(lobby.element, ...line) : '';
  const offered = !card && mayRematch && line?.[0] === 'wants-rematch';
  // A live region is announced only if it is there before its text.
  return html`
    <div class="strip">
      <div part="notice" class=${status && !card ? nothing : 'empty'}>
        <span role="status">${card ? '' : status}</span>
        ${offered ? button(lobby, 'rematch', () => lobby.rematch(), true) : nothing}
      </div>
      ${card ? nothing : opener(lobby, picture)}
    </div>
    ${card ? cardTemplate(lobby, picture, status) : nothing}
  `;
}
