import { placeFittedModel } from '../../../assets/geometry/model-fit.js';
import { toWorld } from '../../../math/pose.js';
import { aboutAxis, combine, inverse, rotate } from '../../../math/rotation.js';
import { UP, add, flattened, length, multiply, normalized, scaled, subtract } from '../../../math/vector.js';
import { ZERO, type Vector } from '../../../math/vector.js';
import type { ShapeSource } from '../../../scene/shapes/shape-source.js';
import { isChosen, weightAt, type ClipLayer, type ClipPlayback, type PlaybackIntent } from '../clips/playback.js';
import type { Gaits } from './gaits.js';
import { NO_ROOT_DELTA, mixRootDeltas, type RootDelta } from './root-track.js';
import type { Walker } from './walker.js';

/** Moves a character, or a model by itself, as far as its clips have travelled in a step. */
export class RootMotion {
  readonly #element: ShapeSource;
  #walker: Walker | null = null;

  constructor(element: ShapeSource) {
    this.#element = element;
  }

  refresh(walker: Walker | null, on: boolean): void {
    const moved = on ? walker : null;
    if (this.#walker && this.#walker !== moved) this.#walker.rootMotion = null;
    this.#walker = moved;
    const { sceneNode, elementRecord } = this.#element;
    if (on && !walker && sceneNode.carrier) {
      const text = `it moves a <character-body> or a model by itself, not a <${sceneNode.carrier.element.localName}>; playing in place.`;
      elementRecord.report({ attribute: 'root-motion', text });
    }
  }

  apply({ layers }: ClipPlayback, intent: PlaybackIntent, gaits: Gaits | null, dt: number): void {
    const { fittedModel, sceneNode } = this.#element;
    const walker = this.#walker;
    if (walker) walker.rootMotion = null;
    if (!intent.rootMotion || !intent.library || !fittedModel || (!walker && sceneNode.carrier)) return;
    const placed = placeFittedModel(fittedModel, sceneNode.world);
    const mover = (walker ?? this.#element).sceneNode;

    /** One layer's root motion, in world space. */
    const moveOf = (layer: ClipLayer): RootDelta => {
      const clip = intent.library?.find(layer.clip);
      const travel = clip && intent.library?.rootTrackOf(clip);
      const own = travel?.during(layer.lastTime, layer.time, layer.once) ?? NO_ROOT_DELTA;
      const turn = placed.scale.x * placed.scale.z < 0 ? -own.turn : own.turn;
      const shift = rotate(multiply(own.shift, placed.scale), placed.rotation);
      const steered = gaits && !isChosen(layer) && steeredVelocity(layer, gaits, length(shift) / dt, intent.speed);
      return steered ? { shift: scaled(steered, dt), turn: 0 } : { shift, turn };
    };
    const { shift, turn } = layers
      .filter(({ exact }) => exact)
      .reduce(
        (sum, layer, index) => mixRootDeltas(sum, moveOf(layer), index ? weightAt(layer.share) : 1),
        NO_ROOT_DELTA,
      );

    const { position, rotation } = mover.world;
    const spin = aboutAxis(UP, turn);
    // The clip turns about the model's origin, which may differ from that of the element being moved.
    const arm = subtract(position, toWorld(placed, ZERO));
    const stride = add(shift, subtract(rotate(arm, spin), arm));
    const facing = turn ? combine(spin, rotation) : rotation;
    if (walker) walker.rootMotion = rotate(flattened(scaled(stride, 1 / dt), UP), inverse(facing));
    if (turn || (!walker && length(stride)))
      mover.setWorld(walker ? position : add(position, stride), facing, 'animated');
  }
}

/** The velocity to take from steering where a gait's clip cannot give a direction or a speed; otherwise null. */
function steeredVelocity({ role }: ClipLayer, gaits: Gaits, clipSpeed: number, pace: number): Vector | null {
  const { walk, noTurn } = gaits.walker;
  const onFoot = gaits.speedOf(gaits.onFoot(length(walk.wanted))) * Math.abs(pace);
  // If the clip's speed is unknown, the character moves as it would without root motion.
  if (!onFoot) return pace ? walk.wanted : null;
  if (role === 'jump' || role === 'air-jump' || role === 'fall') return scaled(normalized(walk.wanted), onFoot);
  return noTurn && length(walk.wanted) ? scaled(normalized(walk.wanted), clipSpeed) : null;
}
