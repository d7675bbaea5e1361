/**
 * The `renderOrder` of blended things. Water shows what was drawn before it, so all that lies on a surface, which may
 * be its bed, comes first.
 */
export const DRAW_ORDER = { decals: -6, flatTrails: -5, solidLines: -4, water: -2, ribbons: 0, text: 2 };
