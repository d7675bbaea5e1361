import { bytesOf, type Link, type LinkListener } from './link.js';

/** A link to the other same-origin pages that are open in this browser. */
export function linkTabs(room: string, listener: LinkListener): Link {
  const channel = new BroadcastChannel(`hybrid-stage ${room}`);
  channel.onmessage = ({ data }) => {
    const bytes = bytesOf(data);
    if (bytes) listener.received(bytes);
  };
  return { send: (bytes) => channel.postMessage(bytes), close: () => channel.close() };
}
