import type { Route } from '../rollback/directory.js';

/** A connection to all other peers. Packets sent while it is unavailable are lost, which the protocol tolerates. */
export interface Link {
  /** Whether each packet's route is its sender's name. */
  readonly vouches: boolean;
  /** @param to - The route of the one peer that needs it. A link may send it to all. */
  send(bytes: Uint8Array<ArrayBuffer>, to?: Route): void;
  close(): void;
}

/** Each `cause` is a clause, such as "the connection to the relay was lost". */
export interface LinkListener {
  /** The link is up, for the first time or again. `name` is what the peers know this page by. */
  opened(name: string): void;
  /** An empty `bytes` means that the route has closed. */
  received(bytes: Uint8Array, route?: Route): void;
  /** The link is down, and is trying to come back. */
  lost(cause: string): void;
  /** The link has failed permanently. */
  failed(cause: string): void;
}

/** Returns null for anything but binary data. */
export function bytesOf(data: unknown): Uint8Array | null {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return data instanceof ArrayBuffer ? new Uint8Array(data) : null;
}

export function toHex(bytes: Uint8Array): string {
  return bytes.reduce((hex, byte) => hex + byte.toString(16).padStart(2, '0'), '');
}
