import { DoubleSide, Matrix3, Matrix4, Raycaster, Ray as ThreeRay, Vector3, type Object3D } from 'three';
import { placeFittedModel } from '../../assets/geometry/model-fit.js';
import { isFlat } from '../../assets/shapes/shapes.js';
import { isWithin } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { Ray } from '../../input/devices/pointer-input.js';
import { pose } from '../../math/pose.js';
import { addScaled, dot, frozen, normalized, scaled, type Vector } from '../../math/vector.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { Object3DSystem } from '../../scene/transform/object3d-system.js';
import { TransformSystem } from '../../scene/transform/transform-system.js';
import { toMatrix } from '../instancing/draw-proxies.js';
import { opacityOf } from '../materials/materials.js';
import { RenderSystem } from '../render-system.js';
import type { Renderable } from '../renderable.js';
import type { Pane } from '../renderer/pane.js';
import { intersectTriangles } from './pick-triangles.js';

/** What is drawn at a point of the screen. */
export interface PickHit {
  readonly element: SceneElement;
  /** The hit point in world space. */
  readonly point: Vector;
  /** The normal of the side that faces the camera. */
  readonly normal: Vector;
  /** Metres from the ray's origin. */
  readonly distance: number;
}

/**
 * Reports that the ray hits an element.
 * @param layer - Above 0 for what is painted over the 3D layer. A higher layer wins, whatever the distance.
 */
export type HitCallback = (element: SceneElement, distance: number, normal: Vector, layer?: number) => void;

/** Something that can be picked but is not a `Renderable`. */
export interface Pickable {
  pick(ray: Ray, pane: Pane, onHit: HitCallback): void;
}

/** Metres added to a plane's distance, so that what lies flat on it is picked first. */
const FLOOR_BIAS = 1e-3;
/** The pick tolerance for a page's own lines and points, in metres. */
const LINE_THRESHOLD = 0.05;

const drawn = pose();
const placed = pose();
const toWorld = new Matrix4();
const toModel = new Matrix4();
const normalMatrix = new Matrix3();
const modelRay = new ThreeRay();
const normal = new Vector3();
const raycaster = new Raycaster();
raycaster.params.Line.threshold = raycaster.params.Points.threshold = LINE_THRESHOLD;

function isShown(object: Object3D | null): boolean {
  return !object || (object.visible && isShown(object.parent));
}

/** Tests an object with three's ray caster. Call it only during a pick. */
export function intersectObject(element: SceneElement, root: Object3D, onHit: HitCallback): void {
  if (!isShown(root)) return;
  root.updateMatrixWorld();
  for (const { object, distance, face } of raycaster.intersectObject(root)) {
    if (!isShown(object)) continue;
    const facing = face && normal.copy(face.normal).applyMatrix3(normalMatrix.getNormalMatrix(object.matrixWorld));
    onHit(element, distance, facing ?? raycaster.ray.direction);
  }
}

/** Finds what is drawn along a ray, as of the last sync. It needs neither physics nor WebGL. */
export class Picking {
  static readonly id = 'picking';
  readonly others = new Set<Pickable>();
  readonly #runtime: Runtime;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** @param through - An element to ignore, with its descendants. */
  pick(pane: Pane, ray: Ray, through: Element | null = null): PickHit | null {
    const { eye, firstPersonBody } = pane;
    const slant = dot(ray.direction, eye.getWorldDirection(normal));
    const found: { element: SceneElement; distance: number; normal: Vector; layer: number; depth: number }[] = [];
    const onHit: HitCallback = (element, distance, normal, layer = 0) => {
      if (distance * slant < eye.near || distance * slant > eye.far) return;
      // Pointer events are input to the game, so the pointer passes through what is cosmetic.
      if (element.elementRecord.inCosmeticBranch) return;
      if ((through && isWithin(element, through)) || (firstPersonBody && isWithin(element, firstPersonBody))) return;
      const facing = scaled(normalized(normal), dot(normal, ray.direction) > 0 ? -1 : 1);
      found.push({ element, distance, normal: facing, layer, depth: distance + (element.asPlane ? FLOOR_BIAS : 0) });
    };
    raycaster.ray.origin.copy(ray.origin);
    raycaster.ray.direction.copy(ray.direction);
    raycaster.camera = eye;
    this.#intersectRenderables(pane, onHit);
    this.#intersectObjects(onHit);
    for (const other of this.others) other.pick(ray, pane, onHit);
    const hit = found
      .sort((a, b) => b.layer - a.layer || a.depth - b.depth)
      .find(({ element }) => getComputedStyle(element).pointerEvents !== 'none');
    if (!hit) return null;
    const { element, distance } = hit;
    const point = frozen(addScaled(ray.origin, ray.direction, distance));
    return Object.freeze({ element, point, normal: frozen(hit.normal), distance });
  }

  #intersectRenderables({ eye }: Pane, onHit: HitCallback): void {
    const objects = this.#runtime.existing(Object3DSystem);
    for (const renderable of this.#runtime.system(RenderSystem).all.values()) {
      if (!raycaster.ray.intersectsSphere(renderable.sphere) || !renderable.proxy || !renderable.visible) continue;
      const { drawDistance } = renderable.appearance;
      if (drawDistance && renderable.sphere.center.distanceTo(eye.position) > drawDistance) continue;
      if (!objects?.of(renderable.element) && !renderable.appearance.posedCopy)
        this.#intersectRenderable(renderable, onHit);
    }
  }

  #intersectRenderable({ element, appearance: { fittedModel, materialParams } }: Renderable, onHit: HitCallback): void {
    const { alpha } = this.#runtime.system(TransformSystem);
    toMatrix(placeFittedModel(fittedModel, element.sceneNode.drawn(alpha, drawn), placed), toWorld);
    if (!toWorld.determinant()) return;
    modelRay.copy(raycaster.ray).applyMatrix4(toModel.copy(toWorld).invert());
    normalMatrix.getNormalMatrix(toWorld);
    for (const mesh of fittedModel.model.meshes) {
      if (!opacityOf(mesh.material, materialParams)) continue;
      intersectTriangles(
        mesh,
        modelRay,
        isFlat(fittedModel.shape) || mesh.material?.side === DoubleSide,
        (point, triangle) => {
          const distance = point.applyMatrix4(toWorld).distanceTo(raycaster.ray.origin);
          onHit(element, distance, triangle.getNormal(normal).applyMatrix3(normalMatrix));
        },
      );
    }
  }

  /** A page may have changed an `object3D` in any way, so use three's ray caster for those. */
  #intersectObjects(onHit: HitCallback): void {
    for (const [element, group] of this.#runtime.existing(Object3DSystem)?.all ?? [])
      intersectObject(element, group, onHit);
  }
}
