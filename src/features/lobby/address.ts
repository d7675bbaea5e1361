const PARAMETER = 'room';
/** 32 letters and digits, without those that are mistaken for each other. Twelve of them are 60 bits. */
const ALPHABET = 'abcdefghijkmnpqrstuvwxyz23456789';
const ROOM_LENGTH = 12;

/** The room in the page's address: null for none, and empty for `?room`, which asks for a new one. */
export function roomInAddress(): string | null {
  return new URLSearchParams(location.search).get(PARAMETER)?.trim() ?? null;
}

export function randomRoom(): string {
  // eslint-disable-next-line kit/portable-math -- a room's name is not part of the simulation
  const bytes = crypto.getRandomValues(new Uint8Array(ROOM_LENGTH));
  return Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join('');
}

/** The page's address with a room, or with none. */
export function addressWith(room: string | null): string {
  const address = new URL(location.href);
  if (room) address.searchParams.set(PARAMETER, room);
  else address.searchParams.delete(PARAMETER);
  return address.href;
}

/** Puts a room in the address, so that a reload comes back to it. */
export function keepInAddress(room: string | null): void {
  try {
    history.replaceState(history.state, '', addressWith(room));
  } catch {
    // A sandboxed frame may not change its address.
  }
}
