import { attribute } from '../../core/attributes/attribute.js';
import { boolean, name, number } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { KitElement } from '../../core/elements/element.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import { InputSystem } from '../../input/input-system.js';
import type { Refusal } from './rollback/directory.js';
import type { RoomView } from './room-view.js';
import type { Session } from './session.js';
import type { NetTransportInput } from './transport.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'net-start': { player: number | null; players: number };
    'net-join': { player: number };
    'net-leave': { player: number };
    'net-refuse': Refusal;
    'net-error': { message: string; retrying: boolean };
    'net-reconnect': null;
  }
}

/** Statistics of a running session. */
export interface NetStats {
  /** The round-trip time to the furthest peer, in seconds, accurate to about one step. */
  readonly ping: number;
  /** How many of the latest steps a late input could still change. */
  readonly unconfirmed: number;
  /** How many mispredictions have caused a rollback. */
  readonly rollbacks: number;
  /** How many steps have been resimulated. */
  readonly resimulated: number;
}

const sessions = new LazyPart('the code for <net-session>', () => import('./session.js'));

const SETTING = { setting: true };
/** Seconds of play to wait for a script to set a room, before reporting that there is none. */
const UNCONFIGURED_WARNING_DELAY = 5;
const CONNECTION = ['url', 'room', 'players', 'spectate'];
const STATES = ['waiting', 'joining', 'playing', 'watching'] as const;

/**
 * Rollback multiplayer between copies of the page. Only the players' input is sent. A peer's input is predicted until
 * it arrives, and the game is rolled back and resimulated if the prediction was wrong. It connects once it has a
 * `room`, a `url` or a `transport`, and the stage then waits at its start for the players. A page that comes later
 * catches up, and takes a free seat or watches.
 *
 * @tag net-session
 * @fires net-start - The game has begun, or this page has caught up with it: `{player, players}`. `player` is the local player, or null for a spectator.
 * @fires net-join - A player has come into a running game, or come back: `{player}`. It comes after the same step for everyone, so the game may act on it.
 * @fires net-leave - A player has left or timed out: `{player}`. It comes after the same step for everyone, so the game may act on it.
 * @fires net-refuse - A peer cannot play with this page: `{reason, message}`. The reason is `page`, `build`, `engine`, `protocol`, `players`, `full` or `desync`.
 * @fires net-error - The connection could not be made, or was lost: `{message, retrying}`. While it is `retrying`, the game waits.
 * @fires net-reconnect - The connection is back.
 */
export class NetSession extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** Disconnects it until `enable`. A restart does not reset this. */
  @attribute<boolean, NetSession>(boolean(), { setting: true, changed: (element) => element['switched']() })
  override accessor disabled = false;

  /** A relay, such as `wss://example.com/relay`, or a NATS server, such as `nats+wss://example.com`. Without it, the peers are this browser's other tabs. */
  @attribute(name('the address of a relay'), SETTING) accessor url: string | null = null;

  /** Peers with the same room name play together. With a `url`, no room and no `<net-lobby>`, it is `lobby`. */
  @attribute(name('the name of a room'), SETTING) accessor room: string | null = null;

  /** How many seats the game has. The first to join is player 1. */
  @attribute(number({ min: 2, max: 4, whole: true }), SETTING) accessor players = 2;

  /** The game starts with this many players, and lets the rest in later. Without it, it waits for all. */
  @attribute(number({ min: 1, max: 4, whole: true }), SETTING) accessor minPlayers: number | null = null;

  /** Watches the game, and takes no seat. */
  @attribute(boolean(), SETTING) accessor spectate = false;

  /** Seconds for which the seat of a player who has reloaded or lost the connection is given to nobody else. */
  @attribute(number({ min: 0 }), SETTING) accessor holdSeat = 60;

  /** Steps by which the local player's input is delayed. More means fewer rollbacks, and slower controls. */
  @attribute(number({ min: 0, max: 30, whole: true }), SETTING) accessor inputDelay = 2;

  /** The most steps to predict before waiting for a peer. 0 turns prediction off. */
  @attribute(number({ min: 0, max: 60, whole: true }), SETTING) accessor maxRollback = 12;

  /** Seconds after which a silent peer counts as having left. */
  @attribute(number({ above: 0 }), SETTING) accessor timeout = 10;

  /** Seconds of delay added to every incoming and outgoing packet, to test the game with latency. */
  @attribute(number({ min: 0, max: 2 }), SETTING) accessor addedDelay = 0;

  /** The fraction of incoming and outgoing packets to drop, to test the game with packet loss. */
  @attribute(number({ min: 0, max: 1 }), SETTING) accessor addedLoss = 0;

  /**
   * Called after each update, for a `<net-lobby>`.
   * @internal
   */
  onShow: (() => void) | null = null;
  #transport: NetTransportInput | null = null;
  #session: Session | null = null;
  #away = false;
  /** Aborted once it is clear that the room was not left out by mistake. */
  #watching: AbortController | null = null;

  /**
   * Replaces `url` and `room`: an `RTCDataChannel`, a `WebSocket`, any object with `send(bytes)` and `onmessage`, or a
   * list with one for each peer. A running game goes on over a new one.
   */
  get transport(): NetTransportInput | null {
    return this.#transport;
  }

  set transport(given: NetTransportInput | null | undefined) {
    const transport = given ?? null;
    const all = [transport].flat();
    if (transport !== null && !(all.length && all.every((each) => typeof each?.send === 'function'))) {
      this.elementRecord.report({
        text: 'transport: expected an object with send(bytes), or a list of them; ignoring it.',
      });
    } else if (transport !== this.#transport) {
      this.#transport = transport;
      this.elementRecord.edit('transport');
    }
  }

  /**
   * `off`, `waiting` for the other players, `joining` a running game, `playing` or `watching`. Also `:state(waiting)` and
   * so on. Inside a step it is `off` or `playing`.
   */
  get state(): 'off' | 'waiting' | 'joining' | 'playing' | 'watching' {
    this.#watching?.abort();
    return this.#session?.state ?? 'off';
  }

  /**
   * The local player, from 1; null unless playing. Also `:state(player-1)` and so on. The simulation must not depend on
   * it.
   */
  get player(): number | null {
    return this.#session?.player ?? null;
  }

  /** The players who are in the game. */
  get present(): readonly number[] {
    return [...(this.#session?.present ?? [])];
  }

  /** Those of them who have asked for a rematch. */
  get rematching(): readonly number[] {
    return [...(this.#session?.rematching ?? [])];
  }

  /** How much of a running game it has caught up with, from 0 to 1; null unless joining. */
  get progress(): number | null {
    return this.#session?.progress ?? null;
  }

  /** Whether its connection is lost, and it is trying again. Also `:state(offline)`. */
  get offline(): boolean {
    return this.#session?.offline ?? false;
  }

  /** @internal */
  get view(): RoomView | null {
    return this.#session?.view ?? null;
  }

  /** Whether the game is waiting for a peer that has stopped responding. Also `:state(stalled)`. */
  get stalled(): boolean {
    return this.#session?.waitingForPeer ?? false;
  }

  /** `{ping, unconfirmed, rollbacks, resimulated}`; null unless playing or watching. */
  get stats(): NetStats | null {
    return this.#session?.stats ?? null;
  }

  /** Leaves any game that it is in, and enters the room anew. */
  @command join(): void {
    this.#connect(true);
  }

  /** Gives up its seat, and disconnects. The stage keeps running locally. */
  @command leave(): void {
    this.#connect(false);
  }

  /** Asks to play again. The game restarts once every player has asked, or at once if the session is off. */
  @command({ local: true }) rematch(): void {
    if (this.#session) this.#session.rematch();
    else this.elementRecord.host?.stage.restart();
  }

  /** @internal */
  showState(): void {
    const { elementRecord, player, stalled, offline } = this;
    for (const each of STATES) elementRecord.setState(each, this.#session?.state === each);
    for (const each of [1, 2, 3, 4]) elementRecord.setState(`player-${each}`, player === each);
    elementRecord.setState('stalled', stalled);
    elementRecord.setState('offline', offline);
    this.onShow?.();
  }

  protected override onEnable(): void {
    if (!this.#watching) this.#watch();
    this.join();
    if (!this.#isBeingParsed) return;
    const onParsed = (): void => {
      if (!this.#session && !this.#away) this.join();
    };
    // This comes before `DOMContentLoaded`, so the stage has not started yet.
    this.ownerDocument.addEventListener('readystatechange', onParsed, { once: true });
  }

  protected override onEdit(changes: ReadonlySet<string>): void {
    if (CONNECTION.some((key) => changes.has(key))) this.join();
    else if (!changes.has('transport')) return;
    else if (this.transport && this.#session?.portable) this.#session.switchTransport();
    else this.join();
  }

  protected override onDisable(): void {
    this.leave();
  }

  /**
   * Reports a session that is never configured. A script may set a room late, or never if the game has a local mode.
   * Such a script reads `state`, which cancels the report.
   */
  #watch(): void {
    let waited = 0;
    const onFrame = ({ detail }: CustomEvent<{ dt: number }>): void => {
      if (waited < UNCONFIGURED_WARNING_DELAY) waited += detail.dt;
      else if (!this.#hasLobby)
        this.elementRecord.report({
          text: 'has no room, url or transport, so it is not connected; give it room="name".',
        });
    };
    const { signal } = (this.#watching = new AbortController());
    this.runtime.stage.addEventListener('frame', onFrame as EventListener, { signal });
  }

  get #hasLobby(): boolean {
    return this.querySelector('net-lobby:not([disabled])') !== null;
  }

  get #isBeingParsed(): boolean {
    return this.ownerDocument.readyState === 'loading';
  }

  /** A lobby chooses the room, so a `url` alone does not connect while there is one, or the parser may still add one. */
  get #configured(): boolean {
    return Boolean(this.transport ?? this.room ?? (this.url && !this.#hasLobby && !this.#isBeingParsed));
  }

  #connect(wanted: boolean): void {
    if (!wanted || this.#configured) this.#watching?.abort();
    this.#away = !wanted;
    if (this.#session) this.#session.whenIdle(this.#reopen);
    else this.#reopen();
  }

  readonly #reopen = (): void => {
    this.#session?.close(true);
    this.#session = null;
    if (!this.#away && this.elementRecord.active && this.#configured) {
      const part = sessions.need(this.runtime, this.#reopen);
      const text = "another session, a recording or a replay has the stage's input; not connecting.";
      if (this.runtime.system(InputSystem).feed) this.elementRecord.report({ text });
      else if (part) this.#session = new part.Session(this);
    }
    this.showState();
  };
}
