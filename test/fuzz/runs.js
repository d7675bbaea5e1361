/** How many cases a fuzz test tries: `quick`, times HYBRID_STAGE_LONG where that is set. */
export const runs = (quick) => quick * (globalThis.HYBRID_STAGE_LONG ?? 1);
