import { Vector2, type Material } from 'three';
import type { Point } from '../math/vector.js';

/** What a plane has besides its paint. Both count across the whole plane. */
export interface Floor {
  /** Squares of the grid; 0 for no lines. */
  readonly cells: Point;
  /** Repeats of the texture. */
  readonly tiles: Point;
}

const DECLARATIONS = 'varying vec2 vCell;\n';

const VERTEX = /* glsl */ `
  #include <uv_vertex>
  vCell = (uv - 0.5) * cells;
  #ifdef USE_MAP
    vMapUv *= tiles;
  #endif
`;

// Lines are a pixel wide at any distance, fade out before they crowd, and are dark on a light floor and light on a dark one.
const FRAGMENT = /* glsl */ `
  #include <color_fragment>
  vec2 perPixel = fwidth(vCell);
  if (perPixel.x > 0.0 && perPixel.y > 0.0) {
    vec2 line = (1.0 - min(abs(fract(vCell - 0.5) - 0.5) / perPixel, 1.0)) * (1.0 - smoothstep(0.08, 0.4, perPixel));
    vec3 ink = dot(diffuseColor.rgb, vec3(0.333)) > 0.12 ? diffuseColor.rgb * 0.55 : diffuseColor.rgb + 0.12;
    diffuseColor.rgb = mix(diffuseColor.rgb, ink, max(line.x, line.y));
  }
`;

/** Adds grid lines and tiling to one material, and pushes it back so that what lies flat on it does not flicker. */
export function makeFloor(material: Material, { cells, tiles }: Floor): void {
  material.polygonOffset = true;
  material.polygonOffsetFactor = material.polygonOffsetUnits = 1;
  material.onBeforeCompile = (shader) => {
    shader.uniforms.cells = { value: new Vector2(cells.x, cells.y) };
    shader.uniforms.tiles = { value: new Vector2(tiles.x, tiles.y) };
    shader.vertexShader = `uniform vec2 cells, tiles;\n${DECLARATIONS}${shader.vertexShader.replace('#include <uv_vertex>', VERTEX)}`;
    shader.fragmentShader = DECLARATIONS + shader.fragmentShader.replace('#include <color_fragment>', FRAGMENT);
  };
}
