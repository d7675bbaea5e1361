import type { BufferGeometry } from 'three';
import type { Model } from '../../assets/geometry/model.js';
import { causeOf } from '../../core/diagnostics/problems.js';
import type { KitElement } from '../../core/elements/element.js';
import type { Renderable } from '../../render/renderable.js';
import { simplifyModel } from './coarsen.js';

/** One generated level of a model, shared by all its copies. */
export interface SimplifiedGeometries {
  /** Maps each original geometry to its simplified one; null until they are generated. */
  geometries: ReadonlyMap<BufferGeometry, BufferGeometry> | null;
  /** Null once generation has succeeded or failed. */
  pending: Promise<unknown> | null;
}

const cache = new WeakMap<Model, Map<string, SimplifiedGeometries>>();

function generate(model: Model, depth: number, textured: boolean): SimplifiedGeometries {
  const level: SimplifiedGeometries = {
    geometries: null,
    pending: simplifyModel(model, depth, textured)
      .then((geometries) => (level.geometries = geometries))
      .finally(() => (level.pending = null)),
  };
  return level;
}

/** A generated level of a renderable's model; `depth` 0 is the first. The stage counts as loading until it is ready. */
export function simplifiedGeometriesFor(
  { appearance }: Renderable,
  depth: number,
  element: KitElement,
  arrived: () => void,
): SimplifiedGeometries {
  const { model } = appearance.fittedModel;
  const textured = appearance.materialParams.texture !== null;
  const levels = cache.get(model) ?? new Map<string, SimplifiedGeometries>();
  const key = `${depth} ${textured}`;
  const level = levels.get(key) ?? generate(model, depth, textured);
  cache.set(model, levels.set(key, level));
  const report = (error: unknown): void =>
    element.elementRecord.report({ text: `its coarser levels could not be made: ${causeOf(error)}.` });
  void level.pending?.then(arrived, report).finally(element.runtime.loading.begin());
  return level;
}
