import type { Lease } from '../assets/cache/cache.js';
import type { Model } from '../assets/geometry/model.js';
import { acquireShape, acquireUprightPlane } from '../assets/shapes/shapes.js';
import { attribute } from '../core/attributes/attribute.js';
import { color } from '../core/attributes/color.js';
import { optionsOf } from '../core/attributes/options.js';
import { address, boolean, number, parser, point, switchOr, type Parser } from '../core/attributes/parsers.js';
import type { LinkOptions, LinkedObject, LinkedView } from '../features/engine-links/link-options.js';
import { Links } from '../features/engine-links/links.js';
import { PlaneLinks } from '../features/engine-links/plane-links.js';
import { ONE, ZERO, frozenPoint, vec3, type Point } from '../math/vector.js';
import {
  MATERIAL_OPTIONS,
  MaterialSlot,
  materialInput,
  type MaterialInput,
} from '../render/materials/material-slot.js';
import { paneAt, rayThrough, normalizedPointOf } from '../render/picking/screen-ray.js';
import { RenderSystem } from '../render/render-system.js';
import { currentView } from '../render/renderer/screen.js';
import { SceneElement } from '../scene/scene-element.js';
import { Plane, Planes } from '../scene/transform/planes.js';

const DEFAULT_SIZE = frozenPoint(100, 100);
const DEFAULT_COLOR = '#dbd6c8';
const FRACTION = number({ min: 0, max: 1 });
const LINK_OPTIONS = ['from', 'pixelsPerMetre', 'pixelsPerMeter'];

/** Parses a line spacing. An empty attribute means one metre. */
function spacing(): Parser<number | null> {
  const metres = switchOr(number({ min: 0 }), 1, null);
  return parser('nothing, or the metres between lines', (input) =>
    typeof input === 'string' && /^\s*grid-lines\s*$/i.test(input) ? 1 : metres.parse(input),
  );
}

/** A drawn surface that is also a 2D plane. Hiding it leaves what is inside it drawn. */
export abstract class PlaneElement extends SceneElement {
  /** Its width and depth, or its width and height, in metres. */
  @attribute(point({ fill: true, positive: true })) accessor size: Point = DEFAULT_SIZE;

  /** The id of a `<stage-material>`. The property also takes a three.js material. */
  @attribute(materialInput(), MATERIAL_OPTIONS) accessor material: MaterialInput | null = null;

  /** Any CSS colour. It tints a texture. */
  @attribute(color(), { cosmetic: true }) accessor color: string | null = null;

  /** An image, or the `#id` of a canvas or a video. It is stretched over the whole plane unless `tile-size` is given. */
  @attribute(address('an image'), { cosmetic: true }) accessor texture: string | null = null;

  /** From 0, for paint or plastic, to 1, for metal. */
  @attribute(FRACTION, { cosmetic: true }) accessor metalness = 0;

  /** From 0, a mirror, to 1, chalk. */
  @attribute(FRACTION, { cosmetic: true }) accessor roughness = 0.95;

  /** The colour that it glows with, also in the dark. */
  @attribute(color(), { cosmetic: true }) accessor emissive: string | null = null;

  /** From 0 to 1. */
  @attribute(FRACTION, { cosmetic: true }) accessor opacity = 1;

  /** Repeats the texture every so many metres. */
  @attribute(point({ fill: true, positive: true }), { cosmetic: true }) accessor tileSize: Point | null = null;

  /** Draws a line every metre, or every so many metres. */
  @attribute(spacing(), { cosmetic: true }) accessor gridLines: number | null = null;

  /** Only the shadows that fall on it are drawn, so that 3D things cast them on a 2D game behind a transparent stage. */
  @attribute(boolean(), { cosmetic: true }) accessor shadowsOnly = false;

  readonly #slot: MaterialSlot = new MaterialSlot(this);
  readonly #links: PlaneLinks = new PlaneLinks(this);
  #entry: { readonly element: Element; readonly plane: Plane } | null = null;
  #model: Lease<Model> | null = null;

  /**
   * Keeps an element and any `{x, y, rotation}` of a 2D engine in sync, until either is removed or destroyed.
   * @returns A function that unlinks them.
   */
  link(element: SceneElement, object: LinkedObject, options: LinkOptions): () => void {
    optionsOf(this, 'link', options, LINK_OPTIONS);
    return this.#links.link(element, object, options);
  }

  /**
   * Keeps a 2D camera `{x, y, zoom}`, where x and y are its centre, and the stage's on the same pixels of this plane.
   * @returns A function that unlinks them.
   */
  linkCamera(view: LinkedView, options: LinkOptions): () => void {
    optionsOf(this, 'linkCamera', options, LINK_OPTIONS);
    const unlink = this.#links.linkCamera(view, options);
    if (this.elementRecord.host) currentView(this.elementRecord.host);
    return unlink;
  }

  /** The point of this plane under a pointer, in metres, also past its edges. Null where the pointer is on the sky. */
  pointAt(clientX: number, clientY: number): Point | null {
    const client = this.argument('pointAt', point(), [clientX, clientY]);
    const view = this.elementRecord.host && currentView(this.elementRecord.host);
    const normalized = client && view && normalizedPointOf(view, client.x, client.y);
    if (!view || !normalized) return null;
    const pane = paneAt(view, normalized) ?? view.panes[0];
    const { origin, direction } = rayThrough(pane, normalized);
    const crossing = this.asPlane.crossing(origin, direction, 'isOrthographicCamera' in pane.eye);
    return crossing && this.asPlane.pointOf(crossing);
  }

  /** @internal */
  override get asPlane(): Plane {
    return this.#ownEntry.plane;
  }

  protected abstract get kind(): Plane['kind'];

  protected override onAttach(): void {
    this.runtime.system(Planes).listed.add(this.#ownEntry);
    this.runtime.system(Links).planes.add(this.#links);
    super.onAttach();
  }

  protected override onEnable(): void {
    this.onEdit();
  }

  protected override onEdit(): void {
    const { size, tileSize, kind, opacity, emissive } = this;
    const gridLines = this.gridLines ?? 0;
    this.#model ??= kind === 'ground' ? acquireShape('plane', ONE, null) : acquireUprightPlane();
    const fittedModel = {
      model: this.#model.value,
      shape: null,
      stretch: kind === 'ground' ? vec3(size.x, 1, size.y) : vec3(size.x, size.y, 1),
      shift: ZERO,
    };
    this.#slot.update(fittedModel, true);
    const { texture, custom } = this.#slot;
    const isPainted = Boolean(texture ?? custom);
    // A default gives way to the material's value.
    const own = (name: 'metalness' | 'roughness'): number | null =>
      !custom || this.hasAttribute(name) || this.elementRecord.properties.isGiven(name) ? this[name] : null;
    const count = (each: Point | null, otherwise: number): Point =>
      each?.x ? { x: size.x / each.x, y: size.y / each.y } : { x: otherwise, y: otherwise };
    this.runtime.system(RenderSystem).set(this, {
      fittedModel: this.#slot.drawn(fittedModel),
      materialParams: {
        color: this.color ?? (isPainted ? null : DEFAULT_COLOR),
        opacity,
        texture,
        metalness: own('metalness'),
        roughness: own('roughness'),
        emissive,
        custom,
      },
      drawDistance: 0,
      floor: {
        size,
        cells: count({ x: gridLines, y: gridLines }, 0),
        tiles: count(custom ? null : tileSize, 1),
        checked: !this.color && !isPainted && !gridLines,
        shadowsOnly: this.shadowsOnly,
      },
    });
  }

  protected override onDisable(): void {
    this.runtime.system(RenderSystem).set(this, null);
  }

  protected override onDetach(): void {
    this.runtime.system(Planes).listed.delete(this.#ownEntry);
    this.runtime.system(Links).planes.delete(this.#links);
    super.onDetach();
    this.#slot.release();
    this.#model?.release();
    this.#model = null;
  }

  get #ownEntry(): { readonly element: Element; readonly plane: Plane } {
    return (this.#entry ??= { element: this, plane: new Plane(this.kind, this.sceneNode.world) });
  }
}
