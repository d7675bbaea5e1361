import {
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Sphere,
} from 'three';
import { Lifetimes } from './lifetimes.js';

/** The vertex shader documents the contents of each attribute. */
const ATTRIBUTES = ['start', 'motion', 'body', 'tint', 'scatter'];
const STRIDE = 4 * ATTRIBUTES.length;
const BIRTH_TIME = 3;
const CORNERS = [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0];
/** Capacity as a multiple of the live slots, which keeps the search for a free slot short. */
const HEADROOM = 1.25;
const MAX_UPDATE_RANGES = 8;

/**
 * A GPU ring buffer of the particles' initial state. The particles in one slot differ only by the randomness that the
 * shader adds. A slot is written once, and reused only after its particles have died.
 */
export class ParticleBuffer {
  /** The most particles in a slot. Each slot is drawn this many times. */
  readonly particlesPerSlot: number;
  geometry = new InstancedBufferGeometry();
  data = new Float32Array(0);
  /** Used to sort particle meshes from back to front. */
  readonly bounds = new Sphere();
  readonly #particles: Lifetimes;
  readonly #slots: Lifetimes;
  #buffer: InstancedInterleavedBuffer | null = null;
  #deaths = new Float64Array(0);
  #next = 0;
  #used = 0;
  /** The range of slots that is written but not yet uploaded, as [start, end). */
  readonly #written = [Infinity, 0];

  constructor(time: number, particlesPerSlot: number) {
    this.particlesPerSlot = particlesPerSlot;
    this.#particles = new Lifetimes(time);
    this.#slots = new Lifetimes(time);
  }

  get alive(): number {
    return this.#particles.alive;
  }

  advance(time: number): void {
    this.#particles.advance(time);
    this.#slots.advance(time);
  }

  /** Makes room for this many more slots. */
  reserve(count: number): void {
    const needed = Math.ceil((this.#slots.alive + count) * HEADROOM);
    const { length } = this.#deaths;
    if (needed > length) this.#grow(Math.max(needed, 2 * length));
  }

  /** @returns The offset in `data` of a free slot, for `count` particles that die at the time `death`. */
  allocate(death: number, count: number): number {
    const deaths = this.#deaths;
    const written = this.#written;
    let slot = this.#next < deaths.length ? this.#next : 0;
    while (deaths[slot] > this.#slots.now) if (++slot === deaths.length) slot = 0;
    // An upload range cannot wrap around the end of the ring.
    if (slot < written[1]) this.#queueUpload();
    deaths[slot] = this.#slots.add(death, 1);
    this.#particles.add(death, count);
    this.#next = slot + 1;
    this.#used = Math.max(this.#used, slot + 1);
    written[0] = Math.min(written[0], slot);
    written[1] = slot + 1;
    return slot * STRIDE;
  }

  /** Makes every time of birth this many seconds earlier. */
  shift(seconds: number): void {
    for (let slot = 0; slot < this.#used; slot++) this.data[slot * STRIDE + BIRTH_TIME] -= seconds;
    this.#written.splice(0, 2, 0, this.#used);
  }

  /** Queues the new slots for upload at the next draw. */
  flush(): void {
    this.#queueUpload();
    this.geometry.instanceCount = this.#used * this.particlesPerSlot;
  }

  #queueUpload(): void {
    const buffer = this.#buffer;
    const written = this.#written;
    if (!buffer || !written[1]) return;
    // three clears this list only when it uploads, so it grows while nothing is drawn.
    if (buffer.updateRanges.length >= MAX_UPDATE_RANGES) {
      buffer.clearUpdateRanges();
      written.splice(0, 2, 0, this.#used);
    }
    buffer.addUpdateRange(written[0] * STRIDE, (written[1] - written[0]) * STRIDE);
    buffer.needsUpdate = true;
    written[0] = Infinity;
    written[1] = 0;
  }

  /** three cannot resize a buffer, so this makes a new geometry. */
  #grow(slots: number): void {
    const [data, deaths] = [new Float32Array(slots * STRIDE), new Float64Array(slots)];
    data.set(this.data);
    deaths.set(this.#deaths);
    this.data = data;
    this.#deaths = deaths;
    this.#next = this.#used;
    const buffer = (this.#buffer = new InstancedInterleavedBuffer(data, STRIDE, this.particlesPerSlot).setUsage(
      DynamicDrawUsage,
    ));
    this.geometry.dispose();
    const geometry = (this.geometry = new InstancedBufferGeometry());
    geometry.setIndex([0, 1, 2, 0, 2, 3]).setAttribute('position', new Float32BufferAttribute(CORNERS, 3));
    ATTRIBUTES.forEach((name, i) => geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, 4 * i)));
    geometry.boundingSphere = this.bounds;
    geometry.instanceCount = this.#used * this.particlesPerSlot;
  }
}
