import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { Relay } from '../relay/relay.mjs';
import { urlOf } from '../serving/server.mjs';
import { OWN } from './routes.mjs';

const MAX_MESSAGE_BYTES = 8192;

/**
 * Takes a server's WebSocket connections: those of its own pages' watchers, and on any other path those of the relay.
 * @param {import('node:http').Server} server
 * @param {(socket: import('ws').WebSocket, page: string) => void} onPage
 */
export function acceptSockets(server, onPage) {
  const pages = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  // The relay takes every connection of the server that it is given, so it gets one that does not listen.
  const forRelay = createServer();
  new Relay().attach(forRelay);
  server.on('upgrade', (request, stream, head) => {
    try {
      const url = urlOf(request);
      if (url.pathname !== `${OWN}watch`) return void forRelay.emit('upgrade', request, stream, head);
      if (request.headers.origin !== url.origin) return void stream.destroy();
      pages.handleUpgrade(request, stream, head, (socket) => {
        // ws closes a socket that breaks the protocol or the size limit, and throws unless someone listens.
        socket.on('error', () => undefined);
        onPage(socket, url.searchParams.get('page') ?? '/');
      });
    } catch {
      stream.destroy();
    }
  });
}
