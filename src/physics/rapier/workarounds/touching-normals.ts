/**
 * Metres by which to round the rim of a dynamic cylinder or a cone.
 *
 * Fault: where such a shape just touches a triangle, as it does at rest, Rapier's search may return any normal, and the
 * body is thrown. A rounded shape is searched from its core, which does not touch.
 */
export function rimRadiusOf(radius: number, halfHeight: number): number {
  return Math.min(0.002, Math.min(radius, halfHeight) / 50);
}
