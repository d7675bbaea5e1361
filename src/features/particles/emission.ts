import { rgba } from '../../core/attributes/color.js';
import type { Random } from '../../math/random.js';
import { rotate } from '../../math/rotation.js';
import { RADIANS_PER_DEGREE } from '../../math/trig.js';
import { clamp, copy, length, normalized, subtract, UP, vec3, type Vector } from '../../math/vector.js';
import { prefersReducedMotion } from '../../render/cameras/shake.js';
import type { SceneElement } from '../../scene/scene-element.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import type { ParticleEmitter } from './particle-emitter.js';
import type { ParticleMesh } from './particle-mesh.js';
import { SurfaceSampler } from './surface.js';

/** Where an emitter emits from during one play. */
export interface EmissionSite {
  readonly node: SceneNode;
  /** The element whose vertices or surface are sampled. */
  readonly shape: SceneElement | null;
  /** A contact point, which overrides the node's position. */
  readonly point: Vector | null;
  readonly normal: Vector | null;
}

/**
 * Particles emitted evenly over the `seconds` up to `time`, while the site moved from `from` to its current position.
 */
export interface EmissionBatch {
  readonly count: number;
  readonly time: number;
  readonly seconds: number;
  readonly from: Vector;
}

const DEFAULT_COLOR = { dust: '#b5a894', glow: '#ffa62b', textured: 'white' };
const DEFAULT_SPREAD = { aimed: 20, outward: 80 };
/** The fraction of its lifetime over which a particle fades in. */
const FADE_IN = { burst: 0, stream: 0.08, reducedMotion: 0.4 };
/**
 * Particles in one slot share a lifetime, size, spin and speed. That is not noticeable with this many slots per burst,
 * or per step of a stream.
 */
const MIN_SLOTS = { burst: 256, stream: 12 };
const MAX_PARTICLES_PER_SLOT = 32;

const [at, axis] = [vec3(), vec3()];

export function positionOf({ point, node }: EmissionSite): Vector {
  return point ?? node.world.position;
}

function isOnShape({ origin }: ParticleEmitter): boolean {
  return origin === 'vertices' || origin === 'surface';
}

/**
 * How many particles of a batch may share a buffer slot. Particles emitted from a shape each need their own position.
 */
export function particlesPerSlot(emitter: ParticleEmitter, { count, seconds }: EmissionBatch): number {
  const size = Math.floor(count / MIN_SLOTS[seconds ? 'stream' : 'burst']);
  return isOnShape(emitter) ? 1 : clamp(size, 1, MAX_PARTICLES_PER_SLOT);
}

/** The colour as 0xRRGGBB, which a float holds exactly, and its alpha. */
function pack(css: string): [hex: number, alpha: number] {
  const [red, green, blue, alpha] = rgba(css);
  return [[red, green, blue].reduce((hex, share) => hex * 256 + Math.round(share * 255), 0), alpha];
}

function surfaceOf(emitter: ParticleEmitter, { shape }: EmissionSite): SurfaceSampler | null {
  const { origin } = emitter;
  if (!isOnShape(emitter)) return null;
  const surface = shape && new SurfaceSampler(shape, origin === 'vertices');
  if (surface && !surface.empty) return surface;
  // A model that is still loading has no shape yet.
  if (!emitter.runtime.loading.busy)
    emitter.elementRecord.report({
      attribute: 'origin',
      value: origin,
      text: 'it is not inside a shape; using point.',
    });
  return null;
}

/** Writes new particles into a mesh's buffer. This is their only CPU cost: the shader scatters and animates them. */
export function emitParticles(
  emitter: ParticleEmitter,
  site: EmissionSite,
  batch: EmissionBatch,
  mesh: ParticleMesh,
  random: Random,
): void {
  const { life, speed, size, spin, radius, direction, opacity, endOpacity } = emitter;
  const { count, time, seconds, from } = batch;
  const { rotation, scale } = emitter.sceneNode.world;
  const zoom = (Math.abs(scale.x) + Math.abs(scale.y) + Math.abs(scale.z)) / 3;
  const surface = surfaceOf(emitter, site);
  const centre = (surface && site.shape?.sceneNode.world.position) ?? positionOf(site);
  const moved = subtract(positionOf(site), from);
  const aim = direction ? rotate(direction, rotation) : site.normal && length(site.normal) ? site.normal : null;
  const spread = emitter.spread ?? (direction ? DEFAULT_SPREAD.aimed : aim || surface ? DEFAULT_SPREAD.outward : 180);
  const color = emitter.color ?? DEFAULT_COLOR[emitter.texture ? 'textured' : emitter.glow ? 'glow' : 'dust'];
  const [[startHex, startAlpha], [endHex, endAlpha]] = [pack(color), pack(emitter.endColor ?? color)];
  const cone = Math.cos(spread * RADIANS_PER_DEGREE);

  const fadeIn = FADE_IN[prefersReducedMotion() ? 'reducedMotion' : seconds ? 'stream' : 'burst'];
  const { buffer, epoch } = mesh;
  const perSlot = Math.min(buffer.particlesPerSlot, particlesPerSlot(emitter, batch));
  buffer.reserve(Math.ceil(count / perSlot));
  buffer.bounds.center.copy(centre);
  const { data } = buffer;
  normalized(aim ?? rotate(UP, rotation), axis);
  copy(centre, at);
  for (let born = 0; born < count; born += perSlot) {
    const inSlot = Math.min(perSlot, count - born);
    const early = 1 - (born + inSlot) / count;
    if (surface) surface.pick(random, at);
    if (surface && !aim) normalized(length(subtract(at, centre, axis)) ? axis : UP, axis);
    const birth = time - early * seconds;
    const lifetime = random.between(life.min, life.max);
    let i = buffer.allocate(birth + lifetime, inSlot);
    data[i++] = at.x - moved.x * early;
    data[i++] = at.y - moved.y * early;
    data[i++] = at.z - moved.z * early;
    data[i++] = birth - epoch;
    data[i++] = axis.x;
    data[i++] = axis.y;
    data[i++] = axis.z;
    data[i++] = lifetime;
    data[i++] = random.between(size.min, size.max) * zoom;
    data[i++] = random.between(spin.min, spin.max) * RADIANS_PER_DEGREE;
    data[i++] = random.next();
    data[i++] = opacity * startAlpha;
    data[i++] = startHex;
    data[i++] = endHex;
    data[i++] = fadeIn;
    data[i++] = endOpacity * endAlpha;
    data[i++] = random.between(speed.min, speed.max) * zoom;
    data[i++] = cone;
    data[i++] = radius * zoom;
    data[i] = inSlot;
  }
}
