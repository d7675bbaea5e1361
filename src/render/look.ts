import { Sphere } from 'three';
import { placeForm, type Form } from '../assets/form.js';
import { centreOf, cornersOf, sizeOf } from '../math/bounds.js';
import { pose, toWorld } from '../math/pose.js';
import { length, multiply, vec3, type Vec3 } from '../math/vector.js';
import type { SceneElement } from '../scene/scene-element.js';
import { Tier } from './batch.js';
import type { Figure } from './figures.js';
import type { Floor } from './floor-material.js';
import type { Paint } from './materials.js';

/** All that decides how an element is drawn. */
export interface Appearance {
  readonly form: Form;
  readonly paint: Paint;
  /** Metres from the camera past which it is not drawn; 0 for no limit. */
  readonly drawDistance: number;
  /** Present for a plane, which is the backdrop of a scene and not a thing in it. */
  readonly floor: Floor | null;
  /** Another system draws it, and the look only says what room it takes. */
  readonly drawnElsewhere?: boolean;
}

const drawn = pose();
const placed = pose();
const extent = vec3();

/** One element as it is drawn. */
export class Look {
  readonly element: SceneElement;
  /** Around it, as last drawn. */
  readonly sphere = new Sphere();
  appearance: Appearance;
  figure: Figure | null = null;
  /** What `figure` was made for; with another, it is made again. */
  recipe = '';
  mirrored = false;
  tier = Tier.Unseen;
  #centre = vec3();
  #size = vec3();

  constructor(element: SceneElement, appearance: Appearance) {
    this.element = element;
    this.appearance = appearance;
  }

  get visible(): boolean {
    const { node } = this.element;
    return node.visible && !node.covered;
  }

  /** The corners of its box in the world. */
  corners(alpha: number): Vec3[] {
    const { form } = this.appearance;
    return cornersOf(form.model.bounds, placeForm(form, this.element.node.drawn(alpha, drawn), placed));
  }

  measure(): void {
    const { bounds } = this.appearance.form.model;
    this.#centre = centreOf(bounds);
    this.#size = sizeOf(bounds);
  }

  place(alpha: number): void {
    placeForm(this.appearance.form, this.element.node.drawn(alpha, drawn), placed);
    this.figure?.place(placed);
    toWorld(placed, this.#centre, this.sphere.center);
    this.sphere.radius = length(multiply(this.#size, placed.scale, extent)) / 2;
  }
}
