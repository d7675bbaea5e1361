import { causeOf, formatValue } from '../../core/diagnostics/problems.js';
import type { Lens, CameraView } from '../../render/cameras/shot.js';
import type { View } from '../../render/renderer/view.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { Plane } from '../../scene/transform/planes.js';
import { CameraLink } from './camera-link.js';
import { readLink, type LinkOptions, type LinkedObject, type LinkedView } from './link-options.js';
import { ObjectLink } from './object-link.js';

type PlaneOwner = SceneElement & { readonly asPlane: Plane };

const NOTHING_TO_UNDO = (): void => undefined;

/** All the links of one plane. The plane owns this, so links can be made before it is in a stage. */
export class PlaneLinks {
  readonly #owner: PlaneOwner;
  /** Keyed by the follower, which can have only one leader. */
  readonly #objects = new Map<object, ObjectLink>();
  readonly #cameras = new Set<CameraLink>();

  constructor(owner: PlaneOwner) {
    this.#owner = owner;
  }

  link(element: SceneElement, object: LinkedObject, given: LinkOptions): () => void {
    if (!(element instanceof SceneElement)) {
      this.#owner.elementRecord.report({
        text: `link(): expected a scene element, not ${formatValue(element)}; ignoring the call.`,
      });
      return NOTHING_TO_UNDO;
    }
    const options = readLink(this.#owner, 'link', object, given);
    if (!options) return NOTHING_TO_UNDO;
    const link = new ObjectLink(element, object, options);
    this.#objects.set(link.follower, link);
    this.#update(link, 1);
    return () => {
      if (this.#objects.get(link.follower) === link) this.#objects.delete(link.follower);
    };
  }

  linkCamera(view: LinkedView, given: LinkOptions): () => void {
    const options = readLink(this.#owner, 'linkCamera', view, given);
    if (!options) return NOTHING_TO_UNDO;
    const link = new CameraLink(view, options);
    for (const old of this.#cameras) {
      if (old.object === view || (old.from === '2d' && link.from === '2d')) this.#cameras.delete(old);
    }
    this.#cameras.add(link);
    return () => void this.#cameras.delete(link);
  }

  /** Updates the links that the `from` side leads. */
  update(from: LinkOptions['from'], alpha = 1): void {
    for (const link of this.#objects.values()) if (link.from === from) this.#update(link, alpha);
  }

  /** The view of a leading 2D camera, if there is one. */
  lead(lens: Lens, pixels: number): CameraView | null {
    for (const link of this.#cameras) {
      if (link.from !== '2d') continue;
      return this.#guard(this.#cameras, link, () => {
        const view = link.viewOn(this.#owner.asPlane, lens, pixels);
        if (!view) this.#report("linkCamera(): x and y must be numbers, and zoom above 0; using the stage's own view");
        return view;
      });
    }
    return null;
  }

  updateCameras(view: View): void {
    for (const link of this.#cameras) {
      if (link.from === '3d') this.#guard(this.#cameras, link, () => link.push(this.#owner.asPlane, view));
    }
  }

  #update(link: ObjectLink, alpha: number): void {
    const { asPlane: plane, elementRecord } = this.#owner;
    if (link.ended) this.#objects.delete(link.follower);
    else if (elementRecord.host?.started && link.element.elementRecord.host === elementRecord.host) {
      const message = this.#guard(this.#objects, link.follower, () =>
        link.from === '2d' ? link.pull(plane) : link.push(plane, alpha),
      );
      if (message) this.#report(`link(): ${message}`);
    }
  }

  /**
   * Runs work that calls the engine's getters and setters. If one throws, its link is removed and the frame continues.
   */
  #guard<Key, Result>(links: { delete(key: Key): unknown }, key: Key, work: () => Result): Result | null {
    try {
      return work();
    } catch (error) {
      links.delete(key);
      this.#report(`a linked 2D object threw, and is now unlinked: ${causeOf(error)}`);
      return null;
    }
  }

  #report(text: string): void {
    this.#owner.elementRecord.report({ text: `${text}.` });
  }
}
