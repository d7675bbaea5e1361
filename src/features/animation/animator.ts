import type { Object3D } from 'three';
import type { GltfModelData } from '../../assets/gltf/gltf.js';
import { walk } from '../../core/elements/tree.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { ShapeSource } from '../../scene/shapes/shape-source.js';
import type { AnimationPlayer } from './animation-player.js';
import type { ClipRequest } from './clips/playback.js';
import type { IkChain } from './ik/ik-chain.js';
import type { GaitNames } from './locomotion/gait-names.js';
import { walkerOf } from './locomotion/walker.js';
import { objectsIn } from './names.js';

export const animation = new LazyPart('the code for animation', () => import('./animation-system.js'));

/** What an element's attributes say about its clips. */
export interface ClipSettings {
  readonly clip: string | null;
  readonly fade: number;
  readonly speed: number;
  readonly oneShot: boolean;
  readonly rootMotion: boolean;
  readonly gaits: GaitNames | null;
}

export const PLAIN_CLIPS: ClipSettings = {
  clip: null,
  fade: 0.2,
  speed: 1,
  oneShot: false,
  rootMotion: false,
  gaits: null,
};

/** Connects an element to the animation code, which it loads when it is first needed. */
export class Animator {
  readonly element: ShapeSource;
  readonly settings: ClipSettings;
  readonly chains = new Set<IkChain>();
  /** The children that name a `bone`. */
  attachments: readonly SceneElement[] = [];
  /** Calls that the next step will carry out. */
  requests: readonly ClipRequest[] = [];
  model: GltfModelData | null = null;
  player: AnimationPlayer | null = null;
  /** The drawn copy of the file's nodes, parents first. It exists once they are posed or the page has asked for one. */
  copy: readonly Object3D[] | null = null;
  /** True if the page has references to nodes of that copy. */
  reached = false;
  /** The tick at which the element was enabled. */
  joinedAt: number | null = null;

  constructor(element: ShapeSource, settings: ClipSettings) {
    this.element = element;
    this.settings = settings;
  }

  /** The `posedCopy` of the element's `Appearance`. */
  get posedCopy(): (() => Object3D) | undefined {
    const { model } = this;
    return model && (this.player ?? this.reached) ? () => (this.copy = objectsIn(model.copyNodes()))[0] : undefined;
  }

  /** Call it when the element's attributes, file or children have changed. */
  refresh(model: GltfModelData | null): void {
    const { element, settings } = this;
    const { runtime } = element;
    if (model !== this.model) this.copy = null;
    this.model = model;
    this.joinedAt ??= runtime.tick;
    this.attachments = element.hasBones ? attachmentsOf(element) : [];
    const simulated =
      settings.clip !== null || settings.rootMotion || this.attachments.length + this.requests.length > 0;
    const walks = Boolean(model?.clips.length) && settings.gaits !== 'none' && walkerOf(element) !== null;
    if (!this.player && (simulated || walks || this.chains.size)) {
      const code = animation[simulated ? 'need' : 'want'](runtime, () => element.elementRecord.edit('animation'));
      this.player = code && runtime.system(code.AnimationSystem).playerFor(this);
    }
    this.player?.refresh();
  }

  request(request: ClipRequest): void {
    this.requests = [...this.requests, request];
    this.element.elementRecord.edit('animation');
  }

  /** The vertices of each mesh in model space, in the drawn pose; null if the model is not animated. */
  posedPoints(): Float32Array[] | null {
    if (!this.player) return null;
    this.element.runtime.sync();
    return this.player.rig?.points() ?? null;
  }

  /** Call it when the element leaves the game. */
  stop(): void {
    this.player?.dispose();
    this.player = this.model = this.copy = this.joinedAt = null;
    this.requests = [];
  }
}

function attachmentsOf(model: SceneElement): SceneElement[] {
  const attachments: SceneElement[] = [];
  walk(model, (child) => {
    if (!(child instanceof SceneElement)) return true;
    if (child.socket) attachments.push(child);
    return false;
  });
  return attachments;
}
