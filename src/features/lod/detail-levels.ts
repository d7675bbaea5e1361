import { attribute } from '../../core/attributes/attribute.js';
import { numbersFrom } from '../../core/attributes/numbers.js';
import { parser, type Parser } from '../../core/attributes/parsers.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { LodSystem } from './lod-system.js';

export const lodPart = new LazyPart('the code for <detail-levels>', () => import('./lod-system.js'));

const COUNTS = [8, 7, 6, 5, 4, 3, 2, 1];

function sizes(): Parser<readonly number[]> {
  return parser('up to 8 shares of the view\'s height, like "0.3 0.1", or pixels, like "200px 60px"', (input) => {
    const read = numbersFrom(typeof input === 'string' ? input.replace(/px|;/gi, ' ') : input, [], COUNTS);
    return read?.every((size) => size > 0) ? Object.freeze(read.sort((a, b) => b - a)) : undefined;
  });
}

/**
 * Levels of detail (LOD). Draws one of its children, chosen by its size on screen: the first when it is large, later
 * ones as it shrinks. Levels past the last child are generated from that child. Only the first child gives a body its
 * collider.
 *
 * @tag detail-levels
 */
export class DetailLevels extends SceneElement {
  /**
   * The size below which each next level is drawn: fractions of the view's height, or CSS pixels if any is above 1.
   * Defaults to 0.25, 0.1 and 0.04.
   */
  @attribute(sizes(), { cosmetic: true }) accessor sizes: readonly number[] | null = null;

  #lodSystem: LodSystem | null = null;
  /** The coarser levels, hidden until the LOD system has loaded. */
  #hiddenLevels: SceneElement[] = [];

  /** The level in the last drawn frame, from 0 for the finest. */
  get level(): number {
    return this.#lodSystem?.levelOf(this) ?? 0;
  }

  /** @internal */
  get levels(): SceneElement[] {
    return [...this.children].filter((child) => child instanceof SceneElement);
  }

  protected override onEnable(): void {
    this.onEdit();
  }

  protected override onEdit(): void {
    const part = lodPart.want(this.runtime, () => this.elementRecord.edit('sizes'));
    this.#hideLevels(part ? [] : this.levels.slice(1));
    this.#lodSystem = part && this.runtime.system(part.LodSystem);
    this.#lodSystem?.set(this);
  }

  protected override onDisable(): void {
    this.#hideLevels([]);
    this.#lodSystem?.delete(this);
  }

  #hideLevels(levels: SceneElement[]): void {
    for (const { sceneNode, hidden, asPlane } of this.#hiddenLevels) sceneNode.setHidden(hidden, !asPlane);
    for (const { sceneNode } of levels) sceneNode.setHidden(true, true);
    this.#hiddenLevels = levels;
  }
}

/** Whether an element is a level of a `<detail-levels>` other than the first, and so is only visual. */
export function isCoarserLevel(element: Element): boolean {
  const parent = element.parentElement;
  return parent instanceof DetailLevels && parent.levels[0] !== element;
}
