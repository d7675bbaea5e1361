import { attribute } from '../../core/attributes/attribute.js';
import { name, number, parser, vector } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { reference } from '../../core/elements/references.js';
import { AXES, ZERO, type Vector } from '../../math/vector.js';
import { SceneElement } from '../scene-element.js';
import { PrefabContent } from './prefab-content.js';
import { PrefabSystem } from './prefab-system.js';

const cells = parser('three whole numbers above 0, like "4 1 3"', (input) => {
  const read = vector({ fill: true, positive: true }).parse(input);
  return read && AXES.every((axis) => Number.isInteger(read[axis])) ? read : undefined;
});

/** An inactive copy gets no `onEdit`, but its content must still follow its attributes, as it does in a restore. */
function queueIfInactive({ elementRecord }: PrefabCopy): void {
  if (!elementRecord.active) elementRecord.runtime?.commitQueue.mark(elementRecord);
}

const RECIPE = { changed: queueIfInactive };

/**
 * Instantiates a `<template>` or an HTML file as its children. `{name}` in it is filled from `data-name`, as text.
 * Changing the source swaps the content, which is how levels change.
 *
 * @tag prefab-copy
 * @fires load - `src` has loaded and is instantiated. It does not bubble.
 * @fires error - `src` could not be loaded. It does not bubble.
 */
export class PrefabCopy extends SceneElement {
  /** The `<template>` to instantiate. With `src`, the id of one in that file. */
  @attribute(reference(), RECIPE) accessor template: string | null = null;

  /**
   * An HTML file to instantiate. The stage waits until it has loaded. Its URLs are relative to it, and it runs no
   * script.
   */
  @attribute(name('the address of an HTML file'), RECIPE) accessor src: string | null = null;

  /**
   * The number of instances. Each is a `<prefab-copy>` inside this one, with its own ids, variables and `{index}`, from
   * 0.
   */
  @attribute(number({ min: 0, whole: true }), RECIPE) accessor count: number | null = null;

  /** The number of instances along x, y and z, from its own position on. A `count` fills it along x, then z, then y. */
  @attribute(cells, RECIPE) accessor grid: Vector | null = null;

  /** Metres from one instance to the next along each axis. In a grid the default is 1. */
  @attribute(vector({ fill: true }), RECIPE) accessor spacing: Vector = ZERO;

  /** @internal */
  readonly prefabContent: PrefabContent = new PrefabContent(this);

  /** Replaces its content with a fresh instance of the same source, for example to retry a level. */
  @command restamp(): void {
    this.prefabContent.stale = true;
    this.elementRecord.edit('template');
    queueIfInactive(this);
  }

  protected override onAttach(): void {
    super.onAttach();
    this.runtime.system(PrefabSystem).add(this);
  }

  protected override onEdit(): void {
    this.runtime.system(PrefabSystem).refresh(this);
  }

  protected override onDetach(): void {
    super.onDetach();
    this.runtime.system(PrefabSystem).delete(this);
  }
}
