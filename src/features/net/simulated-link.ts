import { causeOf } from '../../core/diagnostics/problems.js';
import { DelayLine } from './delay-line.js';
import type { Link } from './links/link.js';
import { openLink } from './links/open-link.js';
import type { NetSession } from './net-session.js';
import type { Route } from './rollback/lobby.js';
import { MAX_PACKET_BYTES } from './rollback/packets.js';

/** A session's link, with the delay and loss that the page adds. What comes in waits here for the stage's next frame. */
export class SimulatedLink {
  /** Why it is of no more use. */
  failure: string | null = null;
  readonly #element: NetSession;
  readonly #incoming = new DelayLine<[Uint8Array, Route]>();
  readonly #outgoing = new DelayLine<Uint8Array<ArrayBuffer>>();
  #link: Link | null = null;

  /** `onNews` is called when something has come, or the link has failed. */
  constructor(element: NetSession, onNews: () => void) {
    this.#element = element;
    const failed = (cause: string): void => {
      this.failure ??= cause;
      queueMicrotask(onNews);
    };
    const heard = (bytes: Uint8Array, route: Route): void => {
      if (bytes.length > MAX_PACKET_BYTES) return;
      if (!bytes.length || !this.#loses) this.#incoming.add([bytes, route], element.addedDelay);
      onNews();
    };
    try {
      this.#link = openLink(element, { heard, failed });
    } catch (error) {
      failed(causeOf(error));
    }
  }

  get #loses(): boolean {
    // eslint-disable-next-line kit/portable-math -- which packets are lost is no part of the run
    return Math.random() < this.#element.addedLoss;
  }

  /** @param atOnce - With no added delay or loss, for the last words before `close`. */
  send(bytes: Uint8Array<ArrayBuffer>, atOnce: boolean): void {
    const { addedDelay } = this.#element;
    if (!atOnce && this.#loses) return;
    if (atOnce || !addedDelay) this.#link?.send(bytes);
    else this.#outgoing.add(bytes, addedDelay);
  }

  /** Lets time pass, and gives what has come. */
  pass(seconds: number): [Uint8Array, Route][] {
    for (const bytes of this.#outgoing.pass(seconds)) this.#link?.send(bytes);
    return this.#incoming.pass(seconds);
  }

  close(): void {
    this.#link?.close();
    this.#link = null;
  }
}
