import { Frustum, Matrix4, OrthographicCamera, Quaternion, Sphere, Vector3 } from 'three';
import { clamp } from '../../math/vector.js';
import type { RenderSystem } from '../render-system.js';
import type { Renderable } from '../renderable.js';
import type { View } from '../renderer/view.js';
import { RADIUS, shadowArea } from './sun-shadow.js';

/** Each cascade is this many times as wide as the one before. */
const RATIO = { least: 3, most: 5 };
/** A map whose radius is more metres than this is too coarse for what stands near the camera. */
const COARSE_FROM = 24;
/** A wider cascade is shifted along the view direction by this fraction of its extra radius. */
const LEAD = 0.6;
/** From this fraction of its radius, a cascade fades into the next. */
export const FADE_FROM = 0.8;
/** A caster's shadow is assumed to fall within this many of its radii. */
const SHADOW_LENGTH = 4;

/** One square shadow map, in a space where the sun is along +Z. */
export interface Cascade {
  readonly centre: Vector3;
  readonly radius: number;
}

const middle = new Vector3();
const ahead = new Vector3();
const inSunSpace = new Vector3();
const around = new Sphere();
const frustum = new Frustum();
const clip = new Matrix4();

/** Finds whether any renderable casts a shadow into an area, without testing them all in every frame. */
class CasterSearch {
  #found: Renderable | null = null;

  get found(): boolean {
    return this.#found !== null;
  }

  /** @param same - True if `passes` is the same test as in the last call. */
  any({ all, changed }: RenderSystem, same: boolean, passes: (sphere: Sphere) => boolean): boolean {
    const casts = (renderable: Renderable): boolean =>
      passes(renderable.sphere) &&
      !renderable.appearance.floor &&
      renderable.visible &&
      all.get(renderable.element.sceneNode) === renderable;
    const last = this.#found;
    if (last && casts(last)) return true;
    const candidates = same && !last ? changed : all.values();
    this.#found = null;
    for (const renderable of candidates) {
      if (!casts(renderable)) continue;
      this.#found = renderable;
      break;
    }
    return this.found;
  }
}

/**
 * Places a sun's cascades around the map that a sun without cascades would have. Their sizes and positions depend only
 * on the camera. An empty cascade is skipped, which changes no shadow.
 */
export class CascadeFit {
  readonly #view: View;
  readonly #renderSystem: RenderSystem;
  readonly #searches: CasterSearch[] = [];
  readonly #last = { clip: new Matrix4(), toSun: new Quaternion(), focus: 0, most: 0 };

  constructor(view: View, renderSystem: RenderSystem) {
    this.#view = view;
    this.#renderSystem = renderSystem;
  }

  /** Up to `most` cascades, from the narrowest to the widest. Call it after every sync. */
  fit(toSun: Quaternion, most: number): Cascade[] {
    const { eye } = this.#view;
    let same = this.#isAsBefore(toSun, most);
    const radius = shadowArea(this.#view, middle);
    const cascades: Cascade[] = [{ centre: middle.clone().applyQuaternion(toSun), radius }];
    let spare = eye instanceof OrthographicCamera ? 0 : most - 1;
    const needed = (passes: (sphere: Sphere) => boolean): boolean => {
      const search = (this.#searches[spare] ??= new CasterSearch());
      const before = search.found;
      const found = search.any(this.#renderSystem, same, passes);
      // The next cascade is tested against this one.
      same &&= found === before;
      return found;
    };

    for (let narrow = radius; spare && narrow > COARSE_FROM; spare--) {
      narrow /= RATIO.least;
      around.center.lerpVectors(eye.position, middle, narrow / radius);
      around.radius = narrow;
      if (needed((sphere) => sphere.intersectsSphere(around)))
        cascades.unshift({ centre: around.center.clone().applyQuaternion(toSun), radius: narrow });
    }

    frustum.setFromProjectionMatrix(this.#last.clip);
    eye.getWorldDirection(ahead).setY(0);
    const ratio = clamp((RADIUS.most / radius) ** (1 / spare), RATIO.least, RATIO.most);
    for (let wide = radius; spare && wide < RADIUS.most; spare--) {
      wide *= ratio;
      const inner = cascades[cascades.length - 1];
      const centre = middle.clone().addScaledVector(ahead, (wide - radius) * LEAD);
      centre.applyQuaternion(toSun);
      const offCentre = ({ x, y }: Vector3): number => Math.max(Math.abs(inSunSpace.x - x), Math.abs(inSunSpace.y - y));
      const isOutside = (sphere: Sphere): boolean => {
        inSunSpace.copy(sphere.center).applyQuaternion(toSun);
        if (offCentre(inner.centre) + sphere.radius < inner.radius * FADE_FROM) return false;
        around.set(sphere.center, sphere.radius * SHADOW_LENGTH);
        return offCentre(centre) - sphere.radius < wide && frustum.intersectsSphere(around);
      };
      if (needed(isOutside)) cascades.push({ centre, radius: wide });
    }
    return cascades;
  }

  #isAsBefore(toSun: Quaternion, most: number): boolean {
    const { eye, focus } = this.#view;
    const last = this.#last;
    clip.multiplyMatrices(eye.projectionMatrix, eye.matrixWorldInverse);
    const same = clip.equals(last.clip) && toSun.equals(last.toSun) && focus === last.focus && most === last.most;
    last.clip.copy(clip);
    last.toSun.copy(toSun);
    Object.assign(last, { focus, most });
    return same;
  }
}
