import type { Entry } from './directory.js';
import type { History } from './history.js';
import type { Ask, Chunk, Message } from './packets.js';

/** Bytes a second for all who ask, so that a player's own input never waits behind history. */
const RATE = 300_000;
/** An answer ends once it has this many bytes. The peer then asks again. */
const ANSWER_BYTES = 32_000;
/** A packet counts as at least this many bytes, which keeps a player under the relay's limit on messages. */
const LEAST_PACKET_BYTES = 3000;

/** Sends a message to one peer, and returns its size in bytes. */
type Send = (message: Message, to: Entry) => number;

/** Answers the peers who catch up with the game or watch it, in turn and at a limited rate. */
export class HistoryServer {
  readonly #history: History;
  readonly #send: Send;
  /** Each peer's latest request, oldest peer first. */
  readonly #asks = new Map<Entry, Ask>();
  #allowance = 0;

  constructor(history: History, send: Send) {
    this.#history = history;
    this.#send = send;
  }

  receive(ask: Ask, from: Entry): void {
    this.#asks.set(from, ask);
  }

  advance(seconds: number): void {
    this.#allowance = Math.min(ANSWER_BYTES / 2, this.#allowance + seconds * RATE);
    for (const [entry, ask] of this.#asks) {
      if (!entry.listed || this.#history.closed) this.#asks.delete(entry);
      else if (this.#allowance > 0) {
        this.#asks.delete(entry);
        this.#allowance -= this.#answer(ask, entry);
      }
    }
  }

  /** Returns the bytes that it has spent. */
  #answer({ stamp, frame }: Ask, entry: Entry): number {
    const history = this.#history;
    const { rosters } = history;
    const send = (message: Message): number => Math.max(LEAST_PACKET_BYTES, this.#send(message, entry));
    let index = stamp ? history.indexOf(stamp) : 0;
    if (index < 0) return send({ kind: 'unknown', to: entry.id, stamp });
    let first = Math.max(frame, rosters[index].frame);
    let [spent, announced] = [0, stamp !== 0];
    for (let more = false; !more && index < rosters.length;) {
      const end = rosters.at(index + 1)?.frame ?? history.count;
      if (first >= end && announced) {
        [first, announced] = [end, false];
        index++;
        continue;
      }
      const rows = history.read(first, end);
      more = spent + LEAST_PACKET_BYTES >= ANSWER_BYTES;
      const chunk: Chunk = { kind: 'history', to: entry.id, roster: rosters[index], first, rows, more };
      spent += send(chunk);
      [first, announced] = [first + rows.length, true];
    }
    return spent;
  }
}
