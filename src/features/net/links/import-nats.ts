import type { wsconnect } from '@nats-io/nats-core';

/** In a file of its own, since the classic script has another way to load it. */
export function importNats(): Promise<{ wsconnect: typeof wsconnect }> {
  return import('@nats-io/nats-core');
}
