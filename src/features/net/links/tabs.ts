import { bytesOf, type Link, type LinkListener } from './link.js';

/** A link to the other same-origin pages that are open in this browser. */
export function linkTabs(room: string, name: string, listener: LinkListener): Link {
  const channel = new BroadcastChannel(`hybrid-stage ${room}`);
  channel.onmessage = ({ data }: MessageEvent<{ from?: string; to?: string; bytes?: unknown } | null>) => {
    const bytes = bytesOf(data?.bytes);
    if (bytes && (data?.to ?? name) === name) listener.received(bytes, data?.from);
  };
  listener.opened(name);
  return {
    vouches: true,
    send: (bytes, to) => channel.postMessage({ from: name, to, bytes }),
    close: () => channel.close(),
  };
}
