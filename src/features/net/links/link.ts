import type { Route } from '../rollback/lobby.js';

/** A way to all the other peers. What is sent while it cannot be is lost, which the protocol allows for. */
export interface Link {
  send(bytes: Uint8Array<ArrayBuffer>): void;
  close(): void;
}

export interface LinkListener {
  /** No bytes at all mean that the route has closed. */
  heard(bytes: Uint8Array, route?: Route): void;
  /** The link is of no more use. `cause` is a clause, such as "the relay closed the connection". */
  failed(cause: string): void;
}

/** Null for anything but binary data. */
export function bytesOf(data: unknown): Uint8Array | null {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return data instanceof ArrayBuffer ? new Uint8Array(data) : null;
}
