import type { ConnectionOptions, NatsConnection } from '@nats-io/nats-core';
import { causeOf } from '../../../core/diagnostics/problems.js';
import type { Route } from '../rollback/directory.js';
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
    maxReconnectAttempts: -1,
    reconnectTimeWait: 500,
    // A line that goes dead without closing is noticed within five seconds.
    pingInterval: 1500,
    maxPingOut: 2,
    // The kit contacts no host that the page did not name.
    ignoreClusterUpdates: true,
  };
}

/**
 * A link through a NATS server's WebSocket port. Each peer publishes to `hybrid-stage.<room>.<user>.<peer>`, so that
 * the server's permissions can stop one user from impersonating another. What is for one peer has `<room>~<user>~<peer>`
 * as its room.
 */
export function linkNats(url: URL, room: string, peer: string, listener: LinkListener): Link {
  const options = optionsFor(url);
  const name = `${tokenOf(options.user ?? 'guest')}.${peer}`;
  const subjectFor = (to?: Route): string =>
    `hybrid-stage.${tokenOf(room)}${to ? `~${String(to).replace('.', '~')}` : ''}`;
  let connection: NatsConnection | null = null;
  let up = false;
  let closed = false;
  const fail = (error: unknown): void => {
    if (!closed) listener.failed(`NATS at ${url.host} failed: ${causeOf(error) || 'it does not answer'}`);
  };
  const setUp = (value: boolean): void => {
    up = value;
    if (closed) return;
    if (up) listener.opened(name);
    else listener.lost(`the connection to NATS at ${url.host} was lost`);
  };

  async function run(): Promise<void> {
    const { wsconnect } = await import('@nats-io/nats-core');
    if (closed) return;
    connection = await wsconnect(options);
    if (closed) return connection.close();
    for (const subject of [subjectFor(), subjectFor(name)]) {
      connection.subscribe(`${subject}.*.*`, {
        callback: (error, message) =>
          error ? fail(error) : listener.received(message.data, message.subject.slice(subject.length + 1)),
      });
    }
    setUp(true);
    // Publish permission errors are reported only here. The iterator ends when the connection closes.
    for await (const status of connection.status()) {
      if (status.type === 'error') fail(status.error);
      else if (status.type === 'disconnect' || status.type === 'staleConnection') setUp(false);
      else if (status.type === 'reconnect') setUp(true);
    }
    fail((await connection.closed()) ?? 'the connection was lost');
  }
  run().catch(fail);

  return {
    vouches: true,
    send(bytes, to) {
      if (up && connection && !connection.isClosed()) connection.publish(`${subjectFor(to)}.${name}`, bytes);
    },
    close() {
      closed = true;
      const close = (): Promise<void> | undefined => connection?.close();
      // Flush first: the `bye` packet is still in the client's buffer.
      void (up ? connection?.flush().then(close, close) : close());
    },
  };
}
