/**
 * A custom connection to the other peers. It may lose, delay and reorder messages, but must keep each one whole.
 */
export interface NetTransport {
  /** Sends to all the other peers. */
  send(bytes: Uint8Array<ArrayBuffer>): void;
  /**
   * The session sets this; call it with each message, as bytes or as an event with `data`. `from` is any identifier of
   * the sender that the sender cannot choose. It stops one peer from impersonating another.
   */
  onmessage?: ((message: Uint8Array | ArrayBuffer | { data: unknown }, from?: number | string) => void) | null;
}

type AnyTransport = NetTransport | RTCDataChannel | WebSocket;

/** One transport to all the other peers, or a list with one to each. */
export type NetTransportInput = AnyTransport | readonly AnyTransport[];
