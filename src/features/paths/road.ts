import { DoubleSide, MeshStandardMaterial } from 'three';
import type { FittedModel } from '../../assets/geometry/model-fit.js';
import { Model, ModelMesh } from '../../assets/geometry/model.js';
import { NO_ROTATION } from '../../math/rotation.js';
import { ONE, vec3, ZERO, type Point } from '../../math/vector.js';
import type { ColliderShape } from '../../physics/colliders/collider-shape.js';
import { MaterialSlot } from '../../render/materials/material-slot.js';
import { RenderSystem } from '../../render/render-system.js';
import type { MapPainting } from '../../scene/shapes/appearance.js';
import { landAround, type LandElement } from './land.js';
import { roadGeometry, type Edge } from './road-geometry.js';
import type { Route } from './route.js';
import { routeOf } from './routes.js';
import type { ScenePath } from './scene-path.js';

const DEFAULT_COLOR = '#5b5e66';
/** The drawn edge is steep, so that the land meets it in a clean line. */
const SKIRT: Edge = { out: 0.1, down: 0.3 };
/** On land the solid edge is a gentle slope that ends under the ground, so that wheels and feet meet no step. */
const VERGE: Edge = { out: 1.2, down: 0.15 };
/** Metres by which it is drawn above its line, so that it shows on a floor of the same height. */
const LIFT = 0.015;

function paintOnMap(route: Route, width: number): MapPainting {
  return (context, pixelOf, pixelsPerMetre, color) => {
    context.beginPath();
    for (const point of route.curve.points) {
      const { x, y } = pixelOf(route.toWorld(point));
      context.lineTo(x, y);
    }
    if (route.closed) context.closePath();
    const lineWidth = Math.max(3, width * pixelsPerMetre);
    Object.assign(context, { lineWidth: lineWidth + 2, strokeStyle: 'rgb(255 255 255 / 80%)' }).stroke();
    Object.assign(context, { lineWidth, strokeStyle: color }).stroke();
  };
}

/** The drawn mesh and the collider of a path that has a width. */
export class Road {
  collider: ColliderShape | null = null;
  readonly #path: ScenePath;
  readonly #slot: MaterialSlot;
  readonly #material = new MeshStandardMaterial({
    roughness: 0.9,
    side: DoubleSide,
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -2,
  });
  #route: Route | null = null;
  #land: LandElement | null = null;
  #pose: readonly number[] = [];
  #drawn: { readonly model: Model; readonly route: Route; readonly tile: Point } | null = null;

  constructor(path: ScenePath) {
    this.#path = path;
    this.#slot = new MaterialSlot(path);
  }

  /** Catches up with a move, a new scale or new land, none of which is an edit. */
  check(): void {
    if (routeOf(this.#path) !== this.#route) this.update();
    else if (this.#land && this.#hasMoved()) this.#land.roadsChanged();
  }

  update(): void {
    const path = this.#path;
    const [route, land] = [routeOf(path), landAround(path)];
    const reshaped = route !== this.#route || land !== this.#land;
    if (reshaped) {
      const solid = route && roadGeometry(route.curve, path.width, land ? VERGE : SKIRT, { x: 1, y: 1 });
      const model = solid && new Model([ModelMesh.of(solid)]);
      this.collider = model && { type: 'mesh', position: ZERO, rotation: NO_ROTATION, size: ONE, model };
      if (land !== this.#land) this.#land?.roadsChanged();
      this.#route = route;
      this.#land = land;
      path.bodyLink.changed();
    }
    if (this.#hasMoved() || reshaped) land?.roadsChanged();
    this.#draw(route);
  }

  dispose(): void {
    this.#draw(null);
    this.#slot.release();
    this.#material.dispose();
    this.#land?.roadsChanged();
  }

  #hasMoved(): boolean {
    const { position: p, rotation: q } = this.#path.sceneNode.world;
    const old = this.#pose;
    this.#pose = [p.x, p.y, p.z, q.x, q.y, q.z, q.w];
    return this.#pose.some((value, i) => value !== old[i]);
  }

  #draw(route: Route | null): void {
    const path = this.#path;
    const { width, sceneNode } = path;
    const { x, y, z } = sceneNode.world.scale;
    const old = this.#drawn;
    const tile = path.tileSize ?? { x: width, y: width };
    const renderSystem = path.runtime.system(RenderSystem);
    if (!route || !(x * y * z)) {
      this.#drawn = null;
      renderSystem.set(path, null);
    } else {
      const same = old?.route === route && old.tile.x === tile.x && old.tile.y === tile.y;
      const model = same
        ? old.model
        : new Model([ModelMesh.of(roadGeometry(route.curve, width, SKIRT, tile, LIFT), this.#material)]);
      this.#drawn = { model, route, tile };
      // The curve is already scaled, and the width never is.
      const fittedModel: FittedModel = { model, shape: null, stretch: vec3(1 / x, 1 / y, 1 / z), shift: ZERO };
      this.#slot.update(fittedModel, true);
      const { texture, custom } = this.#slot;
      const color = path.color ?? (texture || custom ? null : DEFAULT_COLOR);
      renderSystem.set(path, {
        fittedModel,
        materialParams: { color, opacity: 1, texture, metalness: null, roughness: null, emissive: null, custom },
        drawDistance: 0,
        floor: null,
        paintOnMap: paintOnMap(route, width),
      });
    }
    if (old && old.model !== this.#drawn?.model) old.model.meshes[0].geometry.dispose();
  }
}
