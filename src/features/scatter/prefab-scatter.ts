import { attribute } from '../../core/attributes/attribute.js';
import { boolean, number, point, range, type Range } from '../../core/attributes/parsers.js';
import { reference } from '../../core/elements/references.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { Point, Vector } from '../../math/vector.js';
import { BodyLink } from '../../physics/bodies/body-link.js';
import type { BodyOwner } from '../../physics/bodies/body.js';
import { SceneElement } from '../../scene/scene-element.js';

export const MAX_COUNT = 200_000;

const part = new LazyPart('the code for <prefab-scatter>', () => import('./scatters.js'));

/** Starts the download of the code for scatters. The stage takes no step until it has loaded. */
export function useScatters(runtime: Runtime, scatter?: PrefabScatter): void {
  const arrived = (): void => scatter && part.value?.update(runtime, scatter);
  if (part.need(runtime, arrived)) arrived();
}

function ownerOf(scatter: PrefabScatter): BodyOwner {
  return {
    desc: () => part.value?.descOf(scatter) ?? null,
    get passive(): boolean {
      return !part.value?.isSolid(scatter);
    },
  };
}

const between = (min: number, max: number): Range => Object.freeze({ min, max });

/**
 * Copies of a `<template>` at random places on the ground, the same in every run. Shapes, models and fixed bodies become
 * instances, with no element each. Any other template gets a `<prefab-copy>` for each place.
 *
 * @tag prefab-scatter
 * @fires collision-start - Something began to touch one of its solid instances.
 * @fires collision-end - Something stopped touching them.
 */
export class PrefabScatter extends SceneElement {
  /** The `<template>` to copy. `{name}` in it is filled from `data-name`. */
  @attribute(reference()) accessor template: string | null = null;

  /** How many copies to place. */
  @attribute(number({ min: 0, max: MAX_COUNT, whole: true })) accessor count = 100;

  /** Another number gives other places. So does another template. */
  @attribute(number({ whole: true })) accessor seed = 1;

  /** The `<height-field>` or `<ground-plane>` that they stand on. Without it: the one around it, else its own height. */
  @attribute(reference()) accessor on: string | null = null;

  /** The width and depth of the area, around its position. Without it: all of the ground, or 20 metres if there is none. */
  @attribute(point({ fill: true, positive: true })) accessor size: Point | null = null;

  /** A `<scene-path>` to line them up along, evenly and facing its way, in place of an area. */
  @attribute(reference()) accessor along: string | null = null;

  /** With `along`, the metres from the path's start between which they stand, like "40..120". Without it, all the way. */
  @attribute(range()) accessor stretch: Range | null = null;

  /** With `along`, the metres to the right of the path; negative for the left. */
  @attribute(number()) accessor offset = 0;

  /** The steepness of the ground that they may stand on, in degrees, like "0..25". One number is the steepest. */
  @attribute(range({ min: 0, max: 90 })) accessor slope: Range | null = null;

  /** The heights in the world at which they may stand, like "2..30". One number is the lowest. */
  @attribute(range()) accessor height: Range | null = null;

  /** A selector for the roads, water, shapes and zones to keep off, like "#road, water-surface". */
  @attribute(reference()) accessor avoid: string | null = null;

  /** The least metres from what it avoids. A range like "2..10" also keeps them within the second, as along a road. */
  @attribute(range({ min: 0 })) accessor clearance: Range = between(1, 1);

  /** The least metres between two of them. With `along` it is exact, and decides their number in place of `count`. */
  @attribute(number({ min: 0 })) accessor spacing = 0;

  /** Gathers them into groves, with clearings between, of about this many metres; 0 spreads them evenly. */
  @attribute(number({ min: 0 })) accessor patches = 0;

  /** The scale of each, like "0.8..1.3". */
  @attribute(range({ above: 0 })) accessor itemScale: Range = between(1, 1);

  /** The degrees by which each is turned about its upright. Without it, "0..360", or 0 with `along`. */
  @attribute(range()) accessor itemTurn: Range | null = null;

  /** Multiplies the colours of each instance, like "0.7..1.1". */
  @attribute(range({ min: 0 }), { cosmetic: true }) accessor itemShade: Range = between(1, 1);

  /** They lean with the ground, as stones do. Without this they stand upright, as trees do. */
  @attribute(boolean()) accessor lean = false;

  /** @internal */
  readonly bodyLink: BodyLink = new BodyLink(this, ownerOf(this));

  /** Where each copy stands, in the world. There are fewer than `count` if the rules leave too little room. */
  get places(): readonly Vector[] {
    return part.value?.placesOf(this) ?? [];
  }

  /** @internal */
  override get actsOnGame(): boolean {
    return false;
  }

  protected override onAttach(): void {
    super.onAttach();
    if (!this.elementRecord.inCosmeticBranch) this.bodyLink.onAttach();
  }

  protected override onEnable(): void {
    useScatters(this.runtime, this);
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.onEnable();
  }

  protected override onDetach(): void {
    super.onDetach();
    this.bodyLink.onDetach();
    part.value?.remove(this.runtime, this);
  }
}
