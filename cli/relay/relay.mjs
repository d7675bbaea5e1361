import { WebSocketServer } from 'ws';
import { isAllowed } from './origins.mjs';

/** @typedef {import('ws').WebSocket} Socket */
/** @typedef {typeof LIMITS} Limits */

/** The WebSocket subprotocol, which carries the version of the relay's framing. */
export const PROTOCOL = 'hybrid-stage.1';

export const LIMITS = { maxBytes: 16_384, maxRate: 240, maxRooms: 256, roomSize: 4 };

const MAX_ROOM_NAME = 64;
/**
 * Messages over the rate are dropped, since a slow connection delivers in bursts. At this multiple of the rate, the
 * client is disconnected.
 */
const FLOOD = 10;
/** The most bytes buffered for a client that does not read them. */
const MAX_BACKLOG = 1 << 20;
const HEARTBEAT_MS = 20_000;
/** How long a rejected client has to read the reason. */
const CLOSE_TIMEOUT_MS = 1000;
const POLICY_VIOLATION = 1008;

/**
 * Rejects a client with a close reason, because browsers do not show pages a WebSocket's HTTP status.
 * @param {Socket} socket
 * @param {string} reason
 */
function reject(socket, reason) {
  socket.close(POLICY_VIOLATION, reason);
  setTimeout(() => socket.terminate(), CLOSE_TIMEOUT_MS).unref();
}

/**
 * Forwards each binary message to the others in its sender's room. It prefixes a four-byte sender id, so that no client
 * can impersonate another. The id with no payload means that the sender has left.
 */
export class Relay {
  /** @type {Map<string, Set<Socket>>} */
  #rooms = new Map();
  /** @type {WeakSet<Socket>} */
  #unanswered = new WeakSet();
  #serial = 0;
  #limits;
  #origins;
  #sockets;
  #heartbeat = setInterval(() => this.#dropUnresponsive(), HEARTBEAT_MS).unref();

  /** @param {Partial<Limits> & { origins?: readonly string[] }} options */
  constructor({ origins = [], ...limits } = {}) {
    this.#limits = { ...LIMITS, ...limits };
    this.#origins = origins;
    this.#sockets = new WebSocketServer({ noServer: true, maxPayload: this.#limits.maxBytes });
  }

  /**
   * Takes the server's WebSocket connections, on any path.
   * @param {import('node:http').Server} server
   */
  attach(server) {
    server.on('upgrade', (request, stream, head) =>
      this.#sockets.handleUpgrade(request, stream, head, (socket) => this.#admit(socket, request)),
    );
    return this;
  }

  close() {
    clearInterval(this.#heartbeat);
    for (const socket of this.#sockets.clients) socket.terminate();
  }

  /**
   * @param {Socket} socket
   * @param {import('node:http').IncomingMessage} request
   */
  #admit(socket, { url = '', headers }) {
    // ws closes a socket that breaks the protocol or the size limit, and throws unless someone listens.
    socket.on('error', () => undefined);
    const name = new URLSearchParams(url.replace(/^[^?]*/, '')).get('room') ?? '';
    const refusal = this.#refusal(socket, name, headers.origin);
    if (refusal) reject(socket, refusal);
    else this.#join(socket, name);
  }

  /**
   * @param {Socket} socket
   * @param {string} name
   * @param {string | undefined} origin
   */
  #refusal(socket, name, origin) {
    const { maxRooms, roomSize } = this.#limits;
    const room = this.#rooms.get(name);
    if (!isAllowed(origin, this.#origins)) return "this page's origin is not allowed; start the relay with --origin";
    if (socket.protocol !== PROTOCOL) return `this relay speaks ${PROTOCOL}, and the page does not`;
    if (!name || name.length > MAX_ROOM_NAME) return `a room's name has 1 to ${MAX_ROOM_NAME} characters`;
    if (room) return room.size < roomSize ? null : 'the room is full';
    return this.#rooms.size < maxRooms ? null : 'all its rooms are taken';
  }

  /**
   * @param {Socket} socket
   * @param {string} name
   */
  #join(socket, name) {
    const { maxRate } = this.#limits;
    const room = this.#rooms.get(name) ?? new Set();
    this.#rooms.set(name, room.add(socket));
    const senderId = Buffer.alloc(4);
    senderId.writeUInt32BE(++this.#serial >>> 0);
    let second = 0;
    let count = 0;

    /** @param {Buffer} bytes */
    const broadcast = (bytes) => {
      for (const other of room) {
        if (other.bufferedAmount > MAX_BACKLOG) other.terminate();
        else if (other !== socket) other.send(bytes);
      }
    };
    const withinRate = () => {
      const now = performance.now();
      if (now - second >= 1000) [second, count] = [now, 0];
      if (++count === maxRate * FLOOD) reject(socket, `more than ${maxRate} messages a second`);
      return count <= maxRate && socket.readyState === socket.OPEN;
    };

    socket.on('message', (data, isBinary) => {
      if (!withinRate()) return;
      const bytes = /** @type {Buffer} */ (data);
      if (!isBinary) reject(socket, 'messages must be binary');
      // An empty one would tell the others that its sender has gone.
      else if (bytes.length) broadcast(Buffer.concat([senderId, bytes]));
    });
    // Each ping is answered, also to a client that reads nothing.
    socket.on('ping', () => (socket.bufferedAmount > MAX_BACKLOG ? socket.terminate() : withinRate()));
    socket.on('pong', () => {
      withinRate();
      this.#unanswered.delete(socket);
    });
    socket.on('close', () => {
      room.delete(socket);
      if (room.size) broadcast(senderId);
      else this.#rooms.delete(name);
    });
  }

  /** Terminates clients that missed a ping. A silently dropped connection would otherwise keep its place for ever. */
  #dropUnresponsive() {
    for (const socket of this.#sockets.clients) {
      if (this.#unanswered.has(socket)) socket.terminate();
      else socket.ping();
      this.#unanswered.add(socket);
    }
  }
}
