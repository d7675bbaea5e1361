import type { NetSession } from '../net-session.js';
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
export function openLink({ transport, url, room, baseURI }: NetSession, listener: LinkListener): Link {
  if (transport) return linkGiven(transport, listener);
  if (!url) return linkTabs(room ?? DEFAULT_ROOM, listener);
  const link = NATS.test(url) ? linkNats : linkRelay;
  return link(socketAddress(url.replace(NATS, ''), baseURI), room ?? DEFAULT_ROOM, listener);
}
