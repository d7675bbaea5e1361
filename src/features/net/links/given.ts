import { causeOf } from '../../../core/diagnostics/problems.js';
import type { Route } from '../rollback/directory.js';
import type { NetTransport, NetTransportInput } from '../transport.js';
import { bytesOf, type Link, type LinkListener } from './link.js';

type Channel = RTCDataChannel | WebSocket;

interface End {
  readonly route: Route;
  send(bytes: Uint8Array<ArrayBuffer>): void;
  close(): void;
}

const CLOSED = new Uint8Array(0);

/** A transport keeps its route when the page gives a new list with it. */
const routes = new WeakMap<object, number>();
let routeCount = 0;

function routeOf(transport: object): number {
  const route = routes.get(transport) ?? ++routeCount;
  routes.set(transport, route);
  return route;
}

function isDataChannel(transport: unknown): transport is RTCDataChannel {
  return 'RTCDataChannel' in globalThis && transport instanceof RTCDataChannel;
}

function linkChannel(channel: Channel, route: Route, listener: LinkListener): End {
  const listening = new AbortController();
  const { signal } = listening;
  const onMessage = (event: Event): void => {
    const bytes = bytesOf((event as MessageEvent).data);
    if (bytes) listener.received(bytes, route);
  };
  const onClose = (): void =>
    route === undefined ? listener.lost("the transport's WebSocket has closed") : listener.received(CLOSED, route);
  channel.binaryType = 'arraybuffer';
  channel.addEventListener('message', onMessage, { signal });
  channel.addEventListener('close', onClose, { signal });
  return {
    route,
    send(bytes) {
      try {
        if (channel.readyState === 'open' || channel.readyState === WebSocket.OPEN) channel.send(bytes);
      } catch {
        // The channel's buffer is full. Treat this as ordinary packet loss.
      }
    },
    close: () => listening.abort(),
  };
}

function linkOwn(transport: NetTransport, route: Route, listener: LinkListener): End {
  transport.onmessage = (message, from) => {
    const bytes = bytesOf(message) ?? bytesOf((message as { data?: unknown } | null)?.data);
    if (bytes) listener.received(bytes.slice(), route ?? from);
  };
  return {
    route,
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
export function linkGiven(given: NetTransportInput, name: string, listener: LinkListener): Link {
  const ends = [given].flat().map((transport) => {
    // Any number of peers may be behind one WebSocket, or one transport of the page's own.
    const route = Array.isArray(given) || isDataChannel(transport) ? routeOf(transport) : undefined;
    const isChannel = isDataChannel(transport) || transport instanceof WebSocket;
    return isChannel ? linkChannel(transport, route, listener) : linkOwn(transport, route, listener);
  });
  listener.opened(name);
  return {
    vouches: false,
    send(bytes, to) {
      for (const end of ends) if (to === undefined || (end.route ?? to) === to) end.send(bytes);
    },
    close: () => ends.forEach((end) => end.close()),
  };
}
