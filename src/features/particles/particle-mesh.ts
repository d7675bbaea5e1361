import {
  CustomBlending,
  Mesh,
  OneFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  Vector3,
  type Texture,
} from 'three';
import type { Lease } from '../../assets/cache/cache.js';
import { keepLoaded } from '../../assets/cache/file-slot.js';
import type { Vector } from '../../math/vector.js';
import type { WarmUpTarget } from '../../render/renderer/shader-warm-up.js';
import { ParticleBuffer } from './particle-buffer.js';
import type { ParticleEmitter } from './particle-emitter.js';
import { FRAGMENT_SHADER, VERTEX_SHADER, WIND_PERIOD } from './shaders.js';

/** In seconds. Beyond this, a 32-bit float on the GPU is too coarse for smooth motion. */
const MAX_SHADER_TIME = 32 * WIND_PERIOD;
const DEFAULT_END_SIZE = { dust: 2, glow: 0.5 };

/** The live particles of one emitter, drawn in one call. The mesh exists only while there are any. */
export class ParticleMesh implements WarmUpTarget {
  readonly buffer: ParticleBuffer;
  readonly mesh: Mesh;
  /** Null once the emitter has been disabled or removed. */
  emitter: ParticleEmitter | null;
  /** The time that the buffer's birth times are relative to. */
  epoch: number;
  readonly #uniforms = {
    time: { value: 0 },
    particlesPerSlot: { value: 1 },
    gravity: { value: new Vector3() },
    drag: { value: 0 },
    turbulence: { value: 0 },
    endSize: { value: 1 },
    stretch: { value: 0 },
    erode: { value: 0 },
    glow: { value: 0 },
    textured: { value: false },
    image: { value: null as Texture | null },
  };
  readonly #material = new ShaderMaterial({
    uniforms: { ...UniformsUtils.clone(UniformsLib.fog), ...this.#uniforms },
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    fog: true,
    transparent: true,
    depthWrite: false,
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: OneMinusSrcAlphaFactor,
  });
  #gravityScale = 0;
  #image: Lease<unknown> | null = null;

  constructor(emitter: ParticleEmitter | null, time: number, particlesPerSlot: number) {
    this.emitter = emitter;
    this.epoch = time;
    this.buffer = new ParticleBuffer(time, particlesPerSlot);
    this.#uniforms.particlesPerSlot.value = particlesPerSlot;
    this.buffer.reserve(1);
    this.mesh = new Mesh(this.buffer.geometry, this.#material);
    this.mesh.frustumCulled = this.mesh.matrixAutoUpdate = this.mesh.visible = false;
    if (emitter) this.restyle(emitter);
  }

  get alive(): number {
    return this.buffer.alive;
  }

  /** Copies the emitter's attributes that all particles share into uniforms. */
  restyle(emitter: ParticleEmitter): void {
    const uniforms = this.#uniforms;
    for (const name of ['drag', 'turbulence', 'stretch', 'erode', 'glow'] as const)
      uniforms[name].value = emitter[name] ?? 0;
    uniforms.endSize.value = emitter.endSize ?? DEFAULT_END_SIZE[emitter.glow ? 'glow' : 'dust'];
    uniforms.image.value = emitter.image;
    uniforms.textured.value = emitter.image !== null;
    this.#gravityScale = emitter.gravityScale;
    const old = this.#image;
    this.#image = keepLoaded(emitter.image);
    old?.release();
  }

  advance(time: number): void {
    this.buffer.advance(time);
    if (time - this.epoch < MAX_SHADER_TIME) return;
    this.epoch += MAX_SHADER_TIME;
    this.buffer.shift(MAX_SHADER_TIME);
  }

  /** Prepares the mesh to be drawn at `time`, and returns whether that needs a redraw. */
  show(time: number, gravity: Vector, visible: boolean): boolean {
    const { mesh, buffer } = this;
    const uniforms = this.#uniforms;
    const changed = visible !== mesh.visible || (visible && uniforms.time.value !== time - this.epoch);
    buffer.flush();
    mesh.geometry = buffer.geometry;
    mesh.visible = visible;
    uniforms.time.value = time - this.epoch;
    uniforms.gravity.value.copy(gravity).multiplyScalar(this.#gravityScale);
    return changed;
  }

  setWarmingUp(on: boolean): void {
    this.mesh.visible = on;
    // three keys a new material's shader on the lights too, but does not recheck an unlit material when they change.
    if (on) this.#material.needsUpdate = true;
    else this.buffer.geometry.dispose();
  }

  dispose(): void {
    this.mesh.removeFromParent();
    this.buffer.geometry.dispose();
    this.#material.dispose();
    this.#image?.release();
  }
}
