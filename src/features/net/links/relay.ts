import { bytesOf, toHex, type Link, type LinkListener } from './link.js';

const PROTOCOL = 'hybrid-stage.2';
/** The relay puts the sender's name before each message. */
const NAME_BYTES = 12;
/** The close code with which the relay says that it has no space now. */
const TRY_AGAIN_LATER = 1013;
/**
 * Each packet repeats unacknowledged input, so it is better to drop packets than to queue them on a congested socket.
 * History, which goes to one peer, is dropped first.
 */
const MAX_BUFFERED_BYTES = { all: 65_536, one: 49_152 };
/** Milliseconds until the first attempt to reconnect, and the most between two. */
const RETRY = { first: 200, most: 2000 };
/** The relay is asked for a sign of life at this interval, and a connection is given up after these many quiet ones. */
const BEAT = { milliseconds: 1000, open: 4, connecting: 10 };

/** A message begins with 0 for the whole room, or with 1 and the name of one peer. */
function addressed(bytes: Uint8Array, to?: string): Uint8Array<ArrayBuffer> {
  const head = to ? [1, ...(to.match(/../g) ?? []).map((pair) => parseInt(pair, 16))] : [0];
  const message = new Uint8Array(head.length + bytes.length);
  message.set(head);
  message.set(bytes, head.length);
  return message;
}

/** A link through `hybrid-stage relay`, which derives this page's name from `key`. */
export function linkRelay(url: URL, room: string, key: string, listener: LinkListener): Link {
  const address = new URL(url);
  address.searchParams.set('room', room);
  address.searchParams.set('key', key);
  let socket: WebSocket | null = null;
  let name: string | null = null;
  let wait = RETRY.first;
  let retry = 0;
  // Beats are counted, not timed, so that a page that freezes for a while does not blame the relay.
  let quietBeats = 0;

  function hangUp(): void {
    const old = socket;
    socket = null;
    if (!old) return;
    old.onclose = old.onmessage = null;
    // Closing a socket that is still connecting puts a warning in the console.
    if (old.readyState === WebSocket.CONNECTING) old.onopen = () => old.close();
    else old.close();
  }

  function close(): void {
    clearTimeout(retry);
    clearInterval(heartbeat);
    hangUp();
  }

  function onEnd(code?: number, reason?: string): void {
    hangUp();
    if (name && (!reason || code === TRY_AGAIN_LATER)) {
      listener.lost('the connection to the relay was lost');
      retry = window.setTimeout(connect, wait);
      wait = Math.min(2 * wait, RETRY.most);
      return;
    }
    close();
    const absent = `no relay answers at ${url.host}; "npx hybrid-stage relay" starts one`;
    listener.failed(reason ? `the relay turned this page away: ${reason}` : absent);
  }

  function onMessage({ data }: MessageEvent): void {
    const bytes = bytesOf(data);
    if (!bytes || bytes.length < NAME_BYTES) return;
    const from = toHex(bytes.subarray(0, NAME_BYTES));
    quietBeats = 0;
    wait = RETRY.first;
    // The relay's first message is our own name, which also answers each of our empty messages.
    if (from === (name ??= from)) listener.opened(name);
    else listener.received(bytes.subarray(NAME_BYTES), from);
  }

  function connect(): void {
    quietBeats = 0;
    socket = new WebSocket(address, PROTOCOL);
    socket.binaryType = 'arraybuffer';
    socket.onclose = ({ code, reason }) => onEnd(code, reason);
    socket.onmessage = onMessage;
  }

  connect();
  const heartbeat = setInterval(() => {
    if (!socket) return;
    const open = socket.readyState === WebSocket.OPEN;
    if (++quietBeats >= (open ? BEAT.open : BEAT.connecting)) onEnd();
    else if (open) socket.send(new Uint8Array(0));
  }, BEAT.milliseconds);

  return {
    vouches: true,
    send(bytes, to) {
      const limit = to ? MAX_BUFFERED_BYTES.one : MAX_BUFFERED_BYTES.all;
      if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < limit)
        socket.send(addressed(bytes, to?.toString()));
    },
    close,
  };
}
