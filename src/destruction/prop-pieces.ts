import type { Lease } from '../assets/cache.js';
import { placeForm } from '../assets/form.js';
import { compose, type Pose } from '../math/pose.js';
import { ONE } from '../math/vector.js';
import { insideOf, placedForms } from '../physics/inside.js';
import type { FormSource } from '../render/form-element.js';
import type { Burst } from './debris.js';
import { takeFracture, type Fracture } from './fractures.js';

/** The fractures of all the shapes that make up one prop's look. */
export class PropPieces {
  readonly #prop: FormSource;
  #parts: readonly { readonly source: FormSource; readonly placed: Pose; readonly lease: Lease<Fracture> }[] = [];

  constructor(prop: FormSource) {
    this.#prop = prop;
  }

  /** Has the pieces cut ahead of the break. */
  prepare(count: number): void {
    const prop = this.#prop;
    const { looks } = insideOf(prop);
    const forms = placedForms(prop, looks.length ? looks : [prop]);
    const old = this.#parts;
    this.#parts = forms.map(({ source, form, frame }) => {
      const placed = placeForm(form, frame);
      return { source, placed, lease: takeFracture(form.model, placed.scale, Math.ceil(count / forms.length)) };
    });
    for (const { lease } of old) lease.release();
  }

  /** Each piece, with the place in the world of the model that it is cut from. */
  shards(): Burst['shards'] {
    const body = { ...this.#prop.node.world, scale: { ...ONE } };
    return this.#parts.flatMap(({ source, placed, lease }) => {
      const paint = source.appearance?.paint;
      const frame = compose(body, placed);
      return paint && source.node.visible ? lease.value.shards.map((shard) => ({ shard, frame, paint })) : [];
    });
  }

  release(): void {
    for (const { lease } of this.#parts) lease.release();
    this.#parts = [];
  }
}
