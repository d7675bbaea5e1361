import { DirectionalLight } from 'three';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { fromEuler, rotate, type Rotation } from '../../math/rotation.js';
import { ZERO, vec3 } from '../../math/vector.js';
import { TransformSystem } from '../../scene/transform/transform-system.js';
import { lookRotation } from '../cameras/aimed-element.js';
import { toColor } from '../materials/materials.js';
import { View } from '../renderer/view.js';
import { aimSun } from '../shadows/sun-shadow.js';
import { SkySystem } from '../sky/sky-system.js';
import { INTENSITY, LightProxy, sizeShadow } from './light-proxy.js';
import { LightRig } from './light-rig.js';
import type { StageLight } from './stage-light.js';

/** From the upper left, so that the default camera sees a lit front and the shadow beside it. */
const DAYLIGHT = { color: '#fff5e2', intensity: 2.2, rotation: lookRotation(vec3(-5.5, 8, 4), ZERO) };
/**
 * The environment's intensity with the default sun, with a page's sun, with only lamps, and at most with an ambient
 * light.
 */
const FILL = { daylight: 0.52, sun: 0.38, lamps: 0.06, ambient: 0.12 };
/** The intensities from which the sky is fully bright. */
const DAY_FROM = { sun: 1.5, ambient: 1.5 };

/** Manages the stage's lights: those that the page declares, or else the default sun. */
export class LightSystem implements System {
  static readonly id = 'lights';
  static readonly after = 'cameras';
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #skies: SkySystem;
  readonly #proxies = new Map<StageLight, LightProxy>();
  readonly #rig: LightRig;
  readonly #daylight = new DirectionalLight();
  /** The amount of daylight, from 0 (night) to 1. */
  #day = 1;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#view.scene.add(this.#daylight);
    this.#skies = runtime.system(SkySystem);
    this.#rig = new LightRig(runtime, this.#proxies);
  }

  /** Prepares for a type of light that may be added during play. */
  expect(type: string | undefined): void {
    this.#rig.expect(type);
  }

  /** Turns clustering off for good. */
  usePlainLights(): void {
    this.#rig.usePlainLights();
  }

  set(element: StageLight): void {
    if (this.#proxies.get(element)?.type !== element.type) this.delete(element);
    const proxy = this.#proxies.get(element) ?? new LightProxy(element);
    this.#proxies.set(element, proxy);
    proxy.applyAttributes();
    this.#rig.receive(proxy);
  }

  delete(element: StageLight): void {
    this.#proxies.get(element)?.dispose();
    this.#proxies.delete(element);
    this.#rig.change();
  }

  commit(): void {
    this.#rig.arrange();
  }

  camera(): void {
    const { alpha } = this.#runtime.system(TransformSystem);
    const daylight = this.#aimDaylight();
    let sun = 0;
    let ambient: number | null = null;
    for (const proxy of this.#proxies.values()) {
      if (proxy.follow(alpha, daylight)) this.#rig.moved();
      const { intensity, color } = proxy.light;
      if (proxy.type === 'ambient') ambient = (ambient ?? 0) + intensity * Math.min(color.r, color.g, color.b);
      if (proxy.type === 'sun') sun += intensity;
    }
    this.#rig.fit();
    const declared =
      ambient === null
        ? Math.max(FILL.lamps, FILL.sun * Math.min(1, sun / INTENSITY.sun))
        : FILL.ambient * Math.min(1, ambient);
    const sky = this.#skies.current;
    const { size } = this.#proxies;
    this.#view.scene.environmentIntensity = sky?.panorama ? sky.intensity : size ? declared : FILL.daylight;
    // With only lamps it is night.
    this.#day = size ? Math.min(1, sun / DAY_FROM.sun + (ambient ?? 0) / DAY_FROM.ambient) : 1;
    this.showBackground();
  }

  /** Brings the sky and the stage's `:state(dark)` up to date. */
  showBackground(): void {
    this.#skies.show(this.#day);
  }

  dispose(): void {
    this.#daylight.dispose();
    this.#rig.dispose();
  }

  /** Updates the default sun, which matches the panorama's sun if there is one, and returns its rotation. */
  #aimDaylight(): Rotation {
    const light = this.#daylight;
    const sky = this.#skies.current;
    const sun = sky?.panorama?.sun;
    let { rotation } = DAYLIGHT;
    if (sky && sun) {
      rotation = lookRotation(rotate(sun.direction, fromEuler(vec3(0, sky.angle, 0))), ZERO);
      light.color.copy(sun.light);
      light.intensity = sky.intensity;
    } else {
      toColor(DAYLIGHT.color, light.color);
      light.intensity = DAYLIGHT.intensity;
    }
    // A panorama with no sun in it lights the scene alone.
    light.visible = light.castShadow = !this.#proxies.size && sun !== null;
    if (light.visible) {
      light.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
      sizeShadow(light, this.#runtime.quality.budget.shadows);
      aimSun(light, this.#view);
    }
    return rotation;
  }
}
