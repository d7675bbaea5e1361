import type { Route } from '../rollback/lobby.js';

/** A connection to all other peers. Packets sent while it is unavailable are lost, which the protocol tolerates. */
export interface Link {
  send(bytes: Uint8Array<ArrayBuffer>): void;
  close(): void;
}

export interface LinkListener {
  /** An empty `bytes` means that the route has closed. */
  received(bytes: Uint8Array, route?: Route): void;
  /** The link has failed permanently. `cause` is a clause, such as "the relay closed the connection". */
  failed(cause: string): void;
}

/** Returns null for anything but binary data. */
export function bytesOf(data: unknown): Uint8Array | null {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return data instanceof ArrayBuffer ? new Uint8Array(data) : null;
}
