import { ShaderChunk, type WebGLProgramParametersWithUniforms } from 'three';
import { beforeMain, replaceInShader } from '../../../render/materials/shader-source.js';
import type { MapName } from '../definition.js';
import type { Program } from './program.js';
import { OWN } from './shader-source.js';
import type { StageMaterial } from '../stage-material.js';

/** How `tile-size` lays an image on a surface. */
export enum Tiling {
  /** The mesh's own texture coordinates. */
  None,
  /** Along each flat face, and on a curved one from the nearest of the three axes. */
  Project,
  /** A whole number of times around Y. */
  Cylinder,
  Sphere,
  Cone,
}

/** All that decides the text of a material's shaders. */
export interface SurfaceVariant {
  readonly program: Program | null;
  readonly shading: StageMaterial['shading'];
  readonly additive: boolean;
  /** The maps that follow the material's tiling. A model's own maps keep their coordinates. */
  readonly maps: readonly MapName[];
}

const SHARED = /* glsl */ `
  // The size of a tile, its Tiling, and 1 if the mesh's texture coordinates start at the top.
  uniform vec4 surfaceTiling;
  // The texture coordinates, and how far scrolling and vertex() have moved them.
  varying vec4 vSurfaceUv;
  // Metres from a corner of the shape before it was moved or posed, and the shape's circumference.
  varying vec4 vRestPosition;
  varying vec3 vRestNormal;
  #if defined(OWN_SURFACE) && !defined(STANDARD)
    varying vec3 vCasterPosition, vCasterNormal;
  #endif
`;

const VERTEX_DECLARATIONS = /* glsl */ `
  uniform vec2 surfaceScroll;
  #ifdef USE_BATCHING
    // A piece of debris keeps the place that it had in the whole.
    attribute vec4 restPosition;
  #endif
  vec2 fromBottom(vec2 at) { return vec2(at.x, mix(at.y, 1.0 - at.y, surfaceTiling.w)); }
`;

// The locals at the end hide the attributes from the rest of main(), so morphs, skins and shadows follow vertex().
const VERTEX = /* glsl */ `
  #include <uv_vertex>
  mat4 toWorld = modelMatrix;
  #ifdef USE_INSTANCING
    toWorld *= instanceMatrix;
  #endif
  #ifdef USE_BATCHING
    toWorld *= getBatchingMatrix(getIndirectIndex(gl_DrawID));
  #endif
  mat4 unblended = toWorld;
  #ifdef USE_SKINNING
    unblended *= bindMatrixInverse * getBoneMatrix(skinIndex.x) * bindMatrix;
    toWorld *= bindMatrixInverse * (
      skinWeight.x * getBoneMatrix(skinIndex.x) + skinWeight.y * getBoneMatrix(skinIndex.y) +
      skinWeight.z * getBoneMatrix(skinIndex.z) + skinWeight.w * getBoneMatrix(skinIndex.w)) * bindMatrix;
  #endif
  vec3 stretch = max(vec3(length(unblended[0].xyz), length(unblended[1].xyz), length(unblended[2].xyz)), 1e-9);
  vRestNormal = normal / stretch;
  vRestNormal /= max(length(vRestNormal), 1e-18);
  #ifdef USE_BATCHING
    vRestPosition = restPosition;
  #else
    vRestPosition = vec4((position + vec3(0.5, 0.5, -0.5)) * stretch, PI_HALF * (stretch.x + stretch.z));
  #endif

  vec3 movedPosition = position, movedNormal = normal;
  vec2 movedUv = fromBottom(uv);
  #ifdef OWN_VERTEX
    vec3 unmoved = (toWorld * vec4(position, 1.0)).xyz;
    Vertex ownVertex = Vertex(position * stretch, vRestNormal, unmoved, movedUv);
    ${OWN}vertex(ownVertex);
    movedPosition = (ownVertex.position + (ownVertex.worldPosition - unmoved) * mat3(toWorld) / stretch) / stretch;
    movedNormal = ownVertex.normal * stretch;
    movedUv = ownVertex.uv;
  #endif
  movedUv -= surfaceScroll;
  vSurfaceUv = vec4(movedUv, movedUv - fromBottom(uv));
  #if defined(OWN_SURFACE) && !defined(STANDARD)
    vCasterPosition = (toWorld * vec4(movedPosition, 1.0)).xyz;
    vCasterNormal = mat3(toWorld) * (movedNormal / (stretch * stretch));
  #endif
  {
    vec2 uv = fromBottom(movedUv);
    ${ShaderChunk.uv_vertex}
  }
  vec3 position = movedPosition, normal = movedNormal;
`;

const FRAGMENT_DECLARATIONS = /* glsl */ `
  uniform float surfaceDissolve, surfaceCutoff;
  uniform vec3 surfaceEdge;

  vec2 tiledUv() {
    int tiling = int(surfaceTiling.z);
    if (tiling == ${Tiling.None}) return vSurfaceUv.xy;
    vec3 at = vRestPosition.xyz, facet = cross(dFdx(at), dFdy(at));
    bool hasNormal = dot(vRestNormal, vRestNormal) > 0.01;
    vec3 facing = normalize(hasNormal ? vRestNormal : facet);
    bool curved = max3(fwidth(facing)) > 1e-5 || !hasNormal;
    if (tiling != ${Tiling.Project} && (curved || abs(facing.y) < 0.999)) {
      float around = max(1.0, round(vRestPosition.w / surfaceTiling.x)), along = at.y;
      if (tiling == ${Tiling.Sphere}) along += vRestPosition.w / PI2 * (asin(clamp(facing.y, -1.0, 1.0)) - facing.y);
      if (tiling == ${Tiling.Cone}) along /= max(length(facing.xz), 0.1);
      return vec2((vSurfaceUv.x - vSurfaceUv.z) * around, along / surfaceTiling.y) + vSurfaceUv.zw;
    }
    if (curved) {
      vec3 share = abs(facing);
      facing = sign(facing) * (share.y > max(share.x, share.z) ? vec3(0, 1, 0) : share.x > share.z ? vec3(1, 0, 0) : vec3(0, 0, 1));
    }
    vec3 across = abs(facing.y) > 0.9999 ? vec3(1, 0, 0) : normalize(vec3(facing.z, 0.0, -facing.x));
    return vec2(dot(at, across), dot(at, cross(facing, across))) / surfaceTiling.xy + vSurfaceUv.zw;
  }

  float dissolveCorner(vec3 cell) {
    uvec3 bits = uvec3(ivec3(cell) + 32768) * uvec3(1597334677u, 3812015801u, 2798796415u);
    uint mixed = bits.x ^ bits.y ^ bits.z;
    return float(((mixed ^ (mixed >> 15)) * 2246822519u) >> 8) / 16777216.0;
  }

  float dissolveNoise(vec3 at) {
    vec3 cell = floor(at), part = smoothstep(0.0, 1.0, at - cell);
    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
      vec3 corner = vec3(i & 1, (i >> 1) & 1, i >> 2), weight = mix(1.0 - part, part, corner);
      sum += dissolveCorner(cell + corner) * weight.x * weight.y * weight.z;
    }
    return sum;
  }

  // How much more dissolve this point can take. The curve spreads the noise evenly from 0 to 1.
  float untilDissolved() {
    if (surfaceDissolve <= 0.0) return 1.0;
    float value = 0.7 * dissolveNoise(vRestPosition.xyz * 4.3) + 0.3 * dissolveNoise(vRestPosition.xyz * 11.9);
    return 1.0 / (1.0 + exp((0.5 - value) * 11.0)) - surfaceDissolve;
  }
`;

const SURFACE = /* glsl */ `
  #include <emissivemap_fragment>
  #ifdef OWN_SURFACE
    mat3 viewTurn = mat3(viewMatrix);
    Surface ownSurface = Surface(
      diffuseColor.rgb, totalEmissiveRadiance, normal * viewTurn, (-vViewPosition - viewMatrix[3].xyz) * viewTurn,
      (isOrthographic ? vec3(0, 0, 1) : normalize(vViewPosition)) * viewTurn,
      diffuseColor.a, roughnessFactor, metalnessFactor, surfaceUv);
    ${OWN}surface(ownSurface);
    diffuseColor = vec4(max(ownSurface.color, 0.0), saturate(ownSurface.alpha));
    totalEmissiveRadiance = max(ownSurface.emissive, 0.0);
    normal = normalize(viewTurn * ownSurface.normal);
    roughnessFactor = saturate(ownSurface.roughness);
    metalnessFactor = saturate(ownSurface.metalness);
    // What is clear must not hide what is behind it.
    if (surfaceCutoff > 0.0 && diffuseColor.a < 0.004) discard;
  #endif
  float untilGone = untilDissolved();
  if (untilGone <= 0.0) discard;
  float burning = (1.0 - smoothstep(0.03, 0.12, untilGone)) * sign(max3(surfaceEdge));
  diffuseColor.rgb *= 1.0 - burning;
  totalEmissiveRadiance += surfaceEdge * burning * 1.5;
`;

const CASTER = /* glsl */ `
  #include <alphahash_fragment>
  #ifdef OWN_SURFACE
    Surface ownSurface = Surface(
      diffuseColor.rgb, vec3(0.0), normalize(vCasterNormal), vCasterPosition, transpose(viewMatrix)[2].xyz,
      diffuseColor.a, 1.0, 0.0, surfaceUv);
    ${OWN}surface(ownSurface);
    diffuseColor.a = ownSurface.alpha;
  #endif
  if (diffuseColor.a < surfaceCutoff || untilDissolved() <= 0.0) discard;
`;

// Two steps of light, and a highlight with a hard edge that smoother surfaces have more of.
const TOON_LIGHT = /* glsl */ `
  void toonLight(const in IncidentLight light, const in vec3 at, const in vec3 facing, const in vec3 toEye, const in vec3 coat, const in PhysicalMaterial material, inout ReflectedLight reflected) {
    float share = dot(facing, light.direction), lit = smoothstep(0.1, 0.12, share);
    reflected.directDiffuse += (0.45 * lit + 0.4 * smoothstep(0.55, 0.57, share)) * light.color * BRDF_Lambert(material.diffuseColor);
    float highlight = smoothstep(0.985, 0.987, dot(facing, normalize(light.direction + toEye)));
    reflected.directSpecular += lit * highlight * saturate(0.6 - material.roughness) * light.color * 0.6;
  }
  #undef RE_Direct
  #define RE_Direct toonLight
`;

// The sky's light is the same from every side, so that the bands stay flat.
const TOON_SKY = /* glsl */ `
  vec3 evenLight = irradiance;
  #if defined(USE_ENVMAP) && defined(ENVMAP_TYPE_PMREM)
    evenLight += mix(getIBLIrradiance(-viewMatrix[1].xyz), getIBLIrradiance(viewMatrix[1].xyz), 0.7);
  #endif
  #include <lights_fragment_maps>
`;

const TOON_END = /* glsl */ `
  #include <lights_fragment_end>
  reflectedLight.indirectDiffuse = evenLight * BRDF_Lambert(material.diffuseColor);
  reflectedLight.indirectSpecular = vec3(0.0);
`;

// Light that is added fades to nothing in fog, and not to the fog's colour.
const ADDITIVE_FOG = /* glsl */ `
  #include <fog_fragment>
  #ifdef USE_FOG
    gl_FragColor.rgb = max(gl_FragColor.rgb - fogColor * fogFactor, 0.0);
  #endif
`;

export function keyOf({ program, shading, additive, maps }: SurfaceVariant): string {
  return `surface ${program?.key} ${shading} ${additive} ${maps.join(' ')}`;
}

function patchBothStages(shader: WebGLProgramParametersWithUniforms, { program, maps }: SurfaceVariant): void {
  const switches = [
    program?.vertex && '#define OWN_VERTEX\n',
    program?.fragment && '#define OWN_SURFACE\n',
    // A model's tangents fit only its own texture coordinates.
    maps.includes('normalMap') && '#undef USE_TANGENT\n',
  ]
    .filter(Boolean)
    .join('');
  const coordinates = maps.map((name) => `#define v${name[0].toUpperCase()}${name.slice(1)}Uv surfaceUv\n`).join('');
  const vertex = beforeMain(shader.vertexShader, SHARED + VERTEX_DECLARATIONS + (program?.vertex ?? ''));
  shader.vertexShader = switches + replaceInShader(vertex, '#include <uv_vertex>', VERTEX);
  const fragment = beforeMain(
    shader.fragmentShader,
    SHARED + FRAGMENT_DECLARATIONS + (program?.fragment ?? '') + coordinates,
  );
  shader.fragmentShader =
    switches +
    replaceInShader(fragment, '#include <map_fragment>', 'vec2 surfaceUv = tiledUv();\n#include <map_fragment>');
}

/** Patches three's standard shaders. */
export function patchSurface(shader: WebGLProgramParametersWithUniforms, variant: SurfaceVariant): void {
  patchBothStages(shader, variant);
  let fragment = replaceInShader(shader.fragmentShader, '#include <emissivemap_fragment>', SURFACE);
  if (variant.additive) fragment = replaceInShader(fragment, '#include <fog_fragment>', ADDITIVE_FOG);
  if (variant.shading === 'toon') {
    fragment = replaceInShader(beforeMain(fragment, TOON_LIGHT), '#include <lights_fragment_maps>', TOON_SKY);
    fragment = replaceInShader(fragment, '#include <lights_fragment_end>', TOON_END);
  } else if (variant.shading === 'unlit') {
    const unlit = 'outgoingLight = diffuseColor.rgb + totalEmissiveRadiance;\n#include <opaque_fragment>';
    fragment = replaceInShader(fragment, '#include <opaque_fragment>', unlit);
  }
  shader.fragmentShader = fragment;
}

/** Patches three's depth or distance shaders, so that a shadow has the surface's shape and holes. */
export function patchCaster(shader: WebGLProgramParametersWithUniforms, variant: SurfaceVariant): void {
  patchBothStages(shader, variant);
  shader.fragmentShader = replaceInShader(shader.fragmentShader, '#include <alphahash_fragment>', CASTER);
}
