import { CustomBlending, NormalBlending, OneFactor, Vector2, Vector4, type Material } from 'three';
import type { Floor } from '../../scene/shapes/appearance.js';
import { edits, patchMaterial } from './shader-patches.js';
import { beforeMain, replaceInShader } from './shader-source.js';

/** How much lighter and darker than the floor's colour its squares are. */
const CHECK_CONTRAST = 0.028;
/**
 * A plane wider than `from` metres is treated as open land: this `share` of the extra width fades into the distance.
 */
const OPEN_LAND = { from: 50, share: 0.4 };

const DECLARATIONS = 'uniform vec2 cells, tiles;\nuniform vec4 land;\nvarying vec2 vPlace;\n';

const VERTEX = /* glsl */ `
  #include <uv_vertex>
  vPlace = uv - 0.5;
  #ifdef USE_MAP
    vMapUv *= tiles;
  #endif
`;

// Lines are a pixel wide at any distance, fade out before they crowd, and are dark on a light floor and light on a dark
// one. The rim fades only where it is far off and seen at a low angle, so a player who comes near sees where it ends.
const FRAGMENT = /* glsl */ `
  #include <color_fragment>
  vec2 cell = vPlace * cells, perPixel = fwidth(cell);
  if (cells.x > 0.0) {
    vec2 line = 1.0 - min(abs(fract(cell - 0.5) - 0.5) / max(perPixel, 1e-6), 1.0);
    line *= 1.0 - smoothstep(0.05, 0.35, perPixel);
    vec3 ink = dot(diffuseColor.rgb, vec3(0.333)) > 0.12 ? diffuseColor.rgb * 0.62 : diffuseColor.rgb + 0.12;
    diffuseColor.rgb = mix(diffuseColor.rgb, ink, max(line.x, line.y));
  }

  vec2 metres = vPlace * land.xy, blur = max(fwidth(metres), 1e-6);
  vec2 wave = clamp((abs(fract(metres * 0.5 + 0.25) - 0.5) * 4.0 - 1.0) / blur, -1.0, 1.0) * max(1.0 - blur, 0.0);
  diffuseColor.rgb *= 1.0 + land.z * wave.x * wave.y;

  if (land.w > 0.0 && !isOrthographic) {
    vec2 inside = smoothstep(0.0, land.w, land.xy * 0.5 - abs(metres));
    float away = length(vViewPosition);
    float low = 1.0 - smoothstep(0.1, 0.22, abs(dot(vViewPosition / away, normalize(vNormal))));
    diffuseColor.a *= 1.0 - (1.0 - inside.x * inside.y) * low * smoothstep(15.0, 40.0, away);
  }
`;

/** About as dark as a shadow on a drawn floor in daylight. */
const ONLY_SHADOWS = 'gl_FragColor = vec4(0.0, 0.02, 0.08, 0.32 * (1.0 - getShadowMask() * cascadeLight));';

/**
 * Adds grid lines, tiling and a fading rim to a material. A polygon offset stops z-fighting with what lies flat on it.
 */
export function makeFloor(material: Material, { size, cells, tiles, checked, shadowsOnly }: Floor): void {
  const rim = Math.max(0, Math.min(size.x, size.y) - OPEN_LAND.from) * OPEN_LAND.share;
  material.polygonOffset = true;
  // Unlit colours are exact.
  material.dithering = material.toneMapped;
  material.polygonOffsetFactor = material.polygonOffsetUnits = 1;
  // Blend in the opaque pass, so that all transparent objects are drawn after the floor.
  if (material.blending === NormalBlending) {
    material.blending = CustomBlending;
    material.blendSrcAlpha = OneFactor;
  }
  // A page's own shader may have none of the code that is patched here.
  if (!edits.has(material) || !('isMeshStandardMaterial' in material)) return;
  patchMaterial(material, shadowsOnly ? 'shadow floor' : 'floor', (shader) => {
    shader.uniforms.cells = { value: new Vector2(cells.x, cells.y) };
    shader.uniforms.tiles = { value: new Vector2(tiles.x, tiles.y) };
    shader.uniforms.land = { value: new Vector4(size.x, size.y, checked ? CHECK_CONTRAST : 0, rim) };
    shader.vertexShader = DECLARATIONS + replaceInShader(shader.vertexShader, '#include <uv_vertex>', VERTEX);
    shader.fragmentShader =
      DECLARATIONS + replaceInShader(shader.fragmentShader, '#include <color_fragment>', FRAGMENT);
    if (!shadowsOnly) return;
    const withMask = beforeMain(shader.fragmentShader, '#include <shadowmask_pars_fragment>');
    shader.fragmentShader = replaceInShader(withMask, '#include <dithering_fragment>', ONLY_SHADOWS);
  });
}
