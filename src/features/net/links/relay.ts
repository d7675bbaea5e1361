import { bytesOf, type Link, type LinkListener } from './link.js';

const PROTOCOL = 'hybrid-stage.1';
/** The relay puts the sender's number before each message. */
const STAMP_BYTES = 4;
/**
 * Each packet repeats unacknowledged input, so it is better to drop packets than to queue them on a congested socket.
 */
const LONGEST_BACKLOG = 65_536;

/** A link through `hybrid-stage relay`. */
export function linkRelay(url: URL, room: string, listener: LinkListener): Link {
  const address = new URL(url);
  address.searchParams.set('room', room);
  const socket = new WebSocket(address, PROTOCOL);
  let silentEnd = `no relay answers at ${url.host}; "npx hybrid-stage relay" starts one`;
  socket.binaryType = 'arraybuffer';
  socket.onopen = () => (silentEnd = 'the connection to the relay was lost');
  socket.onclose = ({ reason }) => listener.failed(reason ? `the relay turned this page away: ${reason}` : silentEnd);
  socket.onmessage = ({ data }) => {
    const bytes = bytesOf(data);
    if (bytes && bytes.length >= STAMP_BYTES) {
      listener.heard(bytes.subarray(STAMP_BYTES), new DataView(bytes.buffer).getUint32(0));
    }
  };
  return {
    send(bytes) {
      if (socket.readyState === WebSocket.OPEN && socket.bufferedAmount < LONGEST_BACKLOG) socket.send(bytes);
    },
    close() {
      socket.onclose = socket.onmessage = null;
      // Closing a socket that is still connecting puts a warning in the console.
      if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
      else socket.close();
    },
  };
}
