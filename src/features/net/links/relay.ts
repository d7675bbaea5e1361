import { bytesOf, type Link, type LinkListener } from './link.js';

const PROTOCOL = 'hybrid-stage.1';
/** The relay puts the sender's number before each message. */
const SENDER_BYTES = 4;
/**
 * Each packet repeats unacknowledged input, so it is better to drop packets than to queue them on a congested socket.
 */
const MAX_BUFFERED_BYTES = 65_536;

/** A link through `hybrid-stage relay`. */
export function linkRelay(url: URL, room: string, listener: LinkListener): Link {
  const address = new URL(url);
  address.searchParams.set('room', room);
  const socket = new WebSocket(address, PROTOCOL);
  let defaultCloseCause = `no relay answers at ${url.host}; "npx hybrid-stage relay" starts one`;
  socket.binaryType = 'arraybuffer';
  socket.onopen = () => (defaultCloseCause = 'the connection to the relay was lost');
  socket.onclose = ({ reason }) =>
    listener.failed(reason ? `the relay turned this page away: ${reason}` : defaultCloseCause);
  socket.onmessage = ({ data }) => {
    const bytes = bytesOf(data);
    if (bytes && bytes.length >= SENDER_BYTES) {
      listener.received(bytes.subarray(SENDER_BYTES), new DataView(bytes.buffer).getUint32(0));
    }
  };
  return {
    send(bytes) {
      if (socket.readyState === WebSocket.OPEN && socket.bufferedAmount < MAX_BUFFERED_BYTES) socket.send(bytes);
    },
    close() {
      socket.onclose = socket.onmessage = null;
      // Closing a socket that is still connecting puts a warning in the console.
      if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
      else socket.close();
    },
  };
}
