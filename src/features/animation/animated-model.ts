import type { Material, Mesh, Object3D } from 'three';
import type { FittedModel } from '../../assets/geometry/model-fit.js';
import { attribute } from '../../core/attributes/attribute.js';
import { boolean, name, number } from '../../core/attributes/parsers.js';
import { formatValue } from '../../core/diagnostics/problems.js';
import { command } from '../../core/elements/commands.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { Appearance } from '../../scene/shapes/appearance.js';
import { ShapeSourceController, type ShapeRole, type ShapeSource } from '../../scene/shapes/shape-source.js';
import { Animator } from './animator.js';
import { gaitNames, type GaitNames } from './locomotion/gait-names.js';
import { indexOfName, describeMissingName, nodeName, objectsIn } from './names.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'clip-end': { clip: string };
  }
}

const CLIP = name("a clip's name or index");
/** Edits that do not change the model's shape or materials. */
const CLIP_EDITS = new Set([
  'clip',
  'fade',
  'speed',
  'one-shot',
  'root-motion',
  'gaits',
  'bones',
  'animation',
  'outline',
]);

/**
 * The attributes, commands and methods for a model's clips, bones and nodes.
 *
 * @fires clip-end - A `one-shot` clip, or one that `play` started, has reached its end: `{clip}`. A loop never does.
 */
export abstract class AnimatedModel extends SceneElement implements ShapeSource {
  /** The clip to play, by name or by index from 0. Without it, a model in a `<character-body>` picks its own. */
  @attribute(CLIP) accessor clip: string | null = null;

  /** The duration of the cross-fade between two clips, in seconds. */
  @attribute(number({ min: 0 })) accessor fade = 0.2;

  /** Multiplies the playback speed of its clips. 0 holds the pose, and a negative number plays backward. */
  @attribute(number()) accessor speed = 1;

  /** `clip` plays once, and keeps its last pose. */
  @attribute(boolean()) accessor oneShot = false;

  /** A clip's root motion moves the `<character-body>` that the model is in, or else the model itself. */
  @attribute(boolean()) accessor rootMotion = false;

  /**
   * The clip for each of a character's gaits, if the names do not show it, like "idle: Survey; run: Gallop". `none`
   * picks no clips.
   */
  @attribute(gaitNames()) accessor gaits: GaitNames | null = null;

  /** @internal */
  readonly animator: Animator = new Animator(this, this);

  readonly #source: ShapeSourceController = new ShapeSourceController(this);

  /** The name of the clip that is playing or fading in, however it was chosen; null for none. */
  get currentClip(): string | null {
    this.elementRecord.host?.commitQueue.apply();
    return this.animator.player?.current?.clip.name ?? null;
  }

  /** Seconds into `currentClip`. */
  get clipTime(): number {
    this.elementRecord.host?.commitQueue.apply();
    return this.animator.player?.current?.time ?? 0;
  }

  /** The length of `currentClip` in seconds. */
  get clipDuration(): number {
    this.elementRecord.host?.commitQueue.apply();
    return this.animator.player?.current?.clip.duration ?? 0;
  }

  /** The names of the file's nodes, bones among them. */
  get nodes(): readonly string[] {
    this.elementRecord.host?.commitQueue.apply();
    const { model } = this.animator;
    return model ? objectsIn(model.root).map(nodeName).filter(Boolean) : [];
  }

  /** Plays a clip once, and then goes back to what it was playing. With no clip named, starts `clip` over. */
  @command({ until: 'clip-end' }) play(clip: string | number | null = null): void {
    const typed = clip === null ? null : this.argument('play', CLIP, clip);
    if (typed !== undefined) this.animator.request({ play: typed });
  }

  /** Goes to a time in the current clip, in seconds. */
  @command seek(seconds: number): void {
    const seek = this.argument('seek', number({ min: 0 }), seconds);
    if (seek !== undefined) this.animator.request({ seek });
  }

  /**
   * This element's own three.js object for a node of the file; null until it has loaded. It has the same cost as
   * `object3D`.
   */
  findNode(name: string): Object3D | null {
    return this.#reach('node', name, (objects) => objects.map((object) => [nodeName(object), object]));
  }

  /**
   * This element's own three.js material of that name; null until it has loaded. It has the same cost as `object3D`.
   */
  findMaterial(name: string): Material | null {
    return this.#reach('material', name, (objects) =>
      objects.flatMap((object) => (object as Partial<Mesh>).material ?? []).map((found) => [found.name, found]),
    );
  }

  /** @internal */
  override get hasBones(): boolean {
    return true;
  }

  /** @internal */
  get shapeRole(): ShapeRole {
    return 'mesh';
  }

  /** @internal */
  abstract get fittedModel(): FittedModel | null;

  /** @internal */
  abstract get modelPending(): boolean;

  /** @internal */
  abstract get appearance(): Appearance | null;

  /** Updates `fittedModel`, and everything that depends on it, from the attributes. */
  protected abstract refresh(): void;

  protected override onEnable(): void {
    this.refresh();
  }

  protected override onEdit(changes: ReadonlySet<string>): void {
    const { animator } = this;
    // A full refresh would undo the page's changes to the model's materials.
    if (animator.posedCopy && [...changes].every((change) => CLIP_EDITS.has(change))) {
      animator.refresh(animator.model);
    } else {
      this.refresh();
      this.#source.notifyBody();
    }
  }

  protected override onDisable(): void {
    this.animator.stop();
  }

  #reach<T>(kind: string, given: unknown, list: (objects: Object3D[]) => [string, T][]): T | null {
    const { animator, elementRecord } = this;
    elementRecord.host?.commitQueue.apply();
    if (!animator.model) return null;
    const typed = formatValue(given);
    const names = list(objectsIn(animator.model.root)).map(([own]) => own);
    if (indexOfName(names, typed) < 0) {
      elementRecord.report({ text: describeMissingName(kind, typed, names) });
      return null;
    }
    if (!animator.reached) elementRecord.edit('object3D');
    animator.reached = true;
    const found = list(objectsIn(this.object3D));
    const own = found.map(([name]) => name);
    return found[indexOfName(own, typed)]?.[1] ?? null;
  }
}
