import type { BufferGeometry } from 'three';
import type { Model } from '../../assets/geometry/model.js';
import { causeOf } from '../../core/diagnostics/problems.js';
import type { KitElement } from '../../core/elements/element.js';
import type { Renderable } from '../../render/renderable.js';

/** One generated level of a model, shared by all its copies. */
export interface SimplifiedGeometries {
  /** Maps each original geometry to its simplified one; null until they are generated. */
  geometries: ReadonlyMap<BufferGeometry, BufferGeometry> | null;
  /** Null once generation has succeeded or failed. */
  making: Promise<unknown> | null;
}

const known = new WeakMap<Model, Map<string, SimplifiedGeometries>>();

function make(model: Model, depth: number, textured: boolean): SimplifiedGeometries {
  const made: SimplifiedGeometries = {
    geometries: null,
    making: import('./coarsen.js')
      .then(async ({ simplifyModel }) => (made.geometries = await simplifyModel(model, depth, textured)))
      .finally(() => (made.making = null)),
  };
  return made;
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
  const levels = known.get(model) ?? new Map<string, SimplifiedGeometries>();
  const key = `${depth} ${textured}`;
  const made = levels.get(key) ?? make(model, depth, textured);
  known.set(model, levels.set(key, made));
  const complain = (error: unknown): void =>
    element.elementRecord.report({ text: `its coarser levels could not be made: ${causeOf(error)}.` });
  void made.making?.then(arrived, complain).finally(element.runtime.loading.begin());
  return made;
}
