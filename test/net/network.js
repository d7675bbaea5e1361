import { Random } from '../../src/math/random.js';

export const DT = 1 / 60;
/** Seconds each way. With this much jitter, packets are often reordered. */
export const BAD_LINE = { delay: 0.15, jitter: 0.04, loss: 0.05 };

const INPUTS_KIND = 1;

/** Connects transports in simulated time, with seeded random jitter and loss. */
export class Network {
  ends = [];
  lost = 0;
  overtaken = 0;
  /** Whether the connection from one end to another is cut. */
  isCut = () => false;
  #random;
  #now = 0;
  #sent = 0;
  #flying = [];
  #newest = new Map();

  constructor({ delay = 0, jitter = 0, loss = 0, seed = 1 } = {}) {
    Object.assign(this, { delay, jitter, loss });
    this.#random = new Random(seed);
  }

  /** A new transport. Its `last` is the packet that it last sent, and `progress` the last with its input. */
  end() {
    const from = this.ends.length;
    const send = (bytes, to) => {
      if (bytes[2] === INPUTS_KIND) end.progress = bytes;
      this.#send(from, (end.last = bytes), to);
    };
    const end = { send, onmessage: null };
    this.ends.push(end);
    return end;
  }

  pass(seconds = DT) {
    const now = (this.#now += seconds);
    const arrived = this.#flying.filter(({ due }) => due <= now).sort((a, b) => a.due - b.due);
    this.#flying = this.#flying.filter(({ due }) => due > now);
    for (const { from, to, bytes, serial } of arrived) {
      const way = `${from} ${to}`;
      if (serial < this.#newest.get(way)) this.overtaken++;
      else this.#newest.set(way, serial);
      this.ends[to].onmessage?.(bytes, from);
    }
  }

  #send(from, bytes, only) {
    for (const to of this.ends.keys()) {
      if (to === from || to !== (only ?? to) || this.isCut(from, to)) continue;
      const due = this.#now + this.delay + this.jitter * (2 * this.#random.next() - 1);
      if (this.#random.next() < this.loss) this.lost++;
      else this.#flying.push({ from, to, bytes, due, serial: this.#sent++ });
    }
  }
}
