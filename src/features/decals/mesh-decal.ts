import { FileSlot } from '../../assets/cache/file-slot.js';
import { textureFiles } from '../../assets/images/textures.js';
import { attribute } from '../../core/attributes/attribute.js';
import { color } from '../../core/attributes/color.js';
import { address, boolean, direction, name, number, point, vector } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { reference } from '../../core/elements/references.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import { LazySystem } from '../../core/runtime/lazy-system.js';
import { frozenPoint, UP, type Point, type VectorInput } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import type Decals from './decals.js';

export const decals = new LazySystem(new LazyPart('the code for <mesh-decal>', () => import('./decals.js')));

/**
 * An image laid on what is under it, along its own −Y. With `event` or `manual` it leaves marks instead, such as bullet
 * holes. Either follows the thing that it lies on, and goes when that goes.
 *
 * @tag mesh-decal
 * @fires load - `src` has arrived. It does not bubble.
 * @fires error - `src` could not be loaded. It does not bubble.
 */
export class MeshDecal extends SceneElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** The image, with its top toward −Z. Without it, a blot. */
  @attribute(address('an image')) accessor src: string | null = null;

  /** Its width and height, in metres. */
  @attribute(point({ fill: true, positive: true })) accessor size: Point = frozenPoint(1, 1);

  /** How many metres above and below itself it reaches. By default, half its longer side. */
  @attribute(number({ above: 0 })) accessor depth: number | null = null;

  /** Tints the image. A blot is the colour of soot by default. */
  @attribute(color()) accessor color: string | null = null;

  /** From 0 to 1. */
  @attribute(number({ min: 0, max: 1 })) accessor opacity = 1;

  /** How much it shines by itself, also in the dark. At 1 it has its full colour. */
  @attribute(number({ min: 0 })) accessor glow = 0;

  /** An id or a CSS selector. It lies only on those elements, and on what is inside them. */
  @attribute(reference()) accessor receivers: string | null = null;

  /** The event of its parent, or of `from`, that leaves a mark at the event's `point` and `normal`. */
  @attribute(name()) accessor event: string | null = null;

  /** The element to listen to, instead of its parent. Naming the stage listens to every element in it. */
  @attribute(reference()) accessor from: string | null = null;

  /** Only events whose `other` passes this filter leave a mark. */
  @attribute(reference()) accessor match: string | null = null;

  /** Only events for which this expression is true leave a mark. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /** It shows nothing until `stamp`. */
  @attribute(boolean()) accessor manual = false;

  /** The most marks at a time. A new one replaces the oldest. */
  @attribute(number({ min: 1, max: 4096, whole: true })) accessor max = 64;

  /** Seconds after which a mark has faded away; 0 for never. */
  @attribute(number({ min: 0 })) accessor life = 0;

  /** Each mark is turned at random by up to this many degrees either way. */
  @attribute(number({ min: 0, max: 180 })) accessor spin = 180;

  /** @internal */
  readonly image = new FileSlot(this, 'src', textureFiles);

  /** Leaves a mark at a point in the world, on a surface that faces `normal`. Without them, under itself. */
  @command stamp(point?: VectorInput | null, normal?: VectorInput | null): void {
    const at = point == null ? null : this.argument('stamp', vector(), point);
    const facing = this.argument('stamp', direction(), normal ?? UP);
    if (at !== undefined && facing) this.#call((system) => system.stamp(this, at, facing));
  }

  /** Removes its marks. */
  @command clear(): void {
    this.#call((system) => system.clear(this));
  }

  protected override onEnable(): void {
    this.image.point(this.src);
    this.onDisable();
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    decals.use(this.runtime, (system) => system.update(this));
  }

  protected override onDetach(): void {
    super.onDetach();
    this.image.point(null);
  }

  #call(act: (system: Decals) => void): void {
    const { host } = this.elementRecord;
    if (!host?.stepping) host?.commitQueue.apply();
    if (host) decals.use(host, act);
  }
}
