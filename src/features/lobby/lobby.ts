import { nothing, render } from 'lit';
import type { Runtime } from '../../core/runtime/runtime.js';
import { Attention } from '../../input/attention.js';
import Focus, { hasFocus } from '../hud/focus.js';
import { controlsIn } from '../hud/navigation.js';
import type { NetSession } from '../net/net-session.js';
import { addressWith, keepInAddress, randomRoom, roomInAddress } from './address.js';
import { lobbyStyles } from './lobby-styles.js';
import { lobbyTemplate, type Card, type Picture } from './lobby-view.js';
import type { NetLobby } from './net-lobby.js';
import { News, type Line } from './news.js';
import type { TextName } from './texts.js';

/** The state of a `<net-lobby>`, and what its buttons do. */
export class Lobby {
  readonly element: NetLobby;
  readonly session: NetSession;
  readonly #runtime: Runtime;
  readonly #attention: Attention;
  readonly #focus: Focus;
  readonly #connection = new AbortController();
  readonly #news = new News(() => this.#refresh());
  /** Whether the room is the lobby's choice, and not the page's. */
  #ownsRoom = false;
  /** Whether the player has opened the card during the game. */
  #asked = false;
  #copied = false;
  #desynced = false;
  #failure: string | null = null;
  #refusal: TextName | null = null;
  #card: Card | null = null;
  #shown = '';

  constructor(runtime: Runtime, element: NetLobby, session: NetSession) {
    this.element = element;
    this.session = session;
    this.#runtime = runtime;
    this.#attention = runtime.system(Attention);
    this.#focus = runtime.system(Focus);
    element.root.adoptedStyleSheets = lobbyStyles.flatMap(({ styleSheet }) => styleSheet ?? []);
    this.#listen();
    session.onShow = () => this.#refresh();
    if (!session.room && !session.transport) {
      // A session that gets its lobby late may be in the default room already.
      if (element.optional && roomInAddress() === null) session.join();
      else this.#chooseRoom();
    }
    this.#refresh();
  }

  get open(): boolean {
    return this.#card !== null;
  }

  setOpen(open: boolean): void {
    if (open && this.session.state === 'off') this.connect();
    else this.#asked = open;
    this.#refresh();
  }

  connect(): void {
    this.#failure = this.#refusal = null;
    this.#copied = this.#desynced = false;
    if (this.session.room || this.session.transport) this.session.join();
    else this.#chooseRoom();
  }

  /** Leaves the room, and starts the game afresh on this machine. */
  leave(): void {
    this.#failure = null;
    this.#news.tell(null);
    this.session.leave();
    if (this.#ownsRoom) keepInAddress((this.session.room = null));
    this.#ownsRoom = false;
    this.#runtime.stage.restart();
  }

  rematch(): void {
    this.session.rematch();
    this.setOpen(false);
    this.#leaveFocus();
  }

  /** The link is selected too, for a page that may not use the clipboard. */
  copy(): void {
    const field = this.element.root.querySelector('input');
    const clipboard = navigator.clipboard as Clipboard | undefined;
    const select = (): void => (field?.focus(), field?.select());
    const done = (): void => {
      this.#copied = true;
      this.#refresh();
    };
    if (clipboard && field) clipboard.writeText(field.value).then(done, select);
    else select();
  }

  dispose(): void {
    this.#connection.abort();
    this.#news.tell(null);
    this.session.onShow = null;
    this.#attention.release(this.element);
    this.#focus.close(this.element);
    this.element.elementRecord.setState('open', false);
    render(nothing, this.element.root);
  }

  #chooseRoom(): void {
    this.#ownsRoom = true;
    keepInAddress((this.session.room = roomInAddress() || randomRoom()));
  }

  #listen(): void {
    const { element, session } = this;
    const { signal } = this.#connection;
    const on = <Type extends keyof HTMLElementEventMap>(
      target: HTMLElement,
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ): void => target.addEventListener(type, (event) => (listener(event), this.#refresh()), { signal });
    on(session, 'net-error', ({ detail }) => (this.#failure = detail.retrying ? null : detail.message));
    on(session, 'net-reconnect', () => this.#news.tell(['reconnected']));
    on(session, 'net-refuse', ({ detail: { reason } }) => {
      if (reason !== 'full' && reason !== 'desync') this.#refusal = 'mismatch';
      else if (reason === 'desync' || session.state === 'waiting') this.#refusal = 'too-late';
    });
    on(session, 'net-start', ({ detail: { player } }) => {
      this.#asked = this.#desynced = false;
      this.#refusal = null;
      this.#news.tell(player ? ['playing', player] : null);
    });
    on(this.#runtime.stage, 'desync', () => (this.#desynced = true));
    on(element, 'keydown', (event) => this.#onKey(event));
    const texts = new MutationObserver(() => {
      this.#shown = '';
      this.#refresh();
    });
    texts.observe(element, { childList: true, subtree: true, characterData: true });
    signal.addEventListener('abort', () => texts.disconnect());
  }

  #onKey(event: KeyboardEvent): void {
    if (!this.#card) return;
    if (event.key === 'Escape') {
      event.preventDefault();
      this.#asked = false;
    }
    // Keep Tab from reaching what the card covers.
    const controls = event.key === 'Tab' ? controlsIn(this.element) : [];
    if (!controls.length || !hasFocus(controls[event.shiftKey ? 0 : controls.length - 1])) return;
    event.preventDefault();
    controls.at(event.shiftKey ? -1 : 0)?.focus();
  }

  /** The session calls this in each frame, so it renders only what has changed. */
  #refresh(): void {
    const { element, session } = this;
    // Inside a step the session's state is the game's, and not this machine's.
    if (this.#connection.signal.aborted || this.#runtime.stepping || this.#runtime.resimulating) return;
    const picture = this.#picture();
    const shown = JSON.stringify(picture);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const { card } = picture;
    const before = this.#card;
    this.#card = card;
    if (before && !card) this.#leaveFocus();
    render(lobbyTemplate(this, picture), element.root);
    element.elementRecord.setState('open', card !== null);
    if (card) this.#attention.hold(element);
    else this.#attention.release(element);
    if (card === before) return;
    if (!card) return this.#focus.close(element);
    if (this.#focus.mayFocus) element.root.querySelector<HTMLElement>('.main')?.focus({ preventScroll: true });
    this.#focus.open({ element, eager: true, back: () => session.state !== 'off' && this.setOpen(false) });
  }

  #leaveFocus(): void {
    const focused = this.element.root.activeElement as HTMLElement | null;
    // `stage.focus()` does nothing while the focus is already inside the stage.
    focused?.blur();
    if (focused) this.#runtime.stage.focus({ preventScroll: true });
  }

  #picture(): Picture {
    const { session } = this;
    const { state, view, progress, player, rematching, room, transport } = session;
    const inGame = state === 'playing' || state === 'watching';
    const seats = view?.seats ?? [];
    this.#news.look(inGame ? seats : null);
    if (state === 'waiting' || state === 'joining') this.#failure = null;
    const card = this.#failure ? 'failed' : inGame ? (this.#asked ? 'game' : null) : state === 'off' ? null : state;
    return {
      card,
      state,
      seats,
      line: this.#urgentLine(seats) ?? (card ? this.#cardLine(card, seats.length > 0) : this.#news.latest),
      failure: this.#failure,
      spectators: view?.spectators ?? 0,
      percent: Math.floor(100 * (progress ?? 0)),
      link: transport ? null : this.#ownsRoom ? addressWith(room) : location.href,
      copied: this.#copied,
      mayRematch: player !== null && !rematching.includes(player),
      canConnect: state === 'off' && !this.element.optional,
    };
  }

  /** What the player must know for as long as it lasts. */
  #urgentLine(seats: Picture['seats']): Line | null {
    const { state, offline, stalled, rematching, player } = this.session;
    const quiet = seats.findIndex(({ status }) => status === 'quiet');
    if (offline) return ['lost'];
    if (state !== 'playing' && state !== 'watching') return null;
    if (stalled && quiet >= 0) return ['stalled', quiet + 1];
    if (this.#desynced) return ['desync'];
    if (player && rematching.includes(player)) return ['asked-rematch'];
    return rematching.length ? ['wants-rematch', rematching[0]] : null;
  }

  #cardLine(card: Card, connected: boolean): Line | null {
    const { spectate, url, transport } = this.session;
    if (card === 'failed') return null;
    if (card === 'game') return this.#news.latest ?? ['running'];
    if (card === 'joining') return ['catching-up'];
    if (!connected) return ['connecting'];
    return [this.#refusal ?? (spectate ? 'waiting-to-watch' : url || transport ? 'waiting' : 'waiting-here')];
  }
}
