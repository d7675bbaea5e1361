import type { Directory, Entry, LocalPeer } from './directory.js';
import type { Match } from './match.js';
import { CORROBORATED_TIMEOUT } from './membership.js';

/** A game that one peer has started alone gives way to another for this many frames. */
const YOUNG_FRAMES = 600;

/**
 * Whether the game has gone on without us, so that we must give up our side of it and catch up with the others.
 * @param wasOffline - Whether our own connection has just been down, which makes one player's word enough.
 */
export function isLeftBehind(self: LocalPeer, match: Match, directory: Directory, wasOffline: boolean): boolean {
  const { history, frame } = match.timeline;
  const { roster, rosters } = history;
  const { live, peers } = match.membership;
  const strangers = directory.entries.filter(
    ({ hello }) => hello.role === 'playing' && !hello.ids.includes(self.id) && history.indexOf(hello.stamp) < 0,
  );
  if (!strangers.length) return false;
  if (rosters.length === 1 && !peers.length && frame < YOUNG_FRAMES) {
    const isBetter = ({ id, hello }: Entry): boolean =>
      hello.ids.filter(Boolean).length > 1 || (hello.since - self.since || id - self.id) < 0;
    return strangers.some(isBetter);
  }
  const rivals = strangers.filter(({ hello }) => hello.game === rosters[0].stamp);
  const isRival = ({ id, name }: { id: number; name: string }): boolean =>
    rivals.some((rival) => rival.id === id && rival.name === name);
  // They have dropped us, and we have not dropped them.
  if (peers.some(isRival))
    return wasOffline || live.every((peer) => isRival(peer) || peer.silence > CORROBORATED_TIMEOUT);
  // Each side has dropped the other. The larger side stays, or else the one with the lowest seat.
  const known = rivals.find(({ name }) => rosters.some(({ seats }) => seats.some((seat) => seat.name === name)));
  if (!known) return false;
  const { stamp, ids } = known.hello;
  const lead = rivals.filter(({ hello }) => hello.stamp === stamp).length - (peers.length + 1);
  return (lead || roster.seats.findIndex(({ id }) => id) - ids.findIndex(Boolean) || roster.stamp - stamp) > 0;
}
