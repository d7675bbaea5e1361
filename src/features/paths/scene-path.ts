import { attribute } from '../../core/attributes/attribute.js';
import { color } from '../../core/attributes/color.js';
import { numbersFrom } from '../../core/attributes/numbers.js';
import { address, boolean, list, number, parser, point, vector } from '../../core/attributes/parsers.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { frozen, type Point, type Vector, type VectorInput } from '../../math/vector.js';
import { BodyLink } from '../../physics/bodies/body-link.js';
import type { BodyOwner } from '../../physics/bodies/body.js';
import { MATERIAL_OPTIONS, materialInput, type MaterialInput } from '../../render/materials/material-slot.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { Route } from './route.js';

export const pathsPart = new LazyPart('the code for <scene-path>', () => import('./paths.js'));

/** Starts the download of the code for paths. The stage takes no step until it has loaded. */
export function usePaths(runtime: Runtime, path?: ScenePath): void {
  const arrived = (): void => path && pathsPart.value?.update(runtime, path);
  if (pathsPart.need(runtime, arrived)) arrived();
}

function ownerOf(path: ScenePath): BodyOwner {
  return {
    desc: () => pathsPart.value?.descOf(path) ?? null,
    get passive(): boolean {
      return !path.width || path.noCollide;
    },
  };
}

/** A point of a path. One with no `y` lies on the land. */
export type PathPoint = Readonly<{ x: number; y?: number; z: number }>;

const POINT = parser<PathPoint>('', (input) => {
  const flat = (input as PathPoint | null)?.y === undefined && numbersFrom(input, ['x', 'z'], [2]);
  return vector().parse(input) ?? (flat ? Object.freeze({ x: flat[0], z: flat[1] }) : undefined);
});

/**
 * A line through points, for tweens, brains and scripts to follow. With a `width` it is a drawn, solid road, and inside a
 * `<height-field>` it levels the land under it.
 *
 * @tag scene-path
 * @fires collision-start - Something began to touch the road.
 * @fires collision-end - Something stopped touching the road.
 */
export class ScenePath extends SceneElement {
  /** @internal */
  static readonly readable = ['length'];

  /** Points between semicolons, in its own space: "x y z", or "x z" for one that lies on the `<height-field>` around it. */
  @attribute(list(POINT, 2, 'two or more points, like "0 0 0; 10 0 5"'))
  accessor points: readonly PathPoint[] | null = null;

  /** Its last point is joined to its first. */
  @attribute(boolean()) accessor closed = false;

  /** It curves through its points. Without this it goes straight from each to the next. */
  @attribute(boolean()) accessor smooth = false;

  /** The width of the road in metres; 0 for a path that is neither drawn nor solid. */
  @attribute(number({ min: 0, max: 1000 })) accessor width = 0;

  /** The id of a `<stage-material>` for the road. The property also takes a three.js material. */
  @attribute(materialInput(), MATERIAL_OPTIONS) accessor material: MaterialInput | null = null;

  /** The road's colour, in CSS. It tints a texture. */
  @attribute(color(), { cosmetic: true }) accessor color: string | null = null;

  /** An image that spans the road's width and repeats along it, with its top ahead. */
  @attribute(address('an image'), { cosmetic: true }) accessor texture: string | null = null;

  /** The metres across and along the road for each repeat of the texture. Without it, both are the `width`. */
  @attribute(point({ fill: true, positive: true }), { cosmetic: true }) accessor tileSize: Point | null = null;

  /** Of the road: 0 is ice and 1 is rubber. */
  @attribute(number({ min: 0 })) accessor friction = 0.5;

  /** Removes the road's collider. It is still drawn, and still levels the land. */
  @attribute(boolean()) accessor noCollide = false;

  /** @internal */
  readonly bodyLink: BodyLink = new BodyLink(this, ownerOf(this));

  /** Its length in the world, in metres. It is 0 while it has too few points. */
  get length(): number {
    return this.route?.length ?? 0;
  }

  /**
   * Its line in the world, or null while it has too few points.
   * @internal
   */
  get route(): Route | null {
    return pathsPart.value?.routeOf(this) ?? null;
  }

  /** The point in the world that is `metres` from its start, and `offset` metres to its right. A closed path goes round. */
  positionAt(metres: number, offset = 0): Vector {
    const [along, aside] = [metres, offset].map((value) => this.#metres('positionAt', value));
    return frozen(this.route?.positionAt(along, aside) ?? this.worldPosition);
  }

  /** Its direction in the world at `metres` from its start, 1 long. */
  directionAt(metres: number): Vector {
    return frozen(this.route?.directionAt(this.#metres('directionAt', metres)) ?? this.forward);
  }

  /** One over the radius of its bend at `metres` from its start, measured over `span` metres. A right turn is positive. */
  curvatureAt(metres: number, span = 8): number {
    const over = this.argument('curvatureAt', number({ above: 0 }), span);
    return this.route?.curvatureAt(this.#metres('curvatureAt', metres), over) ?? 0;
  }

  /**
   * The metres from its start to its nearest place to a point in the world. With `near`, only the stretch within `reach`
   * metres of that distance counts, so a follower keeps to its own stretch where the path passes near itself.
   */
  distanceOf(point: VectorInput, near?: number, reach = 20): number {
    const given = this.argument('distanceOf', vector(), point);
    const [around, within] = [near, reach].map((value) => value && this.#metres('distanceOf', value));
    return (given && this.route?.distanceOf(given, around, within)) ?? 0;
  }

  /** @internal */
  override get actsOnGame(): boolean {
    return this.width > 0;
  }

  protected override onAttach(): void {
    super.onAttach();
    if (!this.elementRecord.inCosmeticBranch) this.bodyLink.onAttach();
  }

  protected override onEnable(): void {
    usePaths(this.runtime, this);
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.onEnable();
  }

  protected override onDetach(): void {
    super.onDetach();
    this.bodyLink.onDetach();
  }

  #metres(method: string, value: unknown): number {
    return this.argument(method, number(), value) ?? 0;
  }
}
