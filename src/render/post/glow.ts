import type { ShaderPart } from '../materials/shader-patches.js';
import { replaceInShader } from '../materials/shader-source.js';

const MARK = /* glsl */ `
#include <premultiplied_alpha_fragment>
#ifdef OPAQUE
  float exposure = 1.0;
  #ifdef TONE_MAPPING
    exposure = toneMappingExposure;
  #endif
  float glow = max(max3(outgoingLight) * exposure - 1.5, 0.0);
  #ifdef STANDARD
    glow = max(glow, max3(totalEmissiveRadiance) * exposure);
  #endif
  #ifdef USE_FOG
    glow *= 1.0 - fogFactor;
  #endif
  gl_FragColor.a += min(glow, 3.0);
#endif
`;

/**
 * Makes opaque surfaces add their glow to alpha, from `emissive` or from being brighter than white. Brightness alone
 * cannot tell a red lamp from a white wall in the sun. Whatever is blended over them dims the glow correctly.
 */
export const GLOW: ShaderPart = {
  key: 'glow',
  uniforms: {},
  patchesUnlit: true,
  patch: (fragment) => replaceInShader(fragment, '#include <premultiplied_alpha_fragment>', MARK),
};
