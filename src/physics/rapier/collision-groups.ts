// Rapier packs a collider's groups into 32 bits: 16 for the layers that it is in, then 16 for those it collides with.

export const MAX_LAYERS = 16;
export const ALL_LAYERS = 0xffff;

export function packGroups(memberships: number, filter: number): number {
  return ((memberships << 16) | filter) >>> 0;
}

/** Rapier's own rule: each collider must be in a layer that the other collides with. */
export function groupsCollide(a: number, b: number): boolean {
  return ((a >>> 16) & b) !== 0 && ((b >>> 16) & a) !== 0;
}
