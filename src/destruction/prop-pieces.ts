import type { Lease } from '../assets/cache.js';
import { keepLoaded } from '../assets/file-slot.js';
import { placeForm } from '../assets/form.js';
import type { Model } from '../assets/model.js';
import { compose, type Pose } from '../math/pose.js';
import { scramble } from '../math/random.js';
import { ONE, type Vector } from '../math/vector.js';
import { insideOf, placedForms } from '../physics/inside.js';
import type { FormSource } from '../render/form-element.js';
import { takeFracture, takeParts, type Fracture } from './fractures.js';
import { partsOf, type PartedModel } from './model-parts.js';
import type { Burst } from './part.js';

/** Each shape is cut in this many ways, so that neighbours break differently. */
const VARIATIONS = 3;
const MOST_PIECES = 256;

function variationAt({ x, y, z }: Vector): number {
  return 1 + ([x, y, z].reduce((hash, metres) => scramble(hash + Math.round(metres * 100)), 1) % VARIATIONS);
}

/** The pieces of all the shapes that make up one prop's look. */
export class PropPieces {
  readonly #prop: FormSource;
  #sources: readonly {
    readonly source: FormSource;
    readonly file: Model;
    readonly placed: Pose;
    readonly lease: Lease<Fracture>;
  }[] = [];
  #file: Model | null = null;
  #ready: PartedModel | null = null;
  #variation = 0;

  constructor(prop: FormSource) {
    this.#prop = prop;
  }

  /** What the prop shows of its file until it breaks. */
  intactOf(file: Model, words: readonly string[]): Model {
    const parted = partsOf(file, words);
    const { member } = this.#prop;
    if (!parted && member.properties.isGiven('parts') && words.length) {
      const names = [...new Set(file.meshes.map(({ object }) => String(object.userData.name ?? object.name)))];
      member.report({
        attribute: 'parts',
        value: words,
        text: `no node of the model has such a word; it has ${names.slice(0, 12).join(', ')}. Cutting it into pieces.`,
      });
    }
    const tooMany = parted !== null && parted.parts.length > MOST_PIECES;
    if (tooMany)
      member.report({
        attribute: 'parts',
        text: `the model has ${parted.parts.length} parts, and the limit is ${MOST_PIECES}; using the first.`,
      });
    this.#ready = tooMany ? { ...parted, parts: parted.parts.slice(0, MOST_PIECES) } : parted;
    this.#file = file;
    return parted?.intact ?? file;
  }

  /** Has the pieces cut ahead of the break. */
  prepare(count: number): void {
    const prop = this.#prop;
    const { looks } = insideOf(prop);
    const forms = placedForms(prop, looks.length ? looks : [prop]);
    const old = this.#sources;
    this.#variation ||= variationAt(prop.node.world.position);
    this.#sources = forms.map(({ source, form, frame }) => {
      const placed = placeForm(form, frame);
      const ready = this.#ready?.intact === form.model && source === prop ? this.#ready : null;
      const lease = ready
        ? takeParts(ready, placed.scale)
        : takeFracture(form.model, placed.scale, Math.ceil(count / forms.length), this.#variation);
      return { source, file: (ready && this.#file) ?? form.model, placed, lease };
    });
    for (const { lease } of old) lease.release();
  }

  /** Each piece, with the place in the world of the model that it is from; and a hold on the files that they draw with. */
  take(): Pick<Burst, 'shards' | 'files'> {
    const body = { ...this.#prop.node.world, scale: { ...ONE } };
    const files: (Lease<unknown> | null)[] = [];
    const shards = this.#sources.flatMap(({ source, file, placed, lease }) => {
      const paint = source.appearance?.paint;
      if (!paint || !source.node.visible) return [];
      files.push(keepLoaded(file), keepLoaded(paint.texture));
      const frame = compose(body, placed);
      return lease.value.shards.map((shard) => ({ shard, frame, paint }));
    });
    return { shards, files: files.filter((file) => file !== null) };
  }

  release(): void {
    for (const { lease } of this.#sources) lease.release();
    this.#sources = [];
    this.#ready = this.#file = null;
  }
}
