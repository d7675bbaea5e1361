import {
  DoubleSide,
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  Sphere,
  UniformsLib,
  UniformsUtils,
  Vector4,
  type ShaderMaterialParameters,
} from 'three';
import type { Runtime } from '../../core/runtime/runtime.js';
import { ShaderWarmUp, type WarmUpTarget } from '../renderer/shader-warm-up.js';
import { View } from '../renderer/view.js';

/** The shape that is drawn for each record, and how the shader reads the records. */
export interface StreamLayout {
  readonly corners: readonly number[];
  readonly triangles: readonly number[];
  /** Floats in a record. */
  readonly stride: number;
  /** The offset of each `vec4` attribute. One past the stride reads a later record. */
  readonly offsets: Readonly<Record<string, number>>;
}

const INITIAL_RECORDS = 64;

/**
 * An unlit, blended mesh whose instances are all written again when any of them changes. It is one draw call, or none
 * while it is empty. Its shaders get fog, and the uniform `viewport` in pixels.
 */
export class StreamedMesh implements WarmUpTarget {
  data = new Float32Array(0);
  readonly #runtime: Runtime;
  readonly #layout: StreamLayout;
  readonly #mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  /** How many records past its own an instance reads. */
  readonly #lookAhead: number;
  #buffer: InstancedInterleavedBuffer | null = null;
  #records = 0;
  #warmingUp = false;

  constructor(runtime: Runtime, layout: StreamLayout, renderOrder: number, parameters: ShaderMaterialParameters) {
    this.#runtime = runtime;
    this.#layout = layout;
    this.#lookAhead = Math.floor(Math.max(...Object.values(layout.offsets)) / layout.stride);
    const viewport = new Vector4();
    const material = new ShaderMaterial({
      fog: true,
      transparent: true,
      depthWrite: false,
      toneMapped: false,
      side: DoubleSide,
      forceSinglePass: true,
      // What lies flat on a wall or a floor stays in front of it.
      polygonOffset: true,
      polygonOffsetFactor: -2,
      polygonOffsetUnits: -8,
      ...parameters,
      uniforms: { ...UniformsUtils.clone(UniformsLib.fog), viewport: { value: viewport }, ...parameters.uniforms },
    });
    const mesh = (this.#mesh = new Mesh(new InstancedBufferGeometry(), material));
    Object.assign(mesh, { frustumCulled: false, matrixAutoUpdate: false, renderOrder });
    mesh.onBeforeRender = (three) => void three.getCurrentViewport(viewport);
    this.#grow(INITIAL_RECORDS);
    runtime.system(View).scene.add(mesh);
    runtime.system(ShaderWarmUp).add(this);
  }

  setWarmingUp(on: boolean): void {
    this.#warmingUp = on;
    this.#mesh.visible = on || this.#mesh.geometry.instanceCount > 0;
  }

  /** Adds a record, and returns its offset in `data`. Read `data` afterwards, since it may have been replaced. */
  add(): number {
    const { stride } = this.#layout;
    if ((this.#records + 1 + this.#lookAhead) * stride > this.data.length) this.#grow(2 * (this.#records + 1));
    return stride * this.#records++;
  }

  /** Draws the records that were added since the last call, in place of the earlier ones. */
  flush(): void {
    const { geometry } = this.#mesh;
    const count = Math.max(0, this.#records - this.#lookAhead);
    if (count || geometry.instanceCount) this.#runtime.system(View).stale = true;
    if (count && this.#buffer) {
      this.#buffer.clearUpdateRanges();
      this.#buffer.addUpdateRange(0, this.#records * this.#layout.stride);
      this.#buffer.needsUpdate = true;
    }
    geometry.instanceCount = count;
    this.#records = 0;
    this.setWarmingUp(this.#warmingUp);
  }

  dispose(): void {
    this.#runtime.existing(ShaderWarmUp)?.delete(this);
    this.#mesh.removeFromParent().geometry.dispose();
    this.#mesh.material.dispose();
  }

  /** three cannot resize a buffer, so this makes a new geometry. */
  #grow(records: number): void {
    const { corners, triangles, stride, offsets } = this.#layout;
    const data = new Float32Array(records * stride);
    data.set(this.data);
    this.data = data;
    const buffer = (this.#buffer = new InstancedInterleavedBuffer(data, stride).setUsage(DynamicDrawUsage));
    this.#mesh.geometry.dispose();
    const geometry = (this.#mesh.geometry = new InstancedBufferGeometry());
    geometry.setIndex([...triangles]).setAttribute('position', new Float32BufferAttribute([...corners], 3));
    for (const [name, offset] of Object.entries(offsets))
      geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, offset));
    geometry.boundingSphere = new Sphere(undefined, Infinity);
    geometry.instanceCount = 0;
  }
}
