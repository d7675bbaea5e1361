import { Vector3 } from 'three';
import { inDocumentOrder } from '../../../core/elements/tree.js';
import { pose, toLocal, toWorld, type Pose } from '../../../math/pose.js';
import type { Vector } from '../../../math/vector.js';
import { SceneElement } from '../../../scene/scene-element.js';
import type { ShapeSource } from '../../../scene/shapes/shape-source.js';
import type { ClipLibrary } from '../clips/clip-library.js';
import type { SkeletonPose } from '../skeleton/skeleton.js';
import { Feet } from './feet.js';
import type { IkChain } from './ik-chain.js';
import { Limb } from './limb.js';

const drawn = pose();
const checked = new WeakSet<IkChain>();

/** Checked only at the first pose, since a page may remove the target later to release the limb. */
function checkGoal(chain: IkChain): void {
  if (checked.has(chain)) return;
  checked.add(chain);
  if (chain.target === null && !chain.ground && chain.weight)
    chain.elementRecord.report({ text: 'it has nothing to reach; give it a target, or ground if its tip is a foot.' });
}

/** The `<ik-chain>`s of one model. Feet are planted first, and then the others reach, in document order. */
export class Limbs {
  readonly #element: ShapeSource;
  readonly #library: ClipLibrary;
  readonly #feet: Feet;
  #limbs: readonly Limb[] = [];
  /** Caches the element that each reference names, until the stage's elements change. */
  readonly #found = new Map<string, Element | null>();
  #foundAt = -1;

  constructor(element: ShapeSource, library: ClipLibrary) {
    this.#element = element;
    this.#library = library;
    this.#feet = new Feet(element, library.model.bounds.min.y);
  }

  refresh(chains: Iterable<IkChain>): void {
    const limbs = [...chains].flatMap((chain) => Limb.of(chain, this.#library.skeleton) ?? []);
    this.#limbs = inDocumentOrder(this.#element, limbs);
  }

  forget(): void {
    this.#feet.forget();
  }

  /** @param frame - Where the element is drawn; `placed` is where the model's space is. */
  bend(skeletonPose: SkeletonPose, frame: Pose, placed: Pose, alpha: number): void {
    if (!this.#limbs.length) return;
    const pointOf = (chain: IkChain, attribute: 'target' | 'pole'): Vector3 | null => {
      const point = this.#locate(chain, attribute, frame, alpha);
      return point && new Vector3().copy(toLocal(placed, point));
    };
    const legs = this.#limbs.filter(({ element }) => element.ground && element.target === null);
    this.#feet.plant(skeletonPose, legs, placed, alpha, ({ element }) => pointOf(element, 'pole'));
    for (const limb of this.#limbs) {
      const { element } = limb;
      checkGoal(element);
      const target = element.weight ? pointOf(element, 'target') : null;
      if (!target) continue;
      const played = element.weight < 1 ? skeletonPose.slice() : null;
      limb.reach(skeletonPose, target, pointOf(element, 'pole'));
      if (played) limb.skeleton.mix(skeletonPose, played, 1 - element.weight);
    }
  }

  /** The position of a chain's target or pole in the world. */
  #locate(chain: IkChain, attribute: 'target' | 'pole', frame: Pose, alpha: number): Vector | null {
    const place = chain[attribute];
    if (typeof place !== 'string') return place && attribute === 'pole' ? toWorld(frame, place) : place;
    const { version } = chain.runtime.commitQueue;
    if (version !== this.#foundAt) this.#found.clear();
    this.#foundAt = version;
    const found = this.#found.get(place) ?? chain.find(attribute, place);
    this.#found.set(place, found);
    if (found instanceof SceneElement)
      return found.elementRecord.active ? found.sceneNode.drawn(alpha, drawn).position : null;
    if (found)
      chain.elementRecord.report({ attribute, value: place, text: 'expected an element with a place in the scene.' });
    return null;
  }
}
