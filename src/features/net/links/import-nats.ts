import type { wsconnect } from '@nats-io/nats-core';

/** This has its own file because the classic script loads the client differently. */
export function importNats(): Promise<{ wsconnect: typeof wsconnect }> {
  return import('@nats-io/nats-core');
}
