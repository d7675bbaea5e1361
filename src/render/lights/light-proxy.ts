import { AmbientLight, DirectionalLight, PointLight, Quaternion, RectAreaLight, SpotLight, Vector3 } from 'three';
import type { Rotation } from '../../math/rotation.js';
import { RADIANS_PER_DEGREE } from '../../math/trig.js';
import { UP, ZERO } from '../../math/vector.js';
import { lookRotation } from '../cameras/aimed-element.js';
import { toColor } from '../materials/materials.js';
import type { LightType, StageLight } from './stage-light.js';

const LIGHT_CLASSES = {
  sun: DirectionalLight,
  ambient: AmbientLight,
  point: PointLight,
  spot: SpotLight,
  panel: RectAreaLight,
};
export const INTENSITY: Record<LightType, number> = { sun: 2.5, ambient: 1.5, point: 40, spot: 120, panel: 10 };
export const SHADOW_TEXELS = { sun: 2048, spot: 1024, point: 512 };
/** Shadow settings for point and spot lights, in metres. Nothing nearer to the light than `near` casts a shadow. */
const LAMP_SHADOW = { normalBias: 0.015, near: 0.1 };
const SPOT_SOFTNESS = 0.35;
const DOWN = lookRotation(UP, ZERO);

const quaternion = new Quaternion();
const size = new Vector3();

/** Sizes a light's own shadow map to `share` of its full resolution. */
export function sizeShadow(light: DirectionalLight | PointLight | SpotLight, share: number): void {
  const { shadow } = light;
  const type = light instanceof DirectionalLight ? 'sun' : light instanceof SpotLight ? 'spot' : 'point';
  const texels = SHADOW_TEXELS[type] * share;
  // The shader samples the map even at zero intensity, so render it at least once.
  shadow.autoUpdate = light.intensity > 0 || !shadow.map || shadow.mapSize.x !== texels;
  if (type !== 'sun') {
    shadow.normalBias = LAMP_SHADOW.normalBias;
    shadow.camera.near = LAMP_SHADOW.near;
  }
  if (shadow.mapSize.x === texels) return;
  shadow.mapSize.setScalar(texels);
  shadow.dispose();
  shadow.map = null;
}

/** The three.js light for one `<stage-light>`. It is in the scene unless the clusters render it. */
export class LightProxy {
  readonly element: StageLight;
  readonly type: LightType;
  readonly light: InstanceType<(typeof LIGHT_CLASSES)[LightType]>;

  constructor(element: StageLight) {
    this.element = element;
    this.type = element.type;
    this.light = new LIGHT_CLASSES[this.type]();
  }

  /** Copies the element's attributes to the light. */
  applyAttributes(): void {
    const { element, light } = this;
    toColor(element.color, light.color);
    if ('distance' in light) light.distance = element.range;
    if (light instanceof SpotLight) {
      light.angle = element.cone * RADIANS_PER_DEGREE;
      light.penumbra = SPOT_SOFTNESS;
    }
  }

  /**
   * Copies the element's pose and intensity, and returns whether anything changed.
   * @param daylight - The rotation for a sun that the page has not aimed.
   */
  follow(alpha: number, daylight: Rotation): boolean {
    const { element, light, type } = this;
    // A hidden light gets zero intensity but stays in the scene, since three compiles the light count into every
    // shader.
    const intensity = element.sceneNode.visible ? (element.intensity ?? INTENSITY[type]) : 0;
    let changed = intensity !== light.intensity;
    light.intensity = intensity;
    if (type === 'ambient') return changed;

    const { position, rotation, focus } = element.drawnPose(alpha);
    const unaimed = !focus && rotation.w === 1 && !element.elementRecord.properties.isGiven('rotation');
    const { x, y, z, w } = unaimed ? (type === 'sun' ? daylight : DOWN) : rotation;
    changed ||= !quaternion.set(x, y, z, w).equals(light.quaternion);
    light.quaternion.copy(quaternion);
    if (type === 'sun') return changed;

    changed ||= !light.position.equals(position);
    light.position.copy(position);
    if (light instanceof SpotLight) {
      light.target.position.set(0, 0, -1).applyQuaternion(quaternion).add(position);
      light.target.updateMatrixWorld();
    } else if (light instanceof RectAreaLight) {
      const { scale } = element.sceneNode.world;
      size.set(Math.abs(element.size.x * scale.x), Math.abs(element.size.y * scale.y), 0);
      changed ||= size.x !== light.width || size.y !== light.height;
      light.width = size.x;
      light.height = size.y;
    }
    return changed;
  }

  dispose(): void {
    this.light.removeFromParent();
    this.light.dispose();
  }
}
