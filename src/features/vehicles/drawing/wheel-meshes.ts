import { Matrix4, type Mesh, type Object3D } from 'three';
import type { Lease } from '../../../assets/cache/cache.js';
import { fitModel, placeFittedModel } from '../../../assets/geometry/model-fit.js';
import type { Model, ModelMesh } from '../../../assets/geometry/model.js';
import { compose, pose, type Pose } from '../../../math/pose.js';
import { NO_ROTATION, aboutAxis, combine, copyQuat } from '../../../math/rotation.js';
import { RADIANS_PER_DEGREE } from '../../../math/trig.js';
import { ONE, RIGHT, copy, set } from '../../../math/vector.js';
import { PassTier } from '../../../render/instancing/batch.js';
import { InstancedProxy, MeshProxy, toMatrix } from '../../../render/instancing/draw-proxies.js';
import { RenderSystem } from '../../../render/render-system.js';
import type { Renderable } from '../../../render/renderable.js';
import { View } from '../../../render/renderer/view.js';
import type { Appearance } from '../../../scene/shapes/appearance.js';
import type { ShapeSource } from '../../../scene/shapes/shape-source.js';
import type { Layout, Wheel } from '../layout/layout.js';
import type { Vehicle } from '../vehicle.js';
import { acquireWheel } from './models.js';
import { steerRotation } from './wheel-pose.js';

const AS_AUTHORED = { color: null, opacity: 1, texture: null, metalness: null, roughness: null, emissive: null };

const [body, local, hub, drawn, placed] = Array.from({ length: 5 }, pose);
const [move, model, matrix, scratch] = Array.from({ length: 4 }, () => new Matrix4());

/** The meshes of a model that is not instanced, in the order of the model's own. */
const ownMeshes = new WeakMap<MeshProxy, Mesh[]>();

function meshesOf(proxy: MeshProxy): Mesh[] {
  const meshes = ownMeshes.get(proxy) ?? [];
  const collect = (object: Object3D): void => void ('isMesh' in object && meshes.push(object as Mesh));
  if (!meshes.length) proxy.visit((root) => root.traverse(collect));
  ownMeshes.set(proxy, meshes);
  return meshes;
}

/** Draws some meshes of a shape or a model moved by `move`, which is in the world. */
function moveMeshes({ sceneNode }: ShapeSource, meshes: readonly ModelMesh[], alpha: number): void {
  const renderable = sceneNode.drawnBy as Renderable | null;
  if (!renderable) return;
  const { proxy, appearance } = renderable;
  const { fittedModel } = appearance;
  toMatrix(placeFittedModel(fittedModel, sceneNode.drawn(alpha, drawn), placed), model);
  for (const mesh of meshes) {
    const index = fittedModel.model.meshes.indexOf(mesh);
    if (index < 0) continue;
    matrix.multiplyMatrices(move, model);
    if (mesh.matrix) matrix.multiply(mesh.matrix);
    if (proxy instanceof InstancedProxy) proxy.placeMesh(index, matrix);
    const own = proxy instanceof MeshProxy ? meshesOf(proxy).at(index) : undefined;
    if (!own?.parent) continue;
    own.parent.updateWorldMatrix(true, false);
    own.matrixAutoUpdate = false;
    own.matrix.multiplyMatrices(scratch.copy(own.parent.matrixWorld).invert(), matrix);
    own.matrixWorldNeedsUpdate = true;
  }
}

/** Sets `move` to what takes a thing from one pose to another. */
function setMove(from: Pose, to: Pose): void {
  toMatrix(to, move).multiply(toMatrix(from, scratch).invert());
}

/** Draws one vehicle's wheels turning, steering and riding their springs. It runs after the render system's `sync`. */
export class WheelMeshes {
  readonly #vehicle: Vehicle;
  readonly #plain = new Map<Wheel, InstancedProxy>();
  #lease: Lease<Model> | null = null;
  #layout: Layout | null = null;
  /** What the last picture was drawn from. */
  #shown: unknown[] = [];

  constructor(vehicle: Vehicle) {
    this.#vehicle = vehicle;
  }

  sync(alpha: number): void {
    const { element, previous } = this.#vehicle;
    const { sceneNode, state, runtime } = element;
    const layout = element.elementRecord.active ? this.#vehicle.layout : null;
    const render = runtime.system(RenderSystem);
    if (layout !== this.#layout) this.#rebuild(layout, render);
    const share = sceneNode.interpolating ? alpha : 1;
    const between = (from: number, to: number): number => from + (to - from) * share;
    const [toe, rolled] = [between(previous.toe, state.toe), between(previous.rolled, state.rolled)];
    const visible = layout?.wheels.map(({ tag }) => (tag?.sceneNode ?? sceneNode).visible).join();
    const shown = [layout, visible, toe, rolled, state.lifts];
    if (shown.some((value, i) => value !== this.#shown[i])) runtime.system(View).stale = true;
    this.#shown = shown;
    // The render system puts a model's meshes back at rest whenever it places it, so they are moved in every frame.
    const frame = sceneNode.drawn(alpha, drawn);
    copy(frame.position, body.position);
    copyQuat(frame.rotation, body.rotation);
    const at = (x: number, y: number, z: number, rotation = NO_ROTATION, out = hub): Pose => {
      set(local.position, x, y, z);
      copyQuat(rotation, local.rotation);
      return compose(body, local, out);
    };
    layout?.wheels.forEach((wheel, i) => {
      const { part, radius, width, tag, shapes = [] } = wheel;
      const lift = between(previous.lifts[i] ?? 0, state.lifts[i] ?? 0);
      const spin = aboutAxis(RIGHT, (rolled / radius / RADIANS_PER_DEGREE) % 360);
      const axle = part !== undefined && part.width > width;
      const steer = axle ? NO_ROTATION : steerRotation(wheel, toe);
      const { x, y, z } = axle ? part.hub : wheel.hub;
      const turned = at(x, y + lift, z, combine(steer, spin));
      if (part) {
        setMove(at(part.hub.x, part.hub.y, part.hub.z, NO_ROTATION, placed), turned);
        moveMeshes(part.source, part.meshes, alpha);
      }
      if (tag && shapes.length) {
        const { position, rotation } = tag.sceneNode.drawn(alpha, drawn);
        setMove(
          { position, rotation, scale: copy(ONE) },
          { position, rotation: combine(rotation, spin), scale: copy(ONE) },
        );
        for (const { source, fittedModel } of shapes) moveMeshes(source, fittedModel.model.meshes, alpha);
      }
      const plain = this.#plain.get(wheel);
      plain?.place({ ...turned, scale: { x: width, y: 2 * radius, z: 2 * radius } });
      plain?.show((tag?.sceneNode ?? sceneNode).visible ? PassTier.Seen : PassTier.Unseen);
    });
  }

  dispose(): void {
    for (const proxy of this.#plain.values()) proxy.dispose();
    this.#plain.clear();
    this.#lease?.release();
    this.#lease = null;
  }

  #rebuild(layout: Layout | null, render: RenderSystem): void {
    const [old, oldLease] = [[...this.#plain.values()], this.#lease];
    const plain = layout?.wheels.filter((wheel) => wheel.plain) ?? [];
    this.#layout = layout;
    this.#plain.clear();
    this.#lease = plain.length ? acquireWheel() : null;
    for (const wheel of plain) {
      const fittedModel = fitModel((this.#lease as Lease<Model>).value);
      const appearance: Appearance = { fittedModel, materialParams: AS_AUTHORED, drawDistance: 0, floor: null };
      const proxy = new InstancedProxy(fittedModel, (mesh) =>
        render.acquireBatch(mesh, { appearance, mirrored: false, lodGeometries: null }),
      );
      proxy.updateMaterial(AS_AUTHORED);
      this.#plain.set(wheel, proxy);
    }
    // Dispose of the old ones last, so that their batches are not freed and built again.
    for (const proxy of old) proxy.dispose();
    oldLease?.release();
  }
}
