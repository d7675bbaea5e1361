import { causeOf } from '../../core/diagnostics/problems.js';
import { DelayLine } from './delay-line.js';
import type { Link } from './links/link.js';
import { openLink } from './links/open-link.js';
import type { NetSession } from './net-session.js';
import type { Route } from './rollback/lobby.js';
import { MAX_PACKET_BYTES } from './rollback/packets.js';

/**
 * A session's link, with the delay and loss that the page adds. Incoming packets are queued until the stage's next
 * frame.
 */
export class SimulatedLink {
  /** Why the link failed, if it has. */
  failure: string | null = null;
  readonly #element: NetSession;
  readonly #incoming = new DelayLine<[Uint8Array, Route]>();
  readonly #outgoing = new DelayLine<Uint8Array<ArrayBuffer>>();
  #link: Link | null = null;

  /** `onActivity` is called when a packet arrives or the link fails. */
  constructor(element: NetSession, onActivity: () => void) {
    this.#element = element;
    const failed = (cause: string): void => {
      this.failure ??= cause;
      queueMicrotask(onActivity);
    };
    const received = (bytes: Uint8Array, route: Route): void => {
      if (bytes.length > MAX_PACKET_BYTES) return;
      if (!bytes.length || !this.#shouldDrop) this.#incoming.add([bytes, route], element.addedDelay);
      onActivity();
    };
    try {
      this.#link = openLink(element, { received, failed });
    } catch (error) {
      failed(causeOf(error));
    }
  }

  get #shouldDrop(): boolean {
    // eslint-disable-next-line kit/portable-math -- packet loss is not part of the simulation
    return Math.random() < this.#element.addedLoss;
  }

  /** @param atOnce - Skips the added delay and loss, for the last packets before `close`. */
  send(bytes: Uint8Array<ArrayBuffer>, atOnce: boolean): void {
    const { addedDelay } = this.#element;
    if (!atOnce && this.#shouldDrop) return;
    if (atOnce || !addedDelay) this.#link?.send(bytes);
    else this.#outgoing.add(bytes, addedDelay);
  }

  /** Advances the time, and returns the incoming packets that are due. */
  advance(seconds: number): [Uint8Array, Route][] {
    for (const bytes of this.#outgoing.advance(seconds)) this.#link?.send(bytes);
    return this.#incoming.advance(seconds);
  }

  close(): void {
    this.#link?.close();
    this.#link = null;
  }
}
