import { createHash } from 'node:crypto';
import { WebSocketServer } from 'ws';
import { isAllowed } from './origins.mjs';

/** @typedef {import('ws').WebSocket} Socket */
/** @typedef {typeof LIMITS} Limits */

/** The WebSocket subprotocol, which carries the version of the relay's framing. */
export const PROTOCOL = 'hybrid-stage.2';

export const LIMITS = { maxBytes: 16_384, maxRate: 240, maxRooms: 256, roomSize: 16 };

const MAX_ROOM_NAME = 64;
const MIN_KEY_LENGTH = 16;
const NAME_BYTES = 12;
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
const TRY_AGAIN_LATER = 1013;

/**
 * Rejects a client with a close reason, because browsers do not show pages a WebSocket's HTTP status.
 * @param {Socket} socket
 * @param {string} reason
 */
function reject(socket, reason, code = POLICY_VIOLATION) {
  socket.close(code, reason);
  setTimeout(() => socket.terminate(), CLOSE_TIMEOUT_MS).unref();
}

/**
 * Forwards each binary message within its sender's room, behind the sender's name. A name is a hash of the client's
 * secret key, so no client can impersonate another, and it is the same after a reload or a restart of the relay.
 * docs/net-protocol.md describes the framing.
 */
export class Relay {
  /**
   * The clients of each room, by name.
   * @type {Map<string, Map<string, Socket>>}
   */
  #rooms = new Map();
  /** @type {WeakSet<Socket>} */
  #unanswered = new WeakSet();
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
    const query = new URLSearchParams(url.replace(/^[^?]*/, ''));
    const [room, key] = [query.get('room') ?? '', query.get('key') ?? ''];
    const name = createHash('sha256')
      .update(JSON.stringify([room, key]))
      .digest()
      .subarray(0, NAME_BYTES);
    const refusal = this.#refusal(socket, room, key, headers.origin);
    const shortage = this.#shortage(room, name.toString('hex'));
    if (refusal) reject(socket, refusal);
    else if (shortage) reject(socket, shortage, TRY_AGAIN_LATER);
    else this.#join(socket, room, name);
  }

  /**
   * @param {Socket} socket
   * @param {string} room
   * @param {string} key
   * @param {string | undefined} origin
   */
  #refusal(socket, room, key, origin) {
    if (!isAllowed(origin, this.#origins)) return "this page's origin is not allowed; start the relay with --origin";
    if (socket.protocol !== PROTOCOL) return `this relay speaks ${PROTOCOL}, and the page does not`;
    if (!room || room.length > MAX_ROOM_NAME) return `a room's name has 1 to ${MAX_ROOM_NAME} characters`;
    return key.length < MIN_KEY_LENGTH ? `a key has at least ${MIN_KEY_LENGTH} characters` : null;
  }

  /**
   * @param {string} roomName
   * @param {string} name
   */
  #shortage(roomName, name) {
    const { maxRooms, roomSize } = this.#limits;
    const room = this.#rooms.get(roomName);
    if (room) return room.size < roomSize || room.has(name) ? null : 'the room is full';
    return this.#rooms.size < maxRooms ? null : 'all its rooms are taken';
  }

  /**
   * @param {Socket} socket
   * @param {string} roomName
   * @param {Buffer} nameBytes
   */
  #join(socket, roomName, nameBytes) {
    const { maxRate } = this.#limits;
    const name = nameBytes.toString('hex');
    /** @type {Map<string, Socket>} */
    const room = this.#rooms.get(roomName) ?? new Map();
    // A client whose line has dropped may be back before its old connection has timed out.
    const former = room.get(name);
    if (former) reject(former, 'the same player has connected again');
    this.#rooms.set(roomName, room.set(name, socket));
    let second = 0;
    let count = 0;

    /** @type {(to: Socket | undefined, bytes: Buffer) => void} */
    const deliver = (to, bytes) => (to && to.bufferedAmount > MAX_BACKLOG ? to.terminate() : to?.send(bytes));
    /** @param {Buffer} bytes */
    const broadcast = (bytes) => {
      for (const other of room.values()) if (other !== socket) deliver(other, bytes);
    };
    /** @param {Buffer} message */
    const forward = (message) => {
      const start = message[0] ? 1 + NAME_BYTES : 1;
      // A name alone would tell the others that the sender has gone.
      if (message.length <= start) return;
      const bytes = Buffer.concat([nameBytes, message.subarray(start)]);
      if (message[0]) deliver(room.get(message.toString('hex', 1, start)), bytes);
      else broadcast(bytes);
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
      else if (bytes.length) forward(bytes);
      else deliver(socket, nameBytes);
    });
    // Each ping is answered, also to a client that reads nothing.
    socket.on('ping', () => (socket.bufferedAmount > MAX_BACKLOG ? socket.terminate() : withinRate()));
    socket.on('pong', () => {
      withinRate();
      this.#unanswered.delete(socket);
    });
    socket.on('close', () => {
      if (room.get(name) !== socket) return;
      room.delete(name);
      if (room.size) broadcast(nameBytes);
      else this.#rooms.delete(roomName);
    });
    socket.send(nameBytes);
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
