import type { NetSession } from '../net-session.js';
import { seatKeyOf } from '../seat-key.js';
import { linkGiven } from './given.js';
import type { Link, LinkListener } from './link.js';
import { linkNats } from './nats.js';
import { linkRelay } from './relay.js';
import { linkTabs } from './tabs.js';

const DEFAULT_ROOM = 'lobby';
const NATS = /^nats\+/i;

/** Resolves a WebSocket URL. `localhost:8787` is a host, and `/relay` is a path on the page's host. */
function socketAddress(text: string, base: string): URL {
  const full = /^[^/]+:\d+(\/|$)/.test(text) ? `//${text}` : text;
  const href = URL.canParse(full, base) ? new URL(full, base).href.replace(/^http/, 'ws').replace(/#.*/, '') : '';
  if (/^wss?:/.test(href)) return new URL(href);
  throw new Error('url must begin with ws:// or wss:// for a relay, or with nats+ws:// or nats+wss:// for NATS');
}

/** Opens the link that the element specifies. Throws if its settings are invalid. */
export function openLink(element: NetSession, listener: LinkListener): Link {
  const { transport, url, baseURI } = element;
  const room = element.room ?? DEFAULT_ROOM;
  const { secret, name } = seatKeyOf(element);
  if (transport) return linkGiven(transport, name, listener);
  if (!url) return linkTabs(room, name, listener);
  const address = socketAddress(url.replace(NATS, ''), baseURI);
  return NATS.test(url) ? linkNats(address, room, name, listener) : linkRelay(address, room, secret, listener);
}
