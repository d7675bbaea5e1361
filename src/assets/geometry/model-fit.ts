import { centreOf, sizeOf } from '../../math/bounds.js';
import { compose, pose, type Pose } from '../../math/pose.js';
import { ONE, ZERO, copy, longestSide, multiply, scaled, vec3, type Vector } from '../../math/vector.js';
import { isFlat, type ShapeName } from '../shapes/shapes.js';
import type { Model } from './model.js';

/** A model with one element's scale and offset, applied in that order. Rendering, colliders and fracture all use it. */
export interface FittedModel {
  readonly model: Model;
  /** The name of the built-in shape, if the model is one. */
  readonly shape: ShapeName | null;
  readonly stretch: Vector;
  readonly shift: Vector;
}

export function fitShape(model: Model, shape: ShapeName, size: Vector): FittedModel {
  return { model, shape, stretch: isFlat(shape) ? vec3(size.x, 1, size.z) : size, shift: ZERO };
}

/** Fits a model. With no size it stays as authored. Otherwise it is centred and scaled to that box or longest side. */
export function fitModel(model: Model, size: Vector | number | null = null): FittedModel {
  if (size === null) return { model, shape: null, stretch: ONE, shift: ZERO };
  const own = sizeOf(model.bounds);
  const stretch =
    typeof size === 'number'
      ? scaled(ONE, size / (longestSide(own) || size))
      : vec3(own.x ? size.x / own.x : 1, own.y ? size.y / own.y : 1, own.z ? size.z / own.z : 1);
  return { model, shape: null, stretch, shift: scaled(multiply(centreOf(model.bounds), stretch), -1) };
}

const fit = pose();

/** The pose of the model's local space when its element's pose is `frame`. */
export function placeFittedModel(fittedModel: FittedModel, frame: Pose, out = pose()): Pose {
  copy(fittedModel.shift, fit.position);
  copy(fittedModel.stretch, fit.scale);
  return compose(frame, fit, out);
}
