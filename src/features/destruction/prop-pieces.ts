import { placeFittedModel } from '../../assets/geometry/model-fit.js';
import type { Model } from '../../assets/geometry/model.js';
import { isFlat } from '../../assets/shapes/shapes.js';
import { addController, type Controller } from '../../core/elements/controllers.js';
import type { Pose } from '../../math/pose.js';
import { mixBits } from '../../math/random.js';
import type { Vector } from '../../math/vector.js';
import type { ShapeSource } from '../../scene/shapes/shape-source.js';
import { nodeName } from '../animation/names.js';
import { bodyChildrenOf, placedModels } from '../bodies/body-children.js';
import { partsOf, type PartedModel } from './model-parts.js';
import { debris } from './systems.js';

/** One of a prop's visible shapes, and how it breaks. */
export interface BreakableShape {
  readonly source: ShapeSource;
  /** The file that must stay loaded while its pieces are drawn. */
  readonly file: Model;
  /** A model to cut into about `count` pieces, or its ready-made parts. */
  readonly model: Model | PartedModel;
  /** True for a built-in shape that is drawn from both sides. */
  readonly flat: boolean;
  readonly count: number;
  readonly seed: number;
  /** In the prop's frame. */
  readonly placed: Pose;
}

/** Each shape has this many different cuts, so that neighbouring props break differently. */
const VARIATIONS = 3;
export const MAX_PIECES = 256;

function variationAt({ x, y, z }: Vector): number {
  return 1 + ([x, y, z].reduce((hash, metres) => mixBits(hash + Math.round(metres * 100)), 1) % VARIATIONS);
}

/** What `PropPieces` reads from its prop. */
interface Breakable extends ShapeSource {
  readonly pieces: number;
  readonly broken: boolean;
}

/** Works out what one prop breaks into, and has the pieces cut before it breaks. */
export class PropPieces implements Controller {
  readonly #prop: Breakable;
  #file: Model | null = null;
  #ready: PartedModel | null = null;
  #variation = 0;

  constructor(prop: Breakable) {
    this.#prop = prop;
    addController(prop, this);
  }

  /** The part of its file that the prop shows until it breaks. */
  intactOf(file: Model, words: readonly string[]): Model {
    const parted = partsOf(file, words);
    const { elementRecord } = this.#prop;
    if (!parted && elementRecord.properties.isGiven('parts') && words.length) {
      const names = [...new Set(file.meshes.map(({ object }) => nodeName(object) || object.name))];
      elementRecord.report({
        attribute: 'parts',
        value: words,
        text: `no node of the model has such a word; it has ${names.slice(0, 12).join(', ')}. Cutting it into pieces.`,
      });
    }
    this.#ready = parted;
    this.#file = file;
    return parted?.intact ?? file;
  }

  onEnable(): void {
    const prop = this.#prop;
    if (prop.broken) return;
    const count = prop.pieces;
    const { visuals } = bodyChildrenOf(prop);
    const fittedModels = placedModels(prop, visuals.length ? visuals : [prop]);
    const seed = (this.#variation ||= variationAt(prop.sceneNode.world.position));
    const shapes = fittedModels.map(({ source, fittedModel, frame }): BreakableShape => {
      const ready = this.#ready?.intact === fittedModel.model && source === prop ? this.#ready : null;
      return {
        source,
        file: (ready && this.#file) ?? fittedModel.model,
        model: ready ?? fittedModel.model,
        flat: isFlat(fittedModel.shape),
        count: Math.min(Math.ceil(count / fittedModels.length), Math.floor(MAX_PIECES / fittedModels.length) || 1),
        seed,
        placed: placeFittedModel(fittedModel, frame),
      };
    });
    debris.use(prop.runtime, (system) => system.prepare(prop, shapes));
  }

  onEdit(): void {
    this.onEnable();
  }

  onDetach(): void {
    const prop = this.#prop;
    debris.use(prop.runtime, (system) => system.prepare(prop, []));
    this.#ready = this.#file = null;
  }
}
