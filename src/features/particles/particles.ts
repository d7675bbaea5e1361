import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { Random } from '../../math/random.js';
import { clamp, copy, distance, type Vec3 } from '../../math/vector.js';
import { prefersReducedMotion } from '../../render/cameras/shake.js';
import { ShaderWarmUp } from '../../render/renderer/shader-warm-up.js';
import { View } from '../../render/renderer/view.js';
import { particlesPerSlot, positionOf, emitParticles, type EmissionBatch, type EmissionSite } from './emission.js';
import type { ParticleEmitter } from './particle-emitter.js';
import { ParticleMesh } from './particle-mesh.js';

/** An emitter that moves more metres than this in a step has teleported, and leaves no trail on the way. */
const MAX_TRAIL_DISTANCE = 2;
/** A tolerance, so that steps add up to a whole particle or to the full duration despite rounding error. */
const ROUNDING = 1e-6;

interface Stream {
  readonly site: EmissionSite;
  /** The site's position at the last step. */
  readonly from: Vec3;
  age: number;
  /** The fraction of a particle that is carried over from the last step. */
  remainder: number;
}

/** All the particles of a stage. They advance with the game's steps, and never affect the simulation. */
export default class Particles implements System {
  static readonly id = 'particles';
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #meshes = new Set<ParticleMesh>();
  readonly #meshByEmitter = new Map<ParticleEmitter, ParticleMesh>();
  readonly #streams = new Map<ParticleEmitter, Stream>();
  #random: Random;
  /** Game seconds. Unlike the stage's time this never goes back, so live particles continue through a restore. */
  #time = 0;
  #count = 0;
  /**
   * The `particle-limit` for which a problem has been reported. A limit of 0 turns particles off, and is never
   * reported.
   */
  #reportedLimit = 0;
  /** An empty mesh that gets the shader compiled early, so that the first burst does not stall a frame. */
  readonly #warmUpMesh = new ParticleMesh(null, 0, 1);

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#random = new Random(runtime.stage.seed);
    this.#view.scene.add(this.#warmUpMesh.mesh);
    runtime.system(ShaderWarmUp).add(this.#warmUpMesh);
  }

  get count(): number {
    return this.#count;
  }

  burst(emitter: ParticleEmitter, site: EmissionSite, count: number): void {
    if (this.#runtime.alreadyShown(emitter)) return;
    // A glowing burst is a flash, so skip it for reduced motion.
    if (emitter.glow && prefersReducedMotion()) return;
    const budgeted = Math.ceil(count * this.#runtime.quality.budget.effects);
    this.#emit(emitter, site, { count: budgeted, time: this.#time, seconds: 0, from: positionOf(site) });
  }

  stream(emitter: ParticleEmitter, site: EmissionSite): void {
    const remainder = this.#streams.get(emitter)?.remainder ?? 0;
    this.#streams.set(emitter, { site, from: copy(positionOf(site)), age: 0, remainder });
    emitter.elementRecord.setState('playing', true);
  }

  isStreaming(emitter: ParticleEmitter): boolean {
    return this.#streams.has(emitter);
  }

  stop(emitter: ParticleEmitter): void {
    this.#streams.delete(emitter);
    emitter.elementRecord.setState('playing', false);
  }

  restyle(emitter: ParticleEmitter): void {
    const particleMesh = this.#meshByEmitter.get(emitter);
    particleMesh?.restyle(emitter);
    if (particleMesh) this.#view.stale = true;
  }

  /** Called when the emitter is deactivated. Its existing particles live on. */
  abandon(emitter: ParticleEmitter): void {
    const particleMesh = this.#meshByEmitter.get(emitter);
    this.#meshByEmitter.delete(emitter);
    if (particleMesh && !emitter.sceneNode.visible) this.#remove(particleMesh);
    else if (particleMesh) particleMesh.emitter = null;
  }

  input(): void {
    if (this.#runtime.resimulating) return;
    this.#time += this.#runtime.dt;
    this.#count = 0;
    for (const particleMesh of this.#meshes) {
      // Rendering is up to a step behind, so an empty mesh is kept for one more step.
      if (!particleMesh.alive) this.#remove(particleMesh);
      else particleMesh.advance(this.#time);
      this.#count += particleMesh.alive;
    }
  }

  flow(): void {
    const { dt, resimulating, quality } = this.#runtime;
    if (resimulating) return;
    for (const [emitter, stream] of this.#streams) {
      const { site, from } = stream;
      const place = positionOf(site);
      const due = stream.remainder + emitter.rate * quality.budget.effects * dt;
      const count = Math.floor(due + ROUNDING);
      stream.remainder = due - count;
      if (distance(from, place) > MAX_TRAIL_DISTANCE) copy(place, from);
      this.#emit(emitter, site, { count, time: this.#time, seconds: dt, from });
      copy(place, from);
      stream.age += dt;
      if (emitter.duration && stream.age + ROUNDING >= emitter.duration) this.stop(emitter);
    }
  }

  sync(alpha: number): void {
    const { dt, stage } = this.#runtime;
    for (const particleMesh of this.#meshes) {
      const visible = (particleMesh.emitter?.sceneNode.visible ?? true) && (particleMesh.alive > 0 || alpha < 1);
      if (particleMesh.show(this.#time - (1 - alpha) * dt, stage.gravity, visible)) this.#view.stale = true;
    }
  }

  load(_state: undefined, restarting: boolean): void {
    if (!restarting) return;
    this.#clear();
    this.#random = new Random(this.#runtime.stage.seed);
  }

  dispose(): void {
    this.#clear();
    this.#warmUpMesh.dispose();
  }

  #clear(): void {
    for (const emitter of this.#streams.keys()) this.stop(emitter);
    for (const particleMesh of this.#meshes) this.#remove(particleMesh);
  }

  #emit(emitter: ParticleEmitter, site: EmissionSite, batch: EmissionBatch): void {
    const { particleLimit } = this.#runtime.stage;
    const count = clamp(particleLimit - this.#count, 0, batch.count);
    if (count) {
      const born = { ...batch, count };
      emitParticles(emitter, site, born, this.#meshOf(emitter, born), this.#random);
      this.#count += count;
      if (emitter.sceneNode.visible) this.#view.stale = true;
    }
    if (count === batch.count || !particleLimit || particleLimit === this.#reportedLimit) return;
    this.#reportedLimit = particleLimit;
    const advice = "Lower rate, burst or life, or raise the stage's particle-limit.";
    const text = `a stage has at most ${particleLimit.toLocaleString('en')} particles at a time; leaving out the rest. ${advice}`;
    emitter.elementRecord.report({ text });
  }

  #meshOf(emitter: ParticleEmitter, first: EmissionBatch): ParticleMesh {
    let particleMesh = this.#meshByEmitter.get(emitter);
    if (!particleMesh) {
      particleMesh = new ParticleMesh(emitter, this.#time, particlesPerSlot(emitter, first));
      this.#meshByEmitter.set(emitter, particleMesh);
      this.#meshes.add(particleMesh);
      this.#view.scene.add(particleMesh.mesh);
    }
    return particleMesh;
  }

  #remove(particleMesh: ParticleMesh): void {
    this.#count -= particleMesh.alive;
    this.#meshes.delete(particleMesh);
    if (particleMesh.emitter) this.#meshByEmitter.delete(particleMesh.emitter);
    if (particleMesh.mesh.visible) this.#view.stale = true;
    particleMesh.dispose();
  }
}
