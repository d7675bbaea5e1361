import { Cache, type Lease } from '../assets/cache.js';
import type { Model } from '../assets/model.js';
import type { Vector } from '../math/vector.js';
import { fracture } from './fracture.js';
import { shardsOf, type PartedModel } from './model-parts.js';
import type { Shard } from './shard.js';

/** Milliseconds after which a fracture is worked out even if the browser has had no idle time. */
const LONGEST_WAIT = 2000;

/** The pieces of one model at one size. They are cut in idle time, or at the break if that comes first. */
export class Fracture {
  readonly #cut: () => Shard[];
  #shards: readonly Shard[] | null = null;

  constructor(cut: () => Shard[]) {
    this.#cut = cut;
  }

  /** Empty for a mesh that cannot be cut. */
  get shards(): readonly Shard[] {
    waiting.delete(this);
    try {
      return (this.#shards ??= this.#cut());
    } catch {
      return (this.#shards = []);
    }
  }
}

const waiting = new Set<Fracture>();
let cancel: (() => void) | null = null;

function cutOneWhenIdle(): void {
  if (cancel || !waiting.size) return;
  const work = (): void => {
    cancel = null;
    void waiting.values().next().value?.shards;
    cutOneWhenIdle();
  };
  // Safari has no idle callbacks.
  if (typeof requestIdleCallback === 'function')
    cancel = cancelIdleCallback.bind(null, requestIdleCallback(work, { timeout: LONGEST_WAIT }));
  else cancel = clearTimeout.bind(null, setTimeout(work, 50));
}

const fractures = new Cache<Fracture>((unused) => {
  waiting.delete(unused);
  if (waiting.size) return;
  cancel?.();
  cancel = null;
});

const ids = new WeakMap<object, number>();
let lastId = 0;

function take(source: object, key: readonly number[], cut: () => Shard[]): Lease<Fracture> {
  if (!ids.has(source)) ids.set(source, ++lastId);
  return fractures.take([ids.get(source), ...key].join(), () => {
    const made = new Fracture(cut);
    waiting.add(made);
    cutOneWhenIdle();
    return made;
  });
}

/** Props of one model, size and count share their pieces, in as many variations as there are seeds. */
export function takeFracture(model: Model, scale: Vector, pieces: number, seed: number): Lease<Fracture> {
  return take(model, [scale.x, scale.y, scale.z, pieces, seed], () => fracture(model, scale, pieces, seed));
}

export function takeParts(parted: PartedModel, scale: Vector): Lease<Fracture> {
  return take(parted, [scale.x, scale.y, scale.z], () => shardsOf(parted, scale));
}
