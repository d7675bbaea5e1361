import { Frustum, Matrix4, Quaternion, Sphere, Vector3 } from 'three';
import { PassTier } from '../../render/instancing/batch.js';
import type { Pane } from '../../render/renderer/pane.js';

/** Culling holds while a camera has moved and turned less than this, in metres and radians. */
const SLACK = { metres: 4, radians: 0.12 };
/** A copy's shadow is assumed to fall within this many of its radii. */
const SHADOW_LENGTH = 4;

interface Sight {
  readonly position: Vector3;
  readonly rotation: Quaternion;
  readonly projection: Matrix4;
  readonly frustum: Frustum;
}

const widened = new Sphere();

/** What the cameras see, with room to move. Sorting instances means uploading them, so it is not done in every frame. */
export class Sights {
  #sights: Sight[] = [];

  /** Returns true if the cameras have left their room, so that everything must be culled again. */
  follow(panes: readonly Pane[]): boolean {
    const holds = ({ position, rotation, projection }: Sight, i: number): boolean => {
      const { eye } = panes[i];
      return (
        position.distanceTo(eye.position) < SLACK.metres &&
        rotation.angleTo(eye.quaternion) < SLACK.radians &&
        projection.equals(eye.projectionMatrix)
      );
    };
    if (panes.length === this.#sights.length && this.#sights.every(holds)) return false;
    this.#sights = panes.map(({ eye }) => ({
      position: eye.position.clone(),
      rotation: eye.quaternion.clone(),
      projection: eye.projectionMatrix.clone(),
      frustum: new Frustum().setFromProjectionMatrix(eye.projectionMatrix.clone().multiply(eye.matrixWorldInverse)),
    }));
    return true;
  }

  /** @param reach - The radius of the largest thing in the sphere. */
  tierOf({ center, radius }: Sphere, reach: number, drawDistance: number): PassTier {
    let tier = PassTier.Unseen;
    for (const { position, frustum } of this.#sights) {
      const distance = center.distanceTo(position);
      if (drawDistance && distance - radius > drawDistance) continue;
      widened.set(center, radius + SLACK.metres + (distance + SLACK.metres) * SLACK.radians);
      if (frustum.intersectsSphere(widened)) return PassTier.Seen;
      widened.radius += reach * SHADOW_LENGTH;
      if (frustum.intersectsSphere(widened)) tier = PassTier.ShadowOnly;
    }
    return tier;
  }
}
