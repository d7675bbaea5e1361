import { CORROBORATED_TIMEOUT } from './rollback/membership.js';
import type { Party } from './rollback/party.js';

/** `quiet` has stopped answering, `joining` is catching up, and `away` has left a seat that is held for them. */
export type SeatStatus = 'free' | 'here' | 'quiet' | 'joining' | 'away';

/** Who is in the room, as far as this machine knows. It is for display only. */
export interface RoomView {
  readonly seats: readonly { readonly status: SeatStatus; readonly own: boolean }[];
  /** How many watch, this page included. */
  readonly spectators: number;
}

export function viewOf(party: Party, holdSeat: number): RoomView {
  const { self, directory, lobby, match, timeline } = party;
  const { entries } = directory;
  const roster = timeline?.history.roster;
  const proposal = lobby?.proposal ?? directory.players.at(0)?.hello.ids ?? [];
  const seats = Array.from({ length: self.players }, (_, seat): RoomView['seats'][number] => {
    if (!roster || !timeline) return { status: proposal[seat] ? 'here' : 'free', own: proposal[seat] === self.id };
    const { id, name, from } = roster.seats[seat];
    const own = name === self.name && party.phase !== 'watching';
    const silence = match?.membership.peers.find((peer) => peer.seat === seat)?.silence ?? 0;
    if (id && from && timeline.frame <= from) return { status: 'joining', own };
    if (id) return { status: silence > CORROBORATED_TIMEOUT ? 'quiet' : 'here', own };
    if (own || entries.some((entry) => entry.name === name && /joining|ready/.test(entry.hello.role)))
      return { status: 'joining', own };
    return { status: name && (match?.seating.isHeld(seat, holdSeat) ?? true) ? 'away' : 'free', own };
  });
  const watching = entries.filter(
    ({ name, hello: { role } }) =>
      role === 'watching' || (role === 'ready' && roster?.seats.every((seat) => seat.name && seat.name !== name)),
  );
  return { seats, spectators: watching.length + Number(party.phase === 'watching') };
}
