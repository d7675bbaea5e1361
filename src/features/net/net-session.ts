import { attribute } from '../../core/attributes/attribute.js';
import { boolean, name, number } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { KitElement } from '../../core/elements/element.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import { InputSystem } from '../../input/input-system.js';
import type { Refusal } from './rollback/lobby.js';
import type { Session } from './session.js';
import type { NetTransportInput } from './transport.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'net-start': { player: number; players: number };
    'net-leave': { player: number };
    'net-refuse': Refusal;
    'net-error': { message: string };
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
const CONNECTION = ['url', 'room', 'players', 'transport'];

/**
 * Rollback multiplayer between copies of the page. Only the players' input is sent. A peer's input is predicted until
 * it arrives, and the game is rolled back and resimulated if the prediction was wrong. It connects once it has a
 * `room`, a `url` or a `transport`, and the stage then waits at its start for all the players.
 *
 * @tag net-session
 * @fires net-start - All the players have joined, and the stage has restarted: `{player, players}`. `player` is the local player.
 * @fires net-leave - A player has left or timed out: `{player}`. It comes after the same step for everyone, so the game may act on it.
 * @fires net-refuse - A peer cannot play with this page: `{reason, message}`. The reason is `page`, `build`, `engine`, `protocol`, `players` or `full`.
 * @fires net-error - The connection could not be made, or was lost: `{message}`.
 */
export class NetSession extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** Disconnects it until `enable`. A restart does not reset this. */
  @attribute<boolean, NetSession>(boolean(), { setting: true, changed: (element) => element['switched']() })
  override accessor disabled = false;

  /** A relay, such as `wss://example.com/relay`, or a NATS server, such as `nats+wss://example.com`. Without it, the peers are this browser's other tabs. */
  @attribute(name('the address of a relay'), SETTING) accessor url: string | null = null;

  /** Peers with the same room name play together. With a `url` and no room, it is `lobby`. */
  @attribute(name('the name of a room'), SETTING) accessor room: string | null = null;

  /** How many players the game waits for. The first to join is player 1. */
  @attribute(number({ min: 2, max: 4, whole: true }), SETTING) accessor players = 2;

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

  #transport: NetTransportInput | null = null;
  #session: Session | null = null;
  #away = false;
  /** Aborted once it is clear that the room was not left out by mistake. */
  #watching: AbortController | null = null;

  /**
   * Replaces `url` and `room`: an `RTCDataChannel`, any object with `send(bytes)` and `onmessage`, or a list with one
   * for each peer.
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

  /** `off`, `waiting` for the other players, or `playing`. Also `:state(waiting)` and `:state(playing)`. */
  get state(): 'off' | 'waiting' | 'playing' {
    this.#watching?.abort();
    return this.#state;
  }

  get #state(): NetSession['state'] {
    return this.player ? 'playing' : this.#session ? 'waiting' : 'off';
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

  /** Whether the game is waiting for a peer that has stopped responding. Also `:state(stalled)`. */
  get stalled(): boolean {
    return this.#session?.waitingForPeer ?? false;
  }

  /** `{ping, unconfirmed, rollbacks, resimulated}`; null unless playing. */
  get stats(): NetStats | null {
    return this.#session?.stats ?? null;
  }

  /** Leaves any game that it is in, and waits for a new one. */
  @command join(): void {
    this.#connect(true);
  }

  /** Notifies the other players, and disconnects. The stage keeps running locally. */
  @command leave(): void {
    this.#connect(false);
  }

  /** @internal */
  showState(): void {
    const { elementRecord, player, stalled } = this;
    for (const each of ['waiting', 'playing']) elementRecord.setState(each, this.#state === each);
    for (const each of [1, 2, 3, 4]) elementRecord.setState(`player-${each}`, player === each);
    elementRecord.setState('stalled', stalled);
  }

  protected override onEnable(): void {
    if (!this.#watching) this.#watch();
    this.join();
  }

  protected override onEdit(changes: ReadonlySet<string>): void {
    if (CONNECTION.some((key) => changes.has(key))) this.join();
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
      else
        this.elementRecord.report({
          text: 'has no room, url or transport, so it is not connected; give it room="name".',
        });
    };
    const { signal } = (this.#watching = new AbortController());
    this.runtime.stage.addEventListener('frame', onFrame as EventListener, { signal });
  }

  #connect(wanted: boolean): void {
    if (!wanted || (this.transport ?? this.url ?? this.room)) this.#watching?.abort();
    this.#away = !wanted;
    if (this.#session) this.#session.whenIdle(this.#reopen);
    else this.#reopen();
  }

  readonly #reopen = (): void => {
    this.#session?.close();
    this.#session = null;
    if (!this.#away && this.elementRecord.active && (this.transport ?? this.url ?? this.room)) {
      const part = sessions.need(this.runtime, this.#reopen);
      const text = "another session, a recording or a replay has the stage's input; not connecting.";
      if (this.runtime.system(InputSystem).feed) this.elementRecord.report({ text });
      else if (part) this.#session = new part.Session(this);
    }
    this.showState();
  };
}
