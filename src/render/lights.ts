import { AmbientLight, DirectionalLight, PointLight, SpotLight } from 'three';
import type { Runtime } from '../core/runtime.js';
import type { System } from '../core/system.js';
import { rotate, type Rotation } from '../math/rotation.js';
import { RADIANS_PER_DEGREE } from '../math/trig.js';
import { NOSE, UP, ZERO, subtract, vec3 } from '../math/vector.js';
import { Transforms } from '../scene/transforms.js';
import { looking } from './aimed-element.js';
import { shareBudget } from './light-budget.js';
import { toColor } from './materials.js';
import { Sky, isDark } from './sky.js';
import type { LightType, StageLight } from './stage-light.js';
import { aimSun } from './sun.js';
import { View } from './view.js';

type Lamp = AmbientLight | DirectionalLight | PointLight | SpotLight;

const LAMPS = { sun: DirectionalLight, ambient: AmbientLight, point: PointLight, spot: SpotLight };
const INTENSITY: Record<LightType, number> = { sun: 2.5, ambient: 1.5, point: 40, spot: 120 };
/** From the upper left, so that the default camera sees a lit front and the shadow beside it. */
const DAYLIGHT = { color: '#fff5e2', intensity: 2.2, rotation: looking(vec3(-5.5, 8, 4), ZERO) };
const DOWN = looking(UP, ZERO);
/** The sky's light: with the stage's own sun, with a page's sun, with only lamps, and at most with a page's ambient light. */
const FILL = { daylight: 0.52, sun: 0.38, lamps: 0.06, ambient: 0.12 };
const SHADOW_TEXELS = { sun: 2048, lamp: 512 };
/** In metres, for a lamp: a surface is lifted this far out of its own shadow, and nothing nearer than `near` throws one. */
const LAMP_SHADOW = { normalBias: 0.015, near: 0.1 };
/** The intensities from which the sky is fully bright. */
const DAY_FROM = { sun: 1.5, ambient: 1.5 };
const SPOT_SOFTNESS = 0.35;

/** The stage's lights: the page's own, or daylight. */
export class Lights implements System {
  static readonly id = 'lights';
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #sky: Sky;
  readonly #lamps = new Map<StageLight, Lamp>();
  readonly #daylight = new DirectionalLight(toColor(DAYLIGHT.color), DAYLIGHT.intensity);
  /** Where each lamp last stood and faced, to tell when the picture changes. */
  readonly #aims = new WeakMap<Lamp, string>();
  #changed = false;
  /** From 0, night, to 1. */
  #day = 1;
  #dark: boolean | null = null;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#view.scene.add(this.#daylight);
    this.#sky = new Sky(this.#view.scene);
  }

  set(element: StageLight): void {
    const { type } = element;
    if (!(this.#lamps.get(element) instanceof LAMPS[type])) this.delete(element);
    const lamp = this.#lamps.get(element) ?? new LAMPS[type]();
    this.#lamps.set(element, lamp);
    this.#view.scene.add(lamp);
    toColor(element.color, lamp.color);
    if ('distance' in lamp) lamp.distance = element.range;
    if (lamp instanceof SpotLight) {
      lamp.angle = element.cone * RADIANS_PER_DEGREE;
      lamp.penumbra = SPOT_SOFTNESS;
    }
    this.#changed = this.#view.stale = true;
  }

  delete(element: StageLight): void {
    const lamp = this.#lamps.get(element);
    lamp?.removeFromParent();
    lamp?.dispose();
    this.#lamps.delete(element);
    this.#changed = this.#view.stale = true;
  }

  commit(): void {
    if (this.#changed)
      shareBudget(this.#lamps, this.#view.renderer?.three.capabilities.maxFragmentUniforms ?? Infinity);
    this.#changed = false;
  }

  camera(): void {
    this.commit();
    const daylight = this.#daylight;
    daylight.visible = daylight.castShadow = !this.#lamps.size;
    if (daylight.visible) {
      this.#sizeShadow(daylight);
      aimSun(daylight, DAYLIGHT.rotation, this.#view);
    }
    let sun = 0;
    let ambient: number | null = null;
    for (const [element, lamp] of this.#lamps) {
      // A hidden light is dimmed and not removed, since the count of lights is compiled into every shader.
      lamp.intensity = element.node.visible ? (element.intensity ?? INTENSITY[element.type]) : 0;
      if (lamp instanceof AmbientLight)
        ambient = (ambient ?? 0) + lamp.intensity * Math.min(lamp.color.r, lamp.color.g, lamp.color.b);
      else this.#aim(element, lamp);
      if (lamp instanceof DirectionalLight) sun += lamp.intensity;
      this.#notice(lamp);
    }
    const declared =
      ambient === null
        ? Math.max(FILL.lamps, FILL.sun * Math.min(1, sun / INTENSITY.sun))
        : FILL.ambient * Math.min(1, ambient);
    this.#view.scene.environmentIntensity = daylight.visible ? FILL.daylight : declared;
    // With only lamps it is night.
    this.#day = daylight.visible ? 1 : Math.min(1, sun / DAY_FROM.sun + (ambient ?? 0) / DAY_FROM.ambient);
    this.showBackground();
  }

  /** Brings the sky and the stage's `:state(dark)` up to date. */
  showBackground(): void {
    const { background, member } = this.#runtime.stage;
    this.#sky.show(!background, this.#day);
    const dark = isDark(background, this.#day);
    if (dark !== this.#dark) member.setState('dark', (this.#dark = dark));
  }

  dispose(): void {
    this.#daylight.dispose();
    this.#sky.dispose();
  }

  #aim(element: StageLight, lamp: Exclude<Lamp, AmbientLight>): void {
    const { position, rotation, focus } = element.standpoint(this.#runtime.system(Transforms).alpha);
    const unaimed = !focus && rotation.w === 1 && !element.member.properties.isGiven('rotation');
    const facing = (usual: Rotation): Rotation => (unaimed ? usual : rotation);
    if (lamp.castShadow) this.#sizeShadow(lamp);
    if (lamp instanceof DirectionalLight) {
      aimSun(lamp, facing(DAYLIGHT.rotation), this.#view);
      return;
    }
    lamp.position.copy(position);
    if (lamp instanceof SpotLight) {
      lamp.target.position.copy(subtract(position, rotate(NOSE, facing(DOWN))));
      lamp.target.updateMatrixWorld();
    }
  }

  #notice(lamp: Lamp): void {
    const aim = [lamp.intensity, ...lamp.position, ...('target' in lamp ? lamp.target.position : [])].join();
    if (aim !== this.#aims.get(lamp)) this.#view.stale = true;
    this.#aims.set(lamp, aim);
  }

  #sizeShadow(lamp: Exclude<Lamp, AmbientLight>): void {
    const { shadow } = lamp;
    const isSun = lamp instanceof DirectionalLight;
    const texels = SHADOW_TEXELS[isSun ? 'sun' : 'lamp'] * (lamp instanceof SpotLight ? 2 : 1);
    const size = texels * this.#runtime.quality.budget.shadows;
    // The shader reads the map whatever the intensity, so it is drawn once at least.
    shadow.autoUpdate = lamp.intensity > 0 || !shadow.map || shadow.mapSize.x !== size;
    if (!isSun) {
      shadow.normalBias = LAMP_SHADOW.normalBias;
      shadow.camera.near = LAMP_SHADOW.near;
    }
    if (shadow.mapSize.x === size) return;
    shadow.mapSize.setScalar(size);
    shadow.dispose();
    shadow.map = null;
  }
}
