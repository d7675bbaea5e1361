import type { ConnectionOptions, NatsConnection } from '@nats-io/nats-core';
import { causeOf } from '../../../core/diagnostics/problems.js';
import { randomId } from '../random-id.js';
import type { Link, LinkListener } from './link.js';

/** Escapes a name as one subject token, since dots, spaces, `*` and `>` are special in NATS. */
function tokenOf(name: string): string {
  return name.replace(/[^\w-]/gu, (letter) => `%${letter.codePointAt(0)?.toString(16)};`);
}

function optionsFor({ protocol, username, password, host, pathname, search }: URL): ConnectionOptions {
  if (/%(?![\da-f]{2})/i.test(`${username}:${password}`))
    throw new Error('in the user and the password of url, write % as %25');
  const [user, pass] = [username, password].map(decodeURIComponent);
  return {
    servers: `${protocol}//${host}${pathname}${search}`,
    ...(pass ? { user, pass } : user ? { token: user } : {}),
    noEcho: true,
    // The kit contacts no host that the page did not name.
    ignoreClusterUpdates: true,
  };
}

/**
 * A link through a NATS server's WebSocket port. Each peer publishes to `hybrid-stage.<room>.<user>.<peer>`, so that
 * the server's permissions can stop one user from impersonating another.
 */
export function linkNats(url: URL, room: string, listener: LinkListener): Link {
  const options = optionsFor(url);
  const subject = `hybrid-stage.${tokenOf(room)}`;
  const own = `${subject}.${tokenOf(options.user ?? 'guest')}.${randomId()}`;
  let connection: NatsConnection | null = null;
  let closed = false;
  const fail = (error: unknown): void => {
    if (!closed) listener.failed(`NATS at ${url.host} failed: ${causeOf(error) || 'it does not answer'}`);
  };

  async function run(): Promise<void> {
    const { wsconnect } = await import('@nats-io/nats-core');
    if (closed) return;
    connection = await wsconnect(options);
    if (closed) return connection.close();
    connection.subscribe(`${subject}.*.*`, {
      callback: (error, message) => (error ? fail(error) : listener.received(message.data, message.subject)),
    });
    // Publish permission errors are reported only here. The iterator ends when the connection closes.
    for await (const status of connection.status()) if (status.type === 'error') fail(status.error);
    fail((await connection.closed()) ?? 'the connection was lost');
  }
  run().catch(fail);

  return {
    send(bytes) {
      if (connection && !connection.isClosed()) connection.publish(own, bytes);
    },
    close() {
      closed = true;
      // Flush first: the `bye` packet is still in the client's buffer.
      const close = (): Promise<void> | undefined => connection?.close();
      void connection?.flush().then(close, close);
    },
  };
}
