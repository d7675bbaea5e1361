import type { WebGLProgramParametersWithUniforms } from 'three';
import { beforeMain, replaceInShader } from '../../../render/materials/shader-source.js';
import { CELLS, Part } from './geometry.js';

/** The most rings from splashes on one surface at a time, and the seconds that each lasts. */
export const RIPPLES = { count: 8, life: 3 };

// All positions are in the water's own space, in metres, unless their name says otherwise.
const SHARED = /* glsl */ `
uniform vec3 extent, eye; // extent is half the width, the depth, and half the length
uniform vec4 swell[2]; // amplitude, wave numbers along x and z, phase
uniform vec2 drift;
uniform float time, waves;
varying vec3 vPlace;
flat varying vec4 vFace; // the normal of a side, the part

// The height of the surface, and its slopes along x and z. Waves that are too short for "grain" metres are left out.
vec3 surfaceAt(vec2 at, float grain, int octaves) {
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 2; i++) {
    float angle = dot(swell[i].yz, at) - swell[i].w;
    sum += swell[i].x * vec3(sin(angle), cos(angle) * swell[i].yz) * smoothstep(2.5, 1.2, grain * length(swell[i].yz));
  }
  at -= drift;
  float k = 6.283 / (2.6 + 13.0 * waves), height = 0.3 * waves;
  for (int i = 0; i < octaves; i++) {
    float heading = float(i) * 2.4 + 0.4, kept = smoothstep(2.0, 0.6, grain * k);
    vec2 way = normalize(vec2(cos(heading) + 0.5, sin(heading)));
    // Sharp crests and wide troughs. Each wave bends the next, so that no pattern repeats.
    float angle = dot(way, at) * k - sqrt(9.81 * k) * 0.55 * time + float(i * i);
    float crest = exp(sin(angle) - 1.0), slope = crest * cos(angle);
    sum += height * kept * vec3(crest - 0.466, slope * k * way);
    at -= way * slope * 0.7 / k;
    k *= 1.27;
    height *= 0.765;
  }
  return sum;
}
`;

// The cells are finest near the camera, and grow toward the edges.
const PLACE_VERTEX = /* glsl */ `
  vec2 middle = clamp(eye.xz, -extent.xz, extent.xz), room = extent.xz - sign(position.xz) * middle;
  vec2 growth = log(1.02 + room / 5.0), stretch = exp(growth * abs(position.xz)), whole = exp(growth) - 1.0;
  vec2 at = middle + sign(position.xz) * room * (stretch - 1.0) / whole;
  vec2 cell = (room + 5.0) * growth * stretch / (whole + 1.0) * ${(2 / CELLS).toFixed(5)};
  float height = position.y == ${Part.SideBottom}.0 ? -extent.y : surfaceAt(at, max(cell.x, cell.y), 5).x;
  vec3 transformed = vec3(at.x, height, at.y);
  if (position.y == ${Part.Murk}.0) {
    vec4 near = inverse(projectionMatrix * modelViewMatrix) * vec4(position.xz, -0.99, 1.0);
    transformed = near.xyz / near.w;
  }
  vPlace = transformed;
  vFace = vec4(normal, position.y);
`;

const FRAGMENT_DECLARATIONS = /* glsl */ `
uniform sampler2D backdrop;
uniform highp sampler2D backdropDepth;
uniform mat4 project, unproject, viewToWater;
uniform vec4 ripples[${RIPPLES.count}]; // x, z, age, strength
uniform vec3 skyAbove, skyHorizon;
uniform float clarity, foam;
uniform bool panorama, mirrors;

float waterHash(vec2 cell) {
  vec3 p = fract(cell.xyx * 0.1031);
  p += dot(p, p.yzx + 33.33);
  return fract((p.x + p.y) * p.z);
}

float waterNoise(vec2 p) {
  vec2 cell = floor(p), f = smoothstep(0.0, 1.0, fract(p));
  return mix(
    mix(waterHash(cell), waterHash(cell + vec2(1.0, 0.0)), f.x),
    mix(waterHash(cell + vec2(0.0, 1.0)), waterHash(cell + 1.0), f.x), f.y);
}

// What was drawn at a place of the picture: its position in view space, and 1 if it is the sky.
vec4 sceneAt(vec2 uv) {
  float depth = textureLod(backdropDepth, uv, 0.0).r;
  vec4 point = unproject * vec4(vec3(uv, depth) * 2.0 - 1.0, 1.0);
  return vec4(point.xyz / point.w, float(depth >= 1.0));
}

vec2 pictureOf(vec3 viewPoint) {
  vec4 clip = project * vec4(viewPoint, 1.0);
  return clip.xy / clip.w * 0.5 + 0.5;
}

// Its colour, without the fog that the water is about to get too.
vec3 colorAt(vec2 uv) {
  vec3 color = textureLod(backdrop, uv, 0.0).rgb;
  #ifdef USE_FOG
    float fog = min(smoothstep(fogNear, fogFar, vFogDepth), 0.9);
    color = (color - fogColor * fog) / (1.0 - fog);
  #endif
  return sRGBTransferEOTF(vec4(saturate(color), 1.0)).rgb;
}

// Marches a ray through the picture. The result is the colour that it meets, and how sure that is.
vec4 mirrored(vec3 from, vec3 way) {
  float near = 0.0, far = 0.05 + 0.004 * abs(from.z);
  for (int i = 0; i < 24; i++) {
    vec3 point = from + way * far;
    vec2 uv = pictureOf(point);
    if (point.z > 0.0 || uv != saturate(uv)) break;
    vec4 met = sceneAt(uv);
    if (met.w == 0.0 && met.z > point.z) {
      float hit = far;
      for (int j = 0; j < 5; j++) {
        float middle = (near + hit) / 2.0;
        point = from + way * middle;
        if (sceneAt(pictureOf(point)).z > point.z) hit = middle;
        else near = middle;
      }
      point = from + way * hit;
      uv = pictureOf(point);
      met = sceneAt(uv);
      // Otherwise the ray has only passed behind something.
      if (met.z - point.z < 0.15 + 0.12 * hit) {
        vec2 edge = smoothstep(0.0, 0.07, min(uv, 1.0 - uv) + vec2(0.03, 0.0));
        return vec4(colorAt(uv), edge.x * edge.y);
      }
    }
    near = far;
    far = far * 1.38 + 0.03;
  }
  return vec4(0.0);
}

// The net of light that waves focus on the bed: the borders between cells whose centres wander.
float causticAt(vec2 at) {
  at = (at - drift) * 1.9;
  at += 0.16 * sin(at.yx * 3.7 + time * vec2(1.3, 1.6)) + 0.2 * sin(at.yx * 1.7 - time) + 0.5 * sin(at.yx * 0.6 - time * 0.4);
  vec2 nearest = vec2(8.0);
  for (int i = 0; i < 9; i++) {
    vec2 cell = floor(at) + vec2(i % 3 - 1, i / 3 - 1);
    float away = distance(at, cell + 0.5 + 0.38 * sin(waterHash(cell) * vec2(61.0, 97.0) + time * 0.9));
    nearest = vec2(min(nearest.x, away), min(nearest.y, max(nearest.x, away)));
  }
  return exp(-6.0 * (nearest.y - nearest.x)) * (0.25 + 1.5 * nearest.x * nearest.x) * (0.3 + waterNoise(at * 0.35)) - 0.12;
}
`;

// Sets the normal and the colour that the lights work on, and what COMPOSE then needs.
const SHADE = /* glsl */ `
  bool isMurk = vFace.w == ${Part.Murk}.0, isSurface = vFace.w == ${Part.Surface}.0;
  vec3 viewPoint = -vViewPosition, viewRay = isOrthographic ? vec3(0.0, 0.0, -1.0) : normalize(viewPoint);
  mat3 toWater = mat3(viewToWater);
  vec3 ray = toWater * viewRay;
  float grain = max(length(dFdx(vPlace.xz)), length(dFdy(vPlace.xz)));
  vec3 wave = surfaceAt(vPlace.xz, grain, isSurface ? 16 : 5);
  if (isMurk ? vPlace.y > wave.x || vPlace.y < -extent.y || any(greaterThan(abs(vPlace.xz), extent.xz)) : !isSurface && !gl_FrontFacing) discard;
  bool fromBelow = isSurface && !gl_FrontFacing && eye.y < surfaceAt(eye.xz, 0.0, 5).x + 0.3;

  float splash = 0.0;
  for (int i = 0; i < ${RIPPLES.count}; i++) {
    if (ripples[i].w == 0.0) continue;
    vec2 away = vPlace.xz - ripples[i].xy;
    float age = ripples[i].z, radius = length(away), past = radius - 0.3 - 1.2 * age;
    float strength = ripples[i].w * pow2(1.0 - age / ${RIPPLES.life}.0);
    wave.yz += away / (radius + 0.05) * cos(past * 13.0) * exp(-past * past * (past > 0.0 ? 30.0 : 2.0)) * strength * 0.5;
    splash += strength * smoothstep(0.6 + age, 0.2, radius) * saturate(1.3 - age);
  }
  vec3 face = isSurface ? normalize(vec3(-wave.y, 1.0, -wave.z)) : vFace.xyz;

  // Waves bend the view of what is behind them, but not so as to show what is in front.
  vec2 uv = gl_FragCoord.xy / vec2(textureSize(backdrop, 0));
  vec4 behind = sceneAt(uv);
  vec3 touching = (viewToWater * vec4(behind.xyz, 1.0)).xyz;
  float shallows = behind.w > 0.0 ? 1e4 : length((touching - vPlace) * vec3(0.3, 1.0, 0.3));
  if (isSurface) {
    vec3 bend = vec3(-wave.y, 0.0, -wave.z) * toWater;
    vec2 bent = pictureOf(viewPoint + bend * min(distance(behind.xyz, viewPoint), 2.0) * (fromBelow ? 1.2 : 0.55));
    vec4 there = sceneAt(bent);
    if (there.z < viewPoint.z && bent == saturate(bent)) {
      uv = bent;
      behind = there;
    }
  }
  vec3 bed = (viewToWater * vec4(behind.xyz, 1.0)).xyz;
  float path = behind.w > 0.0 ? 1e4 : distance(behind.xyz, viewPoint);
  if (fromBelow) path = distance(vPlace, eye);
  else if (!isSurface) {
    vec3 exits = (vec3(sign(ray.x) * extent.x, ray.y > 0.0 ? 0.0 : -1e4, sign(ray.z) * extent.z) - vPlace) / ray;
    path = min(path, min(abs(exits.y), min(abs(exits.x), abs(exits.z))));
  }
  // Eyes adjust to being under water, and see farther.
  if (isMurk || fromBelow) path *= 0.4;
  float bedDepth = fromBelow || behind.w > 0.0 || any(greaterThan(abs(bed.xz), extent.xz + 0.1)) ? 0.0 : max(-bed.y, 0.0);

  // Water takes least of the light that has its own colour. Light also crosses it on the way down to the bed.
  vec3 hue = sqrt(diffuse / max(max3(diffuse), 1e-4));
  vec3 through = exp(-(1.0 + 2.6 * (1.0 - hue)) * 1.5 * (path + (isMurk ? 0.15 : 0.4) * bedDepth) / clarity);
  float clear = exp(-2.4 * (path + 0.25 * bedDepth) / clarity);

  float froth = 0.0;
  if (isSurface && foam > 0.0) {
    vec2 at = vPlace.xz - drift + wave.yz * 0.5;
    float lace = 0.55 * waterNoise(at * 3.1 + time * 0.2) + 0.45 * waterNoise(at * 9.7 - time * 0.3);
    lace = mix(lace, 0.5, saturate(grain * 6.0));
    float shore = saturate(1.0 - shallows / foam);
    float amount = sqrt(shore) * (0.6 + 0.16 * sin(shore * 9.0 - time * 1.6)) + 0.3 * smoothstep(0.7, 0.95, shore) + splash;
    amount += smoothstep(0.25, 0.6, waves) * smoothstep(0.2, 0.5, (wave.x - swell[0].x * 0.6) / (waves + 1e-4)) * 0.6;
    froth = smoothstep(0.0, 0.35, amount - lace) * smoothstep(0.0, 0.04 * foam, shallows) * (fromBelow ? 0.3 : 0.9);
  }

  diffuseColor.rgb = mix(diffuse * (1.0 - clear), vec3(0.92), froth);
  roughnessFactor = mix(min(0.04 + 0.3 * sqrt(grain * min(waves, 0.3)), 0.3), 0.9, froth);
  normal = nonPerturbedNormal = normalize((isSurface && !fromBelow ? face : vec3(0.0, 1.0, 0.0)) * toWater);
`;

const LIGHT = /* glsl */ `
  bool fromAbove = isSurface && !fromBelow;
  float facing = max(abs(dot(ray, face)), 0.02);
  float mirror = fromAbove ? (0.035 + 0.8 * pow(1.0 - facing, 4.0)) * (1.0 - froth) * smoothstep(0.0, 0.03, shallows) : 0.0;
  // Light that is scattered inside the water has no sharp shadows, and is brighter toward the surface.
  if (!fromAbove) totalDiffuse = mix(totalDiffuse, 2.2 * reflectedLight.indirectDiffuse, 0.6);
  outgoingLight = totalDiffuse * (1.0 - mirror);
  if (!fromAbove) outgoingLight *= 1.25 + 1.1 * ray.y * saturate(1.0 + eye.y / (4.0 * clarity));
  if (fromAbove) outgoingLight += min(0.35 * reflectedLight.directSpecular, 6.0) * (1.0 - froth);

  vec3 passed = colorAt(uv);
  float lit = min(waves * 10.0, 1.0) * smoothstep(0.0, 0.5, bedDepth) * exp(-0.15 * bedDepth) * smoothstep(45.0, 10.0, abs(behind.z));
  if (lit > 0.0) passed *= 1.0 + 0.9 * lit * causticAt(bed.xz + 0.4 * bed.y);
  if (fromBelow) {
    // Outside Snell's window, the surface is a mirror for the depths.
    float window = smoothstep(0.25, 0.6, abs(dot(ray, normalize(vec3(-2.0 * wave.y, 1.0, -2.0 * wave.z)))));
    passed *= window;
    outgoingLight += totalDiffuse / max(1.0 - clear, 0.05) * clear * (1.0 - window) * 1.3;
    through = sqrt(through);
  }
  passed *= through * (1.0 - mirror) * (1.0 - froth);
  if (fromAbove) {
    vec3 bounced = reflect(ray, normalize(mix(face, vec3(0.0, 1.0, 0.0), 0.35)));
    bounced.y = abs(bounced.y);
    vec4 met = mirrors ? mirrored(viewPoint, bounced * toWater) : vec4(0.0);
    passed += met.rgb * met.a * mirror;
    // Far off, only the near sides of waves are seen, and they face the higher sky.
    float up = (bounced.y + min(grain * 0.3, 1.0) * min(waves, 0.13)) * 5.5;
    vec3 sky = mix(sqrt(skyHorizon), sqrt(skyAbove), 1.0 - exp(-up * up / (up + 0.3)));
    #ifdef USE_ENVMAP
      if (panorama) outgoingLight += getIBLRadiance(-viewRay, normalize((bounced - ray) * toWater), 0.06) * mirror * (1.0 - met.a);
    #endif
    if (!panorama) passed += sky * sky * mirror * (1.0 - met.a);
  }
  #include <opaque_fragment>
`;

// What comes from the picture has been tone mapped already.
const COMPOSE = /* glsl */ `
  gl_FragColor = vec4(gl_FragColor.rgb + passed, 1.0 + clamp(max3(outgoingLight) - 1.5, 0.0, 2.0));
  #include <colorspace_fragment>
`;

/** Turns three's standard shaders into water's, so that it has the stage's lights, shadows and fog. */
export function patchShaders(shader: WebGLProgramParametersWithUniforms): void {
  const vertex = beforeMain(shader.vertexShader, SHARED);
  shader.vertexShader = replaceInShader(vertex, '#include <begin_vertex>', PLACE_VERTEX);
  shader.fragmentShader = Object.entries({
    '#include <emissivemap_fragment>': SHADE,
    '#include <opaque_fragment>': LIGHT,
    '#include <colorspace_fragment>': COMPOSE,
  }).reduce(
    (source, [anchor, code]) => replaceInShader(source, anchor, code),
    beforeMain(shader.fragmentShader, SHARED + FRAGMENT_DECLARATIONS),
  );
}
