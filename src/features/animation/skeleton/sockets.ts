import { placeForm } from '../../../assets/geometry/model-fit.js';
import { ORIGIN, compose, pose, toWorld, type Pose } from '../../../math/pose.js';
import { copyQuat } from '../../../math/rotation.js';
import type { FormSource } from '../../../scene/shapes/form-element.js';
import type { SceneNode } from '../../../scene/transform/scene-node.js';
import type { SceneElement } from '../../../scene/scene-element.js';
import { indexOfName, lacks } from '../names.js';
import type { Playback, Wish } from '../clips/playback.js';
import { poseLayers } from '../clips/posing.js';
import type { Repertoire } from '../clips/clip-library.js';
import type { Posture, Skeleton } from './skeleton.js';

/** Keeps the children that name a `bone` on it: in the game as the clips have it, in the picture after IK too. */
export class Sockets {
  /** One has not yet been put on its bone. */
  unplaced = false;
  readonly #element: FormSource;
  #bones = new Map<SceneNode, number>();
  #posture: Posture | null = null;

  constructor(element: FormSource) {
    this.#element = element;
  }

  refresh(riders: readonly SceneElement[], repertoire: Repertoire | null): void {
    const old = this.#bones;
    this.#bones = new Map();
    const names = repertoire?.skeleton.names ?? [];
    for (const { socket, bone, member } of repertoire ? riders : []) {
      if (!socket || bone === null) continue;
      const node = indexOfName(names, bone);
      if (node < 0) member.report({ attribute: 'bone', text: lacks('bone', bone, names) });
      else this.#bones.set(socket, node);
      if (node >= 0 && old.get(socket) !== node) this.unplaced = true;
    }
    for (const socket of old.keys()) if (!this.#bones.has(socket)) socket.showBone(null);
  }

  /** @param motion - After a restore, all that the bones carry is back in its place already. */
  move({ layers }: Playback, { repertoire, rootMotion }: Wish, motion: 'animated' | 'placed' | 'restored'): void {
    this.unplaced = false;
    if (!repertoire || !this.#bones.size) return;
    const { skeleton } = repertoire;
    if (this.#posture?.length !== skeleton.rest.length) this.#posture = skeleton.rest.slice();
    const posture = poseLayers(
      repertoire,
      layers.filter(({ exact }) => exact),
      1,
      rootMotion,
      this.#posture,
    );
    for (const [socket, node] of this.#bones) {
      const local = this.#poseOf(skeleton, posture, node);
      if (motion === 'restored') socket.load({ local, world: compose(socket.frame, local), angles: null });
      else socket.moveBone(local, motion);
    }
  }

  /** @param frame - Where the element is drawn. */
  show(skeleton: Skeleton, posture: Posture, frame: Pose): void {
    for (const [socket, node] of this.#bones) socket.showBone(compose(frame, this.#poseOf(skeleton, posture, node)));
  }

  /** In the element's frame. A bone's scale, like `fit`, is left out: sizes stay in metres. */
  #poseOf(skeleton: Skeleton, posture: Posture, node: number): Pose {
    const { form } = this.#element;
    const local = pose();
    toWorld(form ? placeForm(form, ORIGIN) : ORIGIN, skeleton.pointOf(posture, node), local.position);
    copyQuat(skeleton.rotationOf(posture, node), local.rotation);
    return local;
  }
}
