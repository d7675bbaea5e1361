import type { Camera, Texture } from 'three';
import type { FittedModel } from '../../assets/geometry/model-fit.js';
import { pictureOf, type Picture } from '../../assets/images/pictures.js';
import { namesSvg } from '../../assets/images/image-reader.js';
import { rgba, type Rgba } from '../../core/attributes/color.js';
import type { Ray } from '../../input/devices/pointer-input.js';
import { compose, copyPose, pose, type Pose } from '../../math/pose.js';
import { aboutAxis, combine, copyQuat, quat, rotate } from '../../math/rotation.js';
import {
  FORWARD,
  RIGHT,
  UP,
  addScaled,
  cross,
  dot,
  length,
  scaled,
  set,
  subtract,
  vec3,
  type Point,
  type Vector,
} from '../../math/vector.js';
import type { Plane } from '../../scene/transform/planes.js';
import { frameWithin } from '../bodies/body-children.js';
import { BodyElement } from '../bodies/body-element.js';
import { isPixelated } from '../overlay/filter.js';
import type { Cutout } from '../overlay/flat-image.js';
import type { FlatSprite } from './flat-sprite.js';
import { frameOf, frameRectangle, frameSize } from './sheet-frames.js';

/** The values that a `<flat-sprite>` derives from its attributes. */
export interface SpriteSheet {
  readonly texture: Texture | null;
  readonly size: Point;
  /** The sprite's bounding box. */
  readonly fittedModel: FittedModel;
  readonly run: readonly [first: number, last: number];
  /** True while the image is loading. */
  readonly waiting: boolean;
}

const DEFAULT_COLOR = '#6f9bd8';
/** A heading with a smaller sideways component leaves the sprite's facing unchanged. */
const MIN_SIDEWAYS = 0.05;
/** Sixty steps of 1/60 may add up to slightly less than a second. */
const TIME_EPSILON = 1e-6;
/** A sprite lies in a plane if the cosine between their normals is at least this. */
const PARALLEL = 0.999;
/** Rotates the ground's x and z onto a camera's x and −y. */
const STAND_UP = aboutAxis(RIGHT, 90);

const normal = vec3();
const drawn = pose();
const upright = pose();
const cameraRotation = quat();

/** One sprite as it is drawn: a rectangle in the world, and a frame of its sheet. */
export class Sprite {
  readonly element: FlatSprite;
  /** The top left corner, the two side vectors and the pose of the centre, in world space. */
  readonly corner = vec3();
  readonly right = vec3();
  readonly down = vec3();
  readonly pose = pose();
  art!: SpriteSheet;
  plane!: Plane;
  /**
   * The character or body whose heading the sprite shows by mirroring, since rotating with it would show the sprite
   * edge-on.
   */
  walker: BodyElement | null = null;
  /** How far it is in front of its plane. */
  height = 0;
  frame = 0;
  /** The game time at which the animation began. */
  since = 0;
  facing: 1 | -1 | null = null;
  /** The tinted frame, cached for the 2D canvas. */
  tinted: { readonly color: string; readonly of: Picture; readonly image: HTMLCanvasElement } | null = null;

  constructor(element: FlatSprite) {
    this.element = element;
  }

  get visible(): boolean {
    const { sceneNode, color } = this.element;
    return sceneNode.visible && !sceneNode.covered && !sceneNode.hiddenByLod && !(this.art.waiting && !color);
  }

  /** Its colour or tint, with its opacity in the alpha. */
  get color(): Rgba {
    const { color, opacity } = this.element;
    const [red, green, blue, alpha] = rgba(color ?? (this.art.texture ? 'white' : DEFAULT_COLOR));
    return [red, green, blue, alpha * opacity];
  }

  /** The frame that it shows now. */
  get cutout(): (Cutout & { readonly image: Picture }) | null {
    const { texture } = this.art;
    if (!texture) return null;
    const { frames, src } = this.element;
    const sheet = pictureOf(texture);
    // A copy of a vector image's frame would not be sharp at every size.
    if (namesSvg(src ?? '')) return { image: sheet, ...frameRectangle(sheet, frames, this.frame) };
    const image = frameOf(sheet, frames, this.frame);
    return { image, x: 0, y: 0, width: image.width, height: image.height };
  }

  get pixelated(): boolean {
    const { texture } = this.art;
    const size = texture && frameSize(pictureOf(texture), this.element.frames);
    return size !== null && isPixelated(this.element.filter, size.x, size.y);
  }

  liesIn(plane: Plane): boolean {
    cross(this.right, this.down, normal);
    return !this.element.billboard && Math.abs(dot(normal, plane.normal)) >= PARALLEL * length(normal);
  }

  /** The distance in metres at which a ray hits the rectangle, or null. */
  distanceAlong({ origin, direction }: Ray): number | null {
    const { corner, right, down } = this;
    cross(right, down, normal);
    const distance = dot(subtract(corner, origin), normal) / dot(direction, normal);
    const spot = subtract(addScaled(origin, direction, distance), corner);
    const within = (side: Vector): boolean => dot(spot, side) >= 0 && dot(spot, side) <= dot(side, side);
    return distance > 0 && within(right) && within(down) ? distance : null;
  }

  setSheet(art: SpriteSheet, time: number): void {
    const { element } = this;
    if (String((this.art as SpriteSheet | undefined)?.run) !== String(art.run)) this.since = time;
    this.art = art;
    this.plane = element.ownPlane;
    const carrier = element.sceneNode.carrier?.element;
    const turns = carrier instanceof BodyElement && carrier.hasHeading;
    this.walker = turns && (element.billboard || this.plane.kind === 'backdrop') ? carrier : null;
    this.animate(time);
  }

  /** Selects the frame for a game time, and returns whether it changed. */
  animate(time: number): boolean {
    const [first, last] = this.art.run;
    const count = Math.abs(last - first) + 1;
    const played = Math.floor(Math.max(0, time - this.since) * this.element.fps + TIME_EPSILON);
    const frame =
      first + Math.sign(last - first) * (this.element.oneShot ? Math.min(played, count - 1) : played % count);
    const changed = frame !== this.frame;
    this.frame = frame;
    return changed;
  }

  /** Faces the direction in which the walker is driven, and returns whether that changed. */
  face(eye: Camera): boolean {
    const { walker, facing } = this;
    if (!walker) return false;
    const across = rotate(RIGHT, this.element.billboard ? eye.quaternion : this.plane.frame.rotation);
    const side = (heading: Vector): 1 | -1 | null => {
      const sideways = dot(heading, across);
      return Math.abs(sideways) < MIN_SIDEWAYS ? null : sideways > 0 ? 1 : -1;
    };
    const { drive, velocity } = walker.body;
    // A walker in a mirrored parent, such as a flipped map object, starts facing the other way and still walks forward.
    const mirror = walker.sceneNode.frame.scale.x < 0 ? -1 : 1;
    const heading = side(drive ?? velocity);
    this.facing = heading
      ? heading === mirror
        ? 1
        : -1
      : (facing ?? side(rotate(FORWARD, walker.sceneNode.world.rotation)) ?? 1);
    return this.facing !== facing;
  }

  place(alpha: number, eye: Camera): void {
    const { position, rotation, scale } = this.#poseAt(alpha, eye, this.pose);
    const { x: width, y: height } = this.art.size;
    const lying = this.plane.kind === 'ground';
    scaled(rotate(RIGHT, rotation, this.right), width * scale.x, this.right);
    scaled(rotate(lying ? FORWARD : UP, rotation, this.down), height * (lying ? scale.z : -scale.y), this.down);
    addScaled(addScaled(position, this.right, -0.5, this.corner), this.down, -0.5, this.corner);
    this.height = this.plane.heightOf(position);
  }

  #poseAt(alpha: number, eye: Camera, out: Pose): Pose {
    const { walker, plane } = this;
    const { sceneNode, billboard } = this.element;
    if (!walker && !billboard) return copyPose(sceneNode.drawn(alpha, drawn), out);
    const { rotation } = out;
    if (walker && !billboard) {
      copyPose(walker.sceneNode.drawn(alpha, drawn), upright);
      copyQuat(plane.frame.rotation, upright.rotation);
      set(upright.scale, this.facing ?? 1, 1, 1);
      return compose(upright, frameWithin(walker.sceneNode, sceneNode), out);
    }
    copyPose(sceneNode.drawn(alpha, drawn), out);
    copyQuat(eye.quaternion, rotation);
    if (plane.kind === 'ground') combine(copyQuat(rotation, cameraRotation), STAND_UP, rotation);
    out.scale.x *= this.facing ?? 1;
    return out;
  }
}
