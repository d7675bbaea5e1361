import { Model, type ModelMesh } from '../../../assets/geometry/model.js';
import { centreOf, emptyBounds, enclose, isEmpty, sizeOf, type Bounds } from '../../../math/bounds.js';
import { NO_ROTATION } from '../../../math/rotation.js';
import { cos, sin } from '../../../math/trig.js';
import { add, addScaled, clamp, distance, multiply, vec3, type Vector } from '../../../math/vector.js';
import { colliderShapeOf, type ColliderShape } from '../../../physics/colliders/collider-shape.js';
import { MIN_SIDE } from '../../../physics/rapier/workarounds/size-limits.js';
import { describeMissingName, indexOfName, nodeName } from '../../animation/names.js';
import { bodyChildrenOf, placedModels, type PlacedModel } from '../../bodies/body-children.js';
import type { VehicleBody } from '../vehicle-body.js';
import type { VehicleWheel } from '../vehicle-wheel.js';
import { boundsIn, meshesByNode, namedWheelsOf, partOf, type Part } from './model-wheels.js';

const MAX_WHEELS = 32;
/** The kit's own wheels: their radius and their distance from the middle, as shares of the body's length. */
const OWN = { radius: 0.09, axle: 0.32 };
const DAMPING = 0.7;

/** Where a wheel is and what draws it, in metres in the vehicle's frame. */
export interface WheelPlace {
  readonly hub: Vector;
  readonly radius: number;
  readonly width: number;
  readonly tag?: VehicleWheel;
  /** The meshes of the vehicle's model that are this wheel. */
  readonly part?: Part;
  /** The shapes inside its tag. */
  readonly shapes?: readonly PlacedModel[];
  /** True if the kit draws it. */
  readonly plain?: boolean;
}

export interface Wheel extends WheelPlace {
  readonly steers: boolean;
  readonly drives: boolean;
  readonly rear: boolean;
  readonly travel: number;
  readonly damping: number;
}

/** A vehicle's geometry, in metres in its own frame. It depends only on the markup and the models. */
export interface Layout {
  readonly wheels: readonly Wheel[];
  /** The colliders of the bodywork. */
  readonly shapes: readonly ColliderShape[];
  /** The mean of the hubs. */
  readonly centre: Vector;
  readonly size: Vector;
  /** Metres from the origin down to the ground. */
  readonly ride: number;
  /** The root mean square of the hubs' distances from `centre`, across and along. */
  readonly halfTrack: number;
  readonly halfBase: number;
  /** The z of the axle that it turns about, and the metres from there to the furthest wheel that steers. */
  readonly pivot: number;
  readonly wheelbase: number;
  /** One over the radius of its tightest turn. */
  readonly fullLock: number;
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Hulls are cached by model, so all copies of a vehicle share one model without wheels. */
const bodyworks = new WeakMap<Model, Map<string, Model>>();

function withoutMeshes(placed: PlacedModel, gone: ReadonlySet<ModelMesh>): PlacedModel[] {
  const { model } = placed.fittedModel;
  const rest = model.meshes.filter((mesh) => !gone.has(mesh));
  if (rest.length === model.meshes.length) return [placed];
  if (!rest.length) return [];
  const known = bodyworks.get(model) ?? new Map<string, Model>();
  const key = model.meshes.map((mesh) => Number(gone.has(mesh))).join('');
  const bodywork = known.get(key) ?? new Model(rest);
  bodyworks.set(model, known.set(key, bodywork));
  return [{ ...placed, fittedModel: { ...placed.fittedModel, model: bodywork } }];
}

function boundsOfAll(models: readonly PlacedModel[]): Bounds {
  return models.reduce((bounds, model) => boundsIn(model, undefined, bounds), emptyBounds());
}

function ownRadius(bounds: Bounds): number {
  const { x, z } = sizeOf(bounds);
  return Math.max(Math.min(OWN.radius * z, x / 3), MIN_SIDE);
}

function ownWheels(bounds: Bounds): WheelPlace[] {
  const [middle, size, radius] = [centreOf(bounds), sizeOf(bounds), ownRadius(bounds)];
  const width = 0.8 * radius;
  return [1, -1].flatMap((end) =>
    [1, -1].map((side) => {
      const hub = vec3(middle.x + side * (size.x / 2 - width / 4), bounds.min.y, middle.z + end * OWN.axle * size.z);
      return { hub, radius, width, plain: true };
    }),
  );
}

function nodeOf(tag: VehicleWheel, typed: string, models: readonly PlacedModel[]): Part | undefined {
  const nodes = models.flatMap((model) =>
    [...meshesByNode(model)].map(([object, meshes]) => ({ model, object, meshes })),
  );
  const names = nodes.map(({ object }) => nodeName(object));
  const index = indexOfName(names, typed);
  if (index >= 0) return partOf(nodes[index].model, nodes[index].meshes);
  // A model that failed to load has been reported already.
  if (!tag.kitParent?.matches('[src], :has([src])') || models.some(({ fittedModel }) => !fittedModel.shape))
    tag.elementRecord.report({ attribute: 'node', value: typed, text: describeMissingName('node', typed, names) });
  return undefined;
}

/** The tags, and the model's named wheels that no tag stands for. */
function placesOf(
  element: VehicleBody,
  models: readonly PlacedModel[],
  inWheels: readonly PlacedModel[],
): WheelPlace[] {
  let named = models.flatMap(namedWheelsOf);
  const places: WheelPlace[] = [];
  const tags = [...element.querySelectorAll('vehicle-wheel')].filter(
    (tag) => tag.kitParent === element && tag.elementRecord.active,
  );
  for (const tag of tags.slice(0, MAX_WHEELS + 1)) {
    const { properties } = tag.elementRecord;
    const position = multiply(properties.start('position') as Vector, element.sceneNode.world.scale);
    const part = tag.node
      ? nodeOf(tag, tag.node, models)
      : named.find(({ hub, radius }) => distance(hub, position) < radius);
    if (tag.node && !part && !properties.isGiven('position')) continue;
    named = named.filter(
      (other) => other.source !== part?.source || !part.meshes.some((m) => other.meshes.includes(m)),
    );
    const shapes = inWheels.filter(({ source }) => tag.contains(source));
    const given = tag.radius && tag.radius * Math.abs(element.sceneNode.world.scale.y);
    const drawn = part?.radius ?? (shapes.length ? sizeOf(boundsOfAll(shapes)).y / 2 : null);
    const radius = Math.max(given ?? drawn ?? ownRadius(boundsOfAll(models)), MIN_SIDE);
    const hub = part && !properties.isGiven('position') ? part.hub : position;
    places.push({ hub, radius, width: part?.width ?? 0.8 * radius, tag, part, shapes, plain: drawn === null });
  }
  for (const part of named) {
    const { hub, radius, width } = part;
    if (width < 4 * radius) places.push({ hub, radius, width, part });
    // One node for a whole axle is two wheels.
    else
      for (const side of [1, -1])
        places.push({ hub: add(hub, vec3((side * (width - radius)) / 2)), radius, width: radius, part });
  }
  if (places.length > MAX_WHEELS)
    element.elementRecord.report({ text: `it has more than ${MAX_WHEELS} wheels; using the first ${MAX_WHEELS}.` });
  return places.slice(0, MAX_WHEELS);
}

/** A box around the upper halves of wheels that stand out from the bodywork, which would otherwise pass through walls. */
function wheelGuard(places: readonly WheelPlace[], body: Bounds): ColliderShape[] {
  const box = emptyBounds();
  for (const { hub, radius, width } of places) {
    enclose(box, vec3(hub.x - width / 2, hub.y, hub.z - radius));
    enclose(box, vec3(hub.x + width / 2, hub.y + radius, hub.z + radius));
  }
  const out = Math.max(body.min.x - box.min.x, box.max.x - body.max.x, body.min.z - box.min.z, box.max.z - body.max.z);
  if (out < places[0].radius / 3) return [];
  return [{ type: 'box', position: centreOf(box), rotation: NO_ROTATION, size: sizeOf(box), model: null }];
}

export function layoutOf(element: VehicleBody): Layout {
  const { visuals, colliders } = bodyChildrenOf(element);
  const placed = placedModels(element, visuals);
  const inWheels = placed.filter(({ source }) => source.closest('vehicle-wheel'));
  const others = placed.filter(({ source }) => !source.closest('vehicle-wheel'));
  const models = others.length ? others : placedModels(element, [element]);
  const found = placesOf(element, models, inWheels);
  const bodywork = models.flatMap((model) =>
    withoutMeshes(model, new Set(found.flatMap(({ part }) => (part?.source === model.source ? part.meshes : [])))),
  );
  const solids = colliders.length ? placedModels(element, colliders) : bodywork;
  const solid = boundsOfAll(solids);
  const places = found.length ? found : ownWheels(boundsOfAll(models));
  const shapes = solids.map(({ fittedModel, frame }) =>
    colliderShapeOf(fittedModel, frame, element.collider, element.type !== 'dynamic'),
  );
  if (!colliders.length) shapes.push(...wheelGuard(places, solid));

  const centre = places.reduce((sum, { hub }) => addScaled(sum, hub, 1 / places.length), vec3());
  const ground = mean(places.map(({ hub, radius }) => hub.y - radius));
  const wheels = places.map((place): Wheel => {
    const { hub, radius, tag } = place;
    const front = hub.z > centre.z + radius / 4;
    // The spring ends before the bodywork meets the ground.
    const room = isEmpty(solid) ? radius : solid.min.y - ground;
    return {
      ...place,
      rear: hub.z < centre.z - radius / 4,
      steers: tag?.steers ?? front,
      drives: tag?.drives ?? (element.drive === 'all' || front === (element.drive === 'front')),
      travel: tag?.travel ?? clamp(0.7 * room, 0.15 * radius, 0.55 * radius),
      damping: tag?.damping ?? DAMPING,
    };
  });
  const spread = (axis: 'x' | 'z'): number =>
    Math.sqrt(mean(wheels.map(({ hub }) => (hub[axis] - centre[axis]) * (hub[axis] - centre[axis]))));
  const fixed = wheels.filter(({ steers }) => !steers);
  const pivot = fixed.length ? mean(fixed.map(({ hub }) => hub.z)) : centre.z;
  for (const { hub, radius } of wheels)
    for (const sign of [1, -1]) enclose(solid, addScaled(hub, vec3(0, 1, 1), sign * radius));
  const size = sizeOf(solid);
  const wheelbase = Math.max(size.z / 10, ...wheels.map(({ hub, steers }) => (steers ? Math.abs(hub.z - pivot) : 0)));
  return {
    wheels,
    shapes,
    centre,
    size,
    ride: -ground,
    halfTrack: spread('x'),
    halfBase: spread('z'),
    pivot,
    wheelbase,
    fullLock: sin(element.steerAngle) / cos(element.steerAngle) / wheelbase,
  };
}
