import { parentOf } from '../../core/elements/tree.js';
import type { SceneElement } from '../../scene/scene-element.js';

/** The heights of a height field, in the world. Both give null outside it. */
export interface Land {
  /** The height before any road has levelled it. */
  naturalHeightAt(x: number, z: number): number | null;
  heightAt(x: number, z: number): number | null;
}

/** An element that paths can lie on, and that levels itself under roads. */
export interface LandElement extends SceneElement {
  /** Null while it loads. It is a new object whenever the natural heights change or the element moves. */
  readonly land: Land | null;
  /** Changes whenever the levelled heights do. */
  readonly landVersion: number;
  /** Called when a road inside it has been added, changed or removed. */
  roadsChanged(): void;
}

export function isLand(element: Element): element is LandElement {
  return 'roadsChanged' in element;
}

/** The nearest land around an element. */
export function landAround(element: Element): LandElement | null {
  for (let above = parentOf(element); above; above = parentOf(above)) if (isLand(above)) return above;
  return null;
}
