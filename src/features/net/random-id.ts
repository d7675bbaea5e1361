/** A random peer id. It has 48 bits, which makes a collision negligible. */
export function randomId(): number {
  // eslint-disable-next-line kit/portable-math -- a peer's id is not part of the simulation
  return crypto.getRandomValues(new Uint8Array(6)).reduce((id, byte) => id * 256 + byte, 0);
}
