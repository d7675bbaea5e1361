/** Seconds after which the wind repeats. A particle mesh shifts its epoch by whole multiples of this. */
export const WIND_PERIOD = 16;

export const VERTEX_SHADER = /* glsl */ `
attribute vec4 start;  // origin, time of birth
attribute vec4 motion; // axis of the emission cone, lifetime
attribute vec4 body;   // size, spin, seed, opacity
attribute vec4 tint;   // start and end colours as 0xRRGGBB, fraction of life spent fading in, end opacity
attribute vec4 scatter; // speed, cosine of the cone's half angle, emission radius, particles in the slot

uniform float time, drag, turbulence, endSize, stretch, erode;
uniform vec3 gravity;
uniform int particlesPerSlot;

varying vec2 corner;
varying vec4 particleColor;
varying vec3 grain; // seed, erosion so far, height on screen

#include <fog_pars_vertex>

const float TURN = 6.2831853, GOLDEN = 0.618034;
const int WIND_SAMPLES = 4;

vec3 linearColor(float hex) {
  uvec3 bytes = (uvec3(uint(hex)) >> uvec3(16u, 8u, 0u)) & 255u;
  vec3 c = vec3(bytes) / 255.0;
  return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

vec3 birthplace, velocity;
uint rngState;

// The next random number from 0 to 1 (PCG).
float nextRandom() {
  rngState = rngState * 747796405u + 2891336453u;
  uint word = ((rngState >> ((rngState >> 28u) + 4u)) ^ rngState) * 277803737u;
  return float(((word >> 22u) ^ word) >> 8u) / 16777216.0;
}

// A uniformly random direction in the cone whose half angle has the given cosine.
vec3 randomInCone(vec3 middle, float least) {
  float height = mix(least, 1.0, nextRandom()), turn = nextRandom() * TURN;
  vec3 side = normalize(cross(middle, abs(middle.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
  return middle * height + (side * cos(turn) + cross(middle, side) * sin(turn)) * sqrt(max(1.0 - height * height, 0.0));
}

void initParticle(float seed) {
  rngState = floatBitsToUint(seed);
  velocity = randomInCone(motion.xyz, scatter.y) * scatter.x;
  birthplace = start.xyz;
  if (scatter.z > 0.0) birthplace += randomInCone(motion.xyz, -1.0) * scatter.z * pow(nextRandom(), 1.0 / 3.0);
}

// The exact path under gravity and linear drag. With little drag, a series avoids dividing by almost nothing.
vec3 flight(float t) {
  float x = drag * t;
  float coast = x < 0.05 ? 1.0 - x / 2.0 : (1.0 - exp(-x)) / x;
  float fall = x < 0.05 ? 0.5 - x / 6.0 : (1.0 - coast) / x;
  return birthplace + (velocity * coast + gravity * fall * t) * t;
}

// The curl of a potential of waves at two scales. A curl has no sources or sinks, so particles swirl and never clump.
vec3 wind(vec3 p, float t) {
  const mat3 TILT = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
  float phase = t * TURN / ${WIND_PERIOD}.0;
  vec3 a = p * 1.7 + phase * vec3(2.0, -3.0, 1.0), b = TILT * p * 4.1 + phase * vec3(-5.0, 4.0, 3.0);
  return 0.5 * (sin(a.zxy) + cos(a.yzx)) + 0.3 * ((sin(b.zxy) + cos(b.yzx)) * TILT);
}

void main() {
  float age = time - start.w, life = motion.w, indexInSlot = float(gl_InstanceID % particlesPerSlot);
  // Allow a tolerance: birth times are imprecise as floats, and a particle born now must be visible now.
  if (age < -1e-3 || age >= life || indexInSlot >= scatter.w) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
  float seed = fract(body.z + indexInSlot * GOLDEN);
  initParticle(seed);
  age = max(age, 0.0);
  float share = age / life, eased = share * (2.0 - share);

  vec3 drift = vec3(0.0), gust = vec3(0.0);
  if (turbulence > 0.0) for (int i = 0; i < WIND_SAMPLES; i++) {
    float t = age * (float(i) + 0.5) / float(WIND_SAMPLES);
    gust = turbulence * wind(flight(t) + drift + 0.3 * seed, start.w + t);
    drift += gust * age / float(WIND_SAMPLES);
  }

  vec4 mvPosition = viewMatrix * vec4(flight(age) + drift, 1.0);
  vec3 toEye = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(-mvPosition.xyz);
  float radius = 0.5 * body.x * mix(1.0, endSize, eased), reach = radius;
  float angle = body.y * life * eased / 2.0 + (body.y == 0.0 ? 0.0 : seed * TURN);
  vec2 along = vec2(cos(angle), sin(angle));
  if (stretch > 0.0) {
    float before = max(age - stretch, 0.0);
    vec3 trail = mat3(viewMatrix) * (flight(age) - flight(before) + gust * (age - before));
    vec2 seen = trail.xy - toEye.xy * trail.z / max(toEye.z, 0.1);
    float span = length(seen);
    if (span > 1e-5) along = seen / span;
    reach += span / 2.0;
    mvPosition.xy -= seen / 2.0;
  }
  vec2 offset = along * position.x * reach + vec2(-along.y, along.x) * position.y * radius;
  mvPosition.xy += offset;
  gl_Position = projectionMatrix * mvPosition;
  // Use the depth of a sphere's near side, so that the floor does not slice a puff that lies on it.
  vec4 front = projectionMatrix * vec4(mvPosition.xy, mvPosition.z + radius, 1.0);
  if (front.z > -front.w) gl_Position.z = front.z / front.w * gl_Position.w;

  float opacity = mix(body.w, tint.w, share);
  if (tint.z > 0.0) opacity *= min(share / tint.z, 1.0);
  if (!isOrthographic) opacity *= smoothstep(radius, 3.0 * radius + 0.1, -mvPosition.z);
  // Cull a particle that is fully faded for being too large or too near, or it would still shade the whole screen.
  if (opacity <= 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  corner = position.xy;
  particleColor = vec4(mix(linearColor(tint.x), linearColor(tint.y), share), opacity);
  grain = vec3(seed, erode * share, offset.y / max(reach, 1e-6));
  #include <fog_vertex>
}
`;

export const FRAGMENT_SHADER = /* glsl */ `
uniform float glow;
uniform bool textured;
uniform sampler2D image;

varying vec2 corner;
varying vec4 particleColor;
varying vec3 grain;

#include <fog_pars_fragment>

// A glow that only added light would vanish against a bright sky, so it also covers this much of what is behind it.
const float GLOW_COVER = 0.7;

float scatter(vec2 cell) {
  vec3 p = fract(cell.xyx * 0.1031);
  p += dot(p, p.yzx + 33.33);
  return fract((p.x + p.y) * p.z);
}

float noise(vec2 p) {
  vec2 cell = floor(p), f = smoothstep(0.0, 1.0, fract(p));
  vec2 rows = mix(
    vec2(scatter(cell), scatter(cell + vec2(0.0, 1.0))),
    vec2(scatter(cell + vec2(1.0, 0.0)), scatter(cell + 1.0)),
    f.x);
  return mix(rows.x, rows.y, f.y);
}

void main() {
  float r = length(corner), shine = min(glow, 1.0);
  vec2 spot = corner * 1.6 + grain.x * 97.0;
  float lumps = 0.65 * noise(spot) + 0.35 * noise(spot * 2.3);
  vec4 color = particleColor;
  if (textured) color *= texture2D(image, corner * 0.5 + 0.5);
  else {
    float dust = (1.0 - smoothstep(0.1, 1.0, r * (1.0 + 0.3 * lumps))) * (0.75 + 0.25 * lumps);
    color.a *= mix(dust, 1.0 - smoothstep(0.25, 1.0, r), shine);
    // Dust is lit from above and no two puffs are alike; a glow is hottest in the middle.
    float lit = (0.9 + 0.22 * grain.z) * (0.85 + 0.2 * fract(grain.x * 13.0));
    float heat = 1.0 - smoothstep(0.0, 0.5, r);
    color.rgb = mix(color.rgb * lit, color.rgb * (1.0 + heat) + 0.15 * heat, shine);
  }
  if (grain.y > 0.0) color.a *= smoothstep(-0.12, 0.0, lumps * (1.0 - 0.35 * r) - grain.y * 0.9);
  if (color.a < 0.002) discard;
  gl_FragColor = vec4(color.rgb * max(glow, 1.0), color.a);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  #include <fog_fragment>
  gl_FragColor = vec4(gl_FragColor.rgb, mix(1.0, GLOW_COVER, shine)) * color.a;
}
`;
