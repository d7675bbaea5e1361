import { Vector3, type Light, type Object3D, type SpotLight } from 'three';
import { eulerFacing } from '../../math/rotation.js';
import { RADIANS_PER_DEGREE } from '../../math/trig.js';
import type { Vector } from '../../math/vector.js';

/** A light in a file, in the model's space, described by `<stage-light>`'s attributes. */
export interface ModelLight {
  readonly type: 'sun' | 'point' | 'spot';
  readonly color: string;
  readonly intensity: number;
  readonly range: number;
  readonly cone: number | null;
  readonly position: Vector;
  readonly rotation: Vector;
}

/** Lists a scene's lights and turns them off, so that clones of the scene add no light. */
export function takeLights(scene: Object3D): ModelLight[] {
  return (scene.getObjectsByProperty('isLight', true) as Light[]).map((light) => {
    // Hiding it would hide its children.
    light.layers.disableAll();
    const { distance, angle } = light as Partial<SpotLight>;
    return {
      type: distance === undefined ? 'sun' : angle === undefined ? 'point' : 'spot',
      color: `#${light.color.getHexString()}`,
      intensity: light.intensity,
      range: distance ?? 0,
      cone: angle ? Math.min(90, angle / RADIANS_PER_DEGREE) : null,
      position: light.getWorldPosition(new Vector3()),
      rotation: eulerFacing(light.getWorldDirection(new Vector3())),
    };
  });
}
