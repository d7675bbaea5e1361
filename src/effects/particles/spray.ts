import { rgba } from '../../core/color.js';
import type { Range } from '../../core/parsers.js';
import type { Random } from '../../math/random.js';
import { rotate } from '../../math/rotation.js';
import { RIGHT, UP, addScaled, copy, cross, length, normalized, scaled, subtract, vec3 } from '../../math/vector.js';
import type { Vec3, Vector } from '../../math/vector.js';
import type { SceneNode } from '../../scene/node.js';
import type { SceneElement } from '../../scene/scene-element.js';
import type { ParticleEmitter } from '../particle-emitter.js';
import type { Cloud } from './cloud.js';
import { Surface } from './surface.js';

/** Where one play of an emitter happens. */
export interface Site {
  readonly node: SceneNode;
  /** Whose vertices or surface. */
  readonly shape: SceneElement | null;
  /** A contact, which takes the place of the node. */
  readonly point: Vector | null;
  readonly normal: Vector | null;
}

/** Some particles, born evenly over the `seconds` up to `time`, while the site came from `from`. */
export interface Litter {
  readonly count: number;
  readonly time: number;
  readonly seconds: number;
  readonly from: Vector;
}

const RADIANS = Math.PI / 180;
const USUAL_COLOR = { dust: '#b5a894', glow: '#ffa62b', textured: 'white' };
const USUAL_SPREAD = { aimed: 20, outward: 80 };
/** The share of its life over which a stream's particle appears. A burst is there at once. */
const FADE_IN = 0.08;

const [at, axis, way, side, across] = [vec3(), vec3(), vec3(), vec3(), vec3()];

export function placeOf({ point, node }: Site): Vector {
  return point ?? node.world.position;
}

/** A direction, evenly from all whose cosine with `middle` is at least `least`. */
function stray(middle: Vector, least: number, random: Random, out: Vec3): Vec3 {
  const height = random.between(least, 1);
  const width = Math.sqrt(1 - height * height);
  const turn = random.next() * 2 * Math.PI;
  normalized(cross(middle, Math.abs(middle.y) < 0.9 ? UP : RIGHT, side), side);
  cross(middle, side, across);
  addScaled(scaled(middle, height, out), side, width * Math.cos(turn), out);
  return addScaled(out, across, width * Math.sin(turn), out);
}

/** The colour as 0xRRGGBB, which a float holds exactly, and its alpha. */
function pack(css: string): [hex: number, alpha: number] {
  const [red, green, blue, alpha] = rgba(css);
  return [[red, green, blue].reduce((hex, share) => hex * 256 + Math.round(share * 255), 0), alpha];
}

function surfaceOf(emitter: ParticleEmitter, { shape }: Site): Surface | null {
  const { origin } = emitter;
  if (origin !== 'vertices' && origin !== 'surface') return null;
  const surface = shape && new Surface(shape, origin === 'vertices');
  if (surface && !surface.empty) return surface;
  // A model that is still loading has no shape yet.
  if (!emitter.runtime.loading.busy)
    emitter.member.report({ attribute: 'origin', value: origin, text: 'it is not inside a shape; using point.' });
  return null;
}

/** Draws lots for new particles, and writes them into a cloud. This is all the script that a particle ever costs. */
export function spray(emitter: ParticleEmitter, site: Site, litter: Litter, cloud: Cloud, random: Random): void {
  const { life, speed, size, spin, radius, direction, opacity, endOpacity } = emitter;
  const { count, time, seconds, from } = litter;
  const { rotation, scale } = emitter.node.world;
  const zoom = (Math.abs(scale.x) + Math.abs(scale.y) + Math.abs(scale.z)) / 3;
  const surface = surfaceOf(emitter, site);
  const centre = (surface && site.shape?.node.world.position) ?? placeOf(site);
  const moved = subtract(placeOf(site), from);
  const aim = direction ? rotate(direction, rotation) : site.normal && length(site.normal) ? site.normal : null;
  const spread = emitter.spread ?? (direction ? USUAL_SPREAD.aimed : aim || surface ? USUAL_SPREAD.outward : 180);
  const color = emitter.color ?? USUAL_COLOR[emitter.texture ? 'textured' : emitter.glow ? 'glow' : 'dust'];
  const [[startHex, startAlpha], [endHex, endAlpha]] = [pack(color), pack(emitter.endColor ?? color)];
  const cone = Math.cos(spread * RADIANS);
  const within = ({ min, max }: Range): number => random.between(min, max);

  const { births, epoch } = cloud;
  births.reserve(count);
  births.bounds.center.copy(centre);
  const { data } = births;
  normalized(aim ?? rotate(UP, rotation), axis);
  for (let n = 1; n <= count; n++) {
    const early = 1 - n / count;
    if (surface) surface.pick(random, at);
    else copy(centre, at);
    if (surface && !aim) normalized(length(subtract(at, centre, axis)) ? axis : UP, axis);
    addScaled(at, moved, -early, at);
    if (radius) addScaled(at, stray(UP, -1, random, way), radius * zoom * Math.cbrt(random.next()), at);
    scaled(stray(axis, cone, random, way), within(speed) * zoom, way);
    const birth = time - early * seconds;
    const lasts = within(life);
    let i = births.take(birth + lasts);
    data[i++] = at.x;
    data[i++] = at.y;
    data[i++] = at.z;
    data[i++] = birth - epoch;
    data[i++] = way.x;
    data[i++] = way.y;
    data[i++] = way.z;
    data[i++] = lasts;
    data[i++] = within(size) * zoom;
    data[i++] = within(spin) * RADIANS;
    data[i++] = random.next();
    data[i++] = opacity * startAlpha;
    data[i++] = startHex;
    data[i++] = endHex;
    data[i++] = seconds ? FADE_IN : 0;
    data[i] = endOpacity * endAlpha;
  }
}
