import { causeOf } from '../../core/diagnostics/problems.js';
import { DelayLine } from './delay-line.js';
import type { Link, LinkListener } from './links/link.js';
import { openLink } from './links/open-link.js';
import type { NetSession } from './net-session.js';
import type { Route } from './rollback/directory.js';
import { MAX_PACKET_BYTES } from './rollback/packets.js';

/**
 * A session's link, with the delay and loss that the page adds. Incoming packets are queued until the stage's next
 * frame.
 */
export class SimulatedLink {
  /** What the peers know this page by, once the link has been up. */
  name: string | null = null;
  /** Why the link is down for now, if it is. */
  outage: string | null = null;
  /** Why the link failed for good, if it has. */
  failure: string | null = null;
  readonly #element: NetSession;
  readonly #listener: LinkListener;
  readonly #incoming = new DelayLine<[Uint8Array, Route]>();
  readonly #outgoing = new DelayLine<[Uint8Array<ArrayBuffer>, Route]>();
  #link: Link | null = null;

  /** `onActivity` is called when a packet arrives, or the link goes up or down. */
  constructor(element: NetSession, onActivity: () => void) {
    this.#element = element;
    const change = (fields: Partial<SimulatedLink>): void => {
      Object.assign(this, fields);
      queueMicrotask(onActivity);
    };
    this.#listener = {
      opened: (name) => change({ name, outage: null }),
      lost: (outage) => change({ outage }),
      failed: (cause) => change({ failure: this.failure ?? cause }),
      received: (bytes, route) => {
        if (bytes.length > MAX_PACKET_BYTES) return;
        if (!bytes.length || !this.#shouldDrop) this.#incoming.add([bytes, route], element.addedDelay);
        onActivity();
      },
    };
    this.open();
  }

  get vouches(): boolean {
    return this.#link?.vouches ?? false;
  }

  get #shouldDrop(): boolean {
    // eslint-disable-next-line kit/portable-math -- packet loss is not part of the simulation
    return Math.random() < this.#element.addedLoss;
  }

  /** Opens the link that the element specifies, in place of any other. */
  open(): void {
    this.close();
    this.failure = null;
    try {
      this.#link = openLink(this.#element, this.#listener);
    } catch (error) {
      this.#listener.failed(causeOf(error));
    }
  }

  /** @param atOnce - Skips the added delay and loss, for the last packets before `close`. */
  send(bytes: Uint8Array<ArrayBuffer>, to: Route, atOnce: boolean): void {
    const { addedDelay } = this.#element;
    if (!atOnce && this.#shouldDrop) return;
    if (atOnce || !addedDelay) this.#link?.send(bytes, to);
    else this.#outgoing.add([bytes, to], addedDelay);
  }

  /** Advances the time, and returns the incoming packets that are due. */
  advance(seconds: number): [Uint8Array, Route][] {
    for (const [bytes, to] of this.#outgoing.advance(seconds)) this.#link?.send(bytes, to);
    return this.#incoming.advance(seconds);
  }

  close(): void {
    this.#link?.close();
    this.#link = null;
  }
}
