import { causeOf } from '../../../core/diagnostics/problems.js';
import type { Route } from '../rollback/lobby.js';
import type { NetTransport, NetTransportInput } from '../transport.js';
import { bytesOf, type Link, type LinkListener } from './link.js';

const CLOSED = new Uint8Array(0);

function isChannel(transport: unknown): transport is RTCDataChannel {
  return 'RTCDataChannel' in globalThis && transport instanceof RTCDataChannel;
}

function linkChannel(channel: RTCDataChannel, route: Route, listener: LinkListener): Link {
  const listening = new AbortController();
  const { signal } = listening;
  const onMessage = ({ data }: MessageEvent): void => {
    const bytes = bytesOf(data);
    if (bytes) listener.received(bytes, route);
  };
  channel.binaryType = 'arraybuffer';
  channel.addEventListener('message', onMessage, { signal });
  channel.addEventListener('close', () => listener.received(CLOSED, route), { signal });
  return {
    send(bytes) {
      try {
        channel.send(bytes);
      } catch {
        // The channel is not open, or its buffer is full. Treat this as ordinary packet loss.
      }
    },
    close: () => listening.abort(),
  };
}

function linkOwn(transport: NetTransport, route: Route, listener: LinkListener): Link {
  transport.onmessage = (message, from) => {
    const bytes = bytesOf(message) ?? bytesOf((message as { data?: unknown } | null)?.data);
    if (bytes) listener.received(bytes.slice(), route ?? from);
  };
  return {
    send(bytes) {
      try {
        transport.send(bytes);
      } catch (error) {
        listener.failed(`the transport's send() threw: ${causeOf(error)}`);
      }
    },
    close: () => void (transport.onmessage = null),
  };
}

/** A link over transports that the page supplied. The page remains responsible for closing them. */
export function linkGiven(given: NetTransportInput, listener: LinkListener): Link {
  const links = [given].flat().map((transport, index) => {
    if (isChannel(transport)) return linkChannel(transport, index, listener);
    return linkOwn(transport, Array.isArray(given) ? index : undefined, listener);
  });
  return {
    send: (bytes) => links.forEach((link) => link.send(bytes)),
    close: () => links.forEach((link) => link.close()),
  };
}
