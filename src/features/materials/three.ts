/**
 * Loads the common geometries, materials, textures, objects and math of the kit's own three.js. The classic script has
 * all of three at once, as `HybridStage.THREE`.
 */
export function loadThree(): Promise<typeof import('./three-part.js')> {
  return import('./three-part.js');
}
