/** A whole number that tells this peer from the others. It has 48 bits, so that two never meet with the same. */
export function randomId(): number {
  // eslint-disable-next-line kit/portable-math -- a peer's id is no part of the run
  return crypto.getRandomValues(new Uint8Array(6)).reduce((id, byte) => id * 256 + byte, 0);
}
