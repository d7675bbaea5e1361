import type { Texture } from 'three';
import type { Lease } from '../../assets/cache/cache.js';
import { FileSlot } from '../../assets/cache/file-slot.js';
import { fitShape, type FittedModel } from '../../assets/geometry/model-fit.js';
import type { Model } from '../../assets/geometry/model.js';
import { pictureOf } from '../../assets/images/pictures.js';
import { textureFiles } from '../../assets/images/textures.js';
import { acquireShape } from '../../assets/shapes/shapes.js';
import { attribute } from '../../core/attributes/attribute.js';
import { color } from '../../core/attributes/color.js';
import { boolean, keyword, name, number, point } from '../../core/attributes/parsers.js';
import { ONE, frozenPoint, vec3, type Point } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import { ShapeSourceController, type ShapeRole, type ShapeSource } from '../../scene/shapes/shape-source.js';
import { FILTERS, type Filter } from '../overlay/filter.js';
import { endsOf, frameRange, sheetGrid } from './frame-range.js';
import { sprites } from './systems.js';

const UNIT = frozenPoint(1, 1);
const COSMETIC = { cosmetic: true };

/**
 * An image, an animated sprite sheet or a coloured rectangle that lies in its plane, on top of the 3D layer. Inside a
 * body or a character it provides the appearance, and in a side view it faces the way that the character moves.
 *
 * @tag flat-sprite
 * @fires load - `src` has arrived. It does not bubble.
 * @fires error - `src` could not be loaded. It does not bubble.
 */
export class FlatSprite extends SceneElement implements ShapeSource {
  /** An image, or a sheet of frames. */
  @attribute(name('the address of an image')) accessor src: string | null = null;

  /** Any CSS colour. It tints an image. */
  @attribute(color(), COSMETIC) accessor color: string | null = null;

  /** From 0 to 1. */
  @attribute(number({ min: 0, max: 1 }), COSMETIC) accessor opacity = 1;

  /** The width and height in metres. By default it is 1 high, with a frame's aspect ratio. */
  @attribute(point({ fill: true, positive: true })) accessor size: Point | null = null;

  /** How the sheet is divided: the frames in its one row, or its columns and rows. */
  @attribute(sheetGrid()) accessor frames: Point = UNIT;

  /** The frame to show, or a range to play, like `4..7`, counted from 0 along the rows. By default all frames play. */
  @attribute(frameRange(), COSMETIC) accessor frame: number | string | null = null;

  /** Frames per second, in game time. */
  @attribute(number({ min: 0 }), COSMETIC) accessor fps = 10;

  /** Plays once and stays on the last frame. */
  @attribute(boolean(), COSMETIC) accessor oneShot = false;

  /** Draws the sprite in the 3D layer, where things in front of it hide it. */
  @attribute(boolean(), COSMETIC) accessor inScene = false;

  /** With `in-scene`, casts a shadow in the shape of its opaque pixels. */
  @attribute(boolean(), COSMETIC) accessor shadows = false;

  /** Makes the sprite face the camera instead of lying in its plane. */
  @attribute(boolean(), COSMETIC) accessor billboard = false;

  /** How the image is magnified. `auto` is pixelated for frames of up to 64 × 64, and smooth for larger ones. */
  @attribute(keyword(...FILTERS), COSMETIC) accessor filter: Filter = 'auto';

  readonly #source: ShapeSourceController = new ShapeSourceController(this);
  readonly #file = new FileSlot<Texture>(this, 'src', textureFiles);
  #box: Lease<Model> | null = null;
  #fittedModel: FittedModel | null = null;

  /** The collision shape: a box as deep as the sprite's shorter side. @internal */
  get fittedModel(): FittedModel | null {
    return this.#fittedModel;
  }

  /** @internal */
  get modelPending(): boolean {
    return !this.size && this.#file.pending;
  }

  /** @internal */
  get shapeRole(): ShapeRole {
    return 'sprite';
  }

  /** @internal */
  get appearance(): null {
    return null;
  }

  protected override onEnable(): void {
    this.#refresh();
  }

  protected override onEdit(): void {
    this.#refresh();
    this.#source.notifyBody();
  }

  #refresh(): void {
    this.#file.point(this.src);
    const texture = this.#file.value;
    const image = texture && pictureOf(texture);
    const { frames } = this;
    const size =
      this.size ?? (image?.height ? { x: (image.width * frames.y) / (image.height * frames.x), y: 1 } : UNIT);
    const depth = Math.min(size.x, size.y);
    const box = this.ownPlane.kind === 'ground' ? vec3(size.x, depth, size.y) : vec3(size.x, size.y, depth);
    const fittedModel = (this.#fittedModel = fitShape(
      (this.#box ??= acquireShape('box', ONE, null)).value,
      'box',
      box,
    ));
    const art = { texture, size, fittedModel, run: this.#run(), waiting: this.#file.pending };
    sprites.use(
      this.runtime,
      (all) => this.elementRecord.active && fittedModel === this.#fittedModel && all.set(this, art),
    );
  }

  protected override onAttach(): void {
    super.onAttach();
    sprites.existing(this.runtime)?.reparent(this);
  }

  protected override onDisable(): void {
    sprites.existing(this.runtime)?.delete(this);
  }

  protected override onDetach(): void {
    super.onDetach();
    this.#file.point(null);
    this.#box?.release();
    this.#box = this.#fittedModel = null;
  }

  #run(): [number, number] {
    const last = this.frames.x * this.frames.y - 1;
    const run = this.frame === null ? null : endsOf(this.frame);
    if (run && Math.max(...run) <= last) return run;
    if (run) {
      const text = `frames="${this.frames.x} ${this.frames.y}" ends at frame ${last}; ignoring it.`;
      this.elementRecord.report({ attribute: 'frame', value: this.frame, text });
    }
    return [0, last];
  }
}
