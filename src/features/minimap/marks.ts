import { placeFittedModel } from '../../assets/geometry/model-fit.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { pose, toWorld, type Pose } from '../../math/pose.js';
import { FORWARD, RIGHT, UP, absolute, add, divide, vec3, type Point, type Vector } from '../../math/vector.js';
import type { Renderable } from '../../render/renderable.js';
import { TransformSystem } from '../../scene/transform/transform-system.js';
import type { Cutout } from '../overlay/flat-image.js';
import { opaqueCss, sheetOf } from '../sprites/sprite-painter.js';
import type { Sprite } from '../sprites/sprite.js';
import type Sprites from '../sprites/sprites.js';
import { sprites } from '../sprites/systems.js';
import { modelPoint } from '../tilemaps/drawing/relief.js';
import { TileMap } from '../tilemaps/tile-map.js';
import { footprintOf } from './footprint.js';
import { onMap, type MapArea } from './map-area.js';
import { colorOf } from './renderable-color.js';
import { hasVertexColors, likenessOf, type Likeness } from './vertex-colors.js';

/** In a large scene, a dot whose radius is at most this many CSS pixels is drawn as a square with no outline. */
const SPECK = 2;
/** The minimum size of a sprite's image, in pixels. */
const MIN_IMAGE_SIZE = 8;
const MIN_OPACITY = 0.3;
export const OUTLINE = 'rgb(20 26 38 / 55%)';

/** The paint order: planes, then tiles, then everything else. */
enum Tier {
  Floor,
  Tiles,
  Things,
}

/** What one renderable draws on a minimap. */
export interface Mark {
  readonly tier: Tier;
  /** How far it is in front of the plane. */
  readonly height: number;
  readonly opacity: number;
  paint(context: CanvasRenderingContext2D): void;
}

const drawn = pose();

export function isGround({ appearance, element }: Renderable): boolean {
  return appearance.floor !== null || appearance.paintOnMap !== undefined || element instanceof TileMap;
}

export function trace(context: CanvasRenderingContext2D, outline: readonly Point[]): void {
  context.beginPath();
  for (const { x, y } of outline) context.lineTo(x, y);
  context.closePath();
}

/** Paints an image whose top left, top right and bottom left corners are at three pixels. */
function imagePainter(
  { image, x, y, width, height }: Cutout,
  corners: readonly Point[],
  smooth: boolean,
): Mark['paint'] {
  const [origin, right, down] = corners;
  return (context) => {
    context.save();
    context.imageSmoothingEnabled = smooth;
    context.transform(right.x - origin.x, right.y - origin.y, down.x - origin.x, down.y - origin.y, origin.x, origin.y);
    context.drawImage(image, x, y, width, height, 0, 0, 1, 1);
    context.restore();
  };
}

/** Creates and draws the marks of one paint. */
export class Marker {
  readonly #area: MapArea;
  readonly #alpha: number;
  readonly #sprites: Sprites | undefined;
  readonly #specks: boolean;
  readonly #dotRadius: number;

  constructor(runtime: Runtime, area: MapArea, crowded: boolean, dotRadius: number) {
    this.#area = area;
    this.#alpha = runtime.system(TransformSystem).alpha;
    this.#sprites = sprites.existing(runtime);
    this.#specks = crowded && dotRadius <= SPECK;
    this.#dotRadius = dotRadius;
  }

  /** Paints the renderables that are in the area and pass the filter, lowest first. */
  paint(
    context: CanvasRenderingContext2D,
    renderables: Iterable<Renderable>,
    passes: (renderable: Renderable) => boolean,
  ): void {
    const { width, height, scale } = this.#area;
    const marks: Mark[] = [];
    for (const renderable of renderables) {
      const at = this.#pixelOf(renderable.sphere.center);
      const radius = renderable.sphere.radius * scale;
      const reach = Math.max(radius, MIN_IMAGE_SIZE);
      if (!renderable.visible || at.x < -reach || at.y < -reach || at.x > width + reach || at.y > height + reach)
        continue;
      const mark = passes(renderable) && this.#markOf(renderable, at, radius);
      if (mark) marks.push(mark);
    }
    marks.sort((a, b) => a.tier - b.tier || a.height - b.height);
    Object.assign(context, { strokeStyle: OUTLINE, lineJoin: 'round', lineWidth: 2 });
    for (const mark of marks) {
      context.globalAlpha = Math.max(mark.opacity, MIN_OPACITY);
      mark.paint(context);
    }
    context.globalAlpha = 1;
  }

  #pixelOf(world: Vector): Point {
    return onMap(this.#area, this.#area.plane.pointOf(world));
  }

  #markOf(renderable: Renderable, at: Point, radius: number): Mark | null {
    const { element, appearance } = renderable;
    const { plane } = this.#area;
    const sprite = this.#sprites?.all.get(element.sceneNode);
    const opacity = sprite?.color[3] ?? appearance.materialParams.opacity;
    const height = plane.heightOf(renderable.sphere.center);
    if (element instanceof TileMap)
      return { tier: Tier.Tiles, height, opacity, paint: this.#tiles(element, renderable) };
    const { paintOnMap } = appearance;
    if (paintOnMap) {
      const isTerrain = appearance.fittedModel.model.meshesIn !== undefined;
      const paint: Mark['paint'] = (context) => {
        context.save();
        paintOnMap(context, (world) => this.#pixelOf(world), this.#area.scale, isTerrain ? '' : colorOf(renderable));
        context.restore();
      };
      return { tier: isTerrain ? Tier.Floor : Tier.Tiles, height, opacity, paint };
    }
    if (sprite && !sprite.visible) return null;
    const image = sprite && this.#image(sprite, at);
    if (image) return { tier: Tier.Things, height, opacity, paint: image };
    const likeness = sprite ? null : this.#likenessOf(renderable);
    if (likeness && radius >= MIN_IMAGE_SIZE) {
      const { image, corners } = likeness;
      const pixels = corners.map((corner) => this.#pixelOf(toWorld(this.#placed(renderable), corner)));
      const paint = imagePainter({ image, x: 0, y: 0, width: image.width, height: image.height }, pixels, true);
      // What stands in a valley is lower than the hills around it, so the lowest point decides the order.
      const lowest = Math.min(...renderable.corners(this.#alpha).map((corner) => plane.heightOf(corner)));
      return { tier: Tier.Things, height: lowest, opacity, paint };
    }
    const color = sprite ? opaqueCss(sprite.color) : (likeness?.color ?? colorOf(renderable));
    const footprint = radius < this.#dotRadius ? null : footprintOf(renderable, plane, this.#alpha);
    const paint: Mark['paint'] = (context) => {
      context.fillStyle = color;
      if (!footprint && this.#specks) return context.fillRect(at.x - 1, at.y - 1, SPECK, SPECK);
      trace(context, footprint?.outline.map((point) => onMap(this.#area, point)) ?? []);
      if (!footprint) context.arc(at.x, at.y, this.#dotRadius, 0, 2 * Math.PI);
      // The fill covers the inner half of the line, so small things keep their colour.
      if (!appearance.floor) context.stroke();
      context.fill();
    };
    return { tier: appearance.floor ? Tier.Floor : Tier.Things, height: footprint?.height ?? height, opacity, paint };
  }

  #placed({ appearance, node }: Renderable): Pose {
    return placeFittedModel(appearance.fittedModel, node.drawn(this.#alpha, drawn));
  }

  #likenessOf(renderable: Renderable): Likeness | null {
    const { fittedModel, materialParams } = renderable.appearance;
    if (!hasVertexColors(fittedModel.model, materialParams)) return null;
    const [{ plane }, placed] = [this.#area, this.#placed(renderable)];
    const rise = (axis: Vector): number => plane.heightOf(toWorld(placed, axis)) - plane.heightOf(placed.position);
    const toward = divide(vec3(...[RIGHT, UP, FORWARD].map(rise)), absolute(placed.scale));
    return likenessOf(fittedModel.model, materialParams, toward);
  }

  #tiles({ level }: TileMap, renderable: Renderable): Mark['paint'] {
    const { thumbnail, relief } = level.renderable ?? {};
    if (!thumbnail || !relief) return () => undefined;
    const { image, box } = thumbnail;
    const placed = this.#placed(renderable);
    const corner = (across: number, down: number): Point =>
      this.#pixelOf(toWorld(placed, modelPoint(relief, box.column + across, box.row + down, 0)));
    const corners = [corner(0, 0), corner(box.columns, 0), corner(0, box.rows)];
    const shrunk = Math.hypot(corners[1].x - corners[0].x, corners[1].y - corners[0].y) < image.width;
    return imagePainter({ image, x: 0, y: 0, width: image.width, height: image.height }, corners, shrunk);
  }

  /** Paints a sprite's current frame, enlarged if it is too small to see. An upright sprite is laid flat. */
  #image(sprite: Sprite, at: Point): Mark['paint'] | null {
    const { cutout, corner, right, down } = sprite;
    if (!cutout) return null;
    const origin = this.#pixelOf(corner);
    let [across, along] = [right, down].map((side) => {
      const { x, y } = this.#pixelOf(add(corner, side));
      return { x: x - origin.x, y: y - origin.y };
    });
    if (!sprite.liesIn(this.#area.plane)) {
      const { x, y } = sprite.art.size;
      [across, along] = [
        { x: x * this.#area.scale, y: 0 },
        { x: 0, y: y * this.#area.scale },
      ];
    }
    const grow = Math.max(1, MIN_IMAGE_SIZE / Math.max(Math.hypot(across.x, across.y), Math.hypot(along.x, along.y)));
    const point = (x: number, y: number): Point => ({
      x: at.x + (x * across.x + y * along.x) * grow,
      y: at.y + (x * across.y + y * along.y) * grow,
    });
    const corners = [point(-0.5, -0.5), point(0.5, -0.5), point(-0.5, 0.5)];
    return imagePainter({ ...cutout, image: sheetOf(sprite, cutout.image) }, corners, true);
  }
}
