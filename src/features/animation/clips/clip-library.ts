import type { GltfModelData } from '../../../assets/gltf/gltf.js';
import { groundVelocityOf } from '../locomotion/ground-speed.js';
import { RootTrack } from '../locomotion/root-track.js';
import { indexOfName } from '../names.js';
import { Skeleton } from '../skeleton/skeleton.js';
import { Clip } from './clip.js';

const libraries = new WeakMap<GltfModelData, ClipLibrary>();

/** A file's skeleton and clips, computed on first use and shared by all its copies. */
export class ClipLibrary {
  readonly model: GltfModelData;
  readonly skeleton: Skeleton;
  readonly names: readonly string[];
  readonly #clips: (Clip | undefined)[] = [];
  readonly #found = new Map<string, Clip>();
  readonly #rootTracks = new Map<Clip, RootTrack | null>();

  private constructor(model: GltfModelData) {
    this.model = model;
    this.skeleton = new Skeleton(model.root);
    this.names = model.clips.map(({ name }) => name);
  }

  static of(model: GltfModelData): ClipLibrary {
    const library = libraries.get(model) ?? new ClipLibrary(model);
    libraries.set(model, library);
    return library;
  }

  /** The clip of that name or, failing that, that index. */
  find(typed: string | null): Clip | null {
    if (typed === null) return null;
    const known = this.#found.get(typed);
    if (known) return known;
    const named = indexOfName(this.names, typed);
    const index = named < 0 && /^\d+$/.test(typed) ? Number(typed) : named;
    if (index < 0 || index >= this.names.length) return null;
    const clip = (this.#clips[index] ??= new Clip(this.model.clips[index], this.skeleton));
    this.#found.set(typed, clip);
    return clip;
  }

  /** A clip's horizontal travel, measured from its root or else from its feet; null for a stationary clip. */
  rootTrackOf(clip: Clip): RootTrack | null {
    let travel = this.#rootTracks.get(clip);
    if (travel === undefined) this.#rootTracks.set(clip, (travel = this.#measure(clip)));
    return travel;
  }

  #measure(clip: Clip): RootTrack | null {
    const { bounds } = this.model;
    const byRoot = RootTrack.ofRoot(clip, bounds.max.y - bounds.min.y, (node) => this.#carriesBody(node));
    const groundVelocity = byRoot ? null : groundVelocityOf(clip, bounds);
    return byRoot ?? (groundVelocity && RootTrack.steady(clip, groundVelocity));
  }

  /** Whether a node moves most of the skeleton. A hand that ends somewhere else is not root motion. */
  #carriesBody(node: number): boolean {
    const { objects, ends } = this.skeleton;
    let carried = 0;
    objects[node].traverse((object) => (carried += Number(ends.has(object))));
    return carried > ends.size / 2;
  }
}
