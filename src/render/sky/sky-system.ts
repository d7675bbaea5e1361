import { Color, Fog } from 'three';
import { FileKind } from '../../assets/cache/file-slot.js';
import { rgba } from '../../core/attributes/color.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { RADIANS_PER_DEGREE } from '../../math/trig.js';
import { toColor } from '../materials/materials.js';
import { View } from '../renderer/view.js';
import type { Backdrop } from './backdrop.js';
import type { Panorama } from './panorama.js';
import { Sky } from './sky.js';
import type { StageSky } from './stage-sky.js';

const panoramaReading = new LazyPart('the code for <stage-sky src>', () => import('./panorama.js'));

export const panoramaFiles = new FileKind<Panorama>(
  (url) => panoramaReading.load().then(({ loadPanorama }) => loadPanorama(url)),
  ({ texture }) => texture.dispose(),
);

/** Under this lightness, white text reads better than black. */
const DARK_BELOW = 0.45;

function isDark(css: string): boolean {
  const [red, green, blue, alpha] = rgba(css);
  return alpha > 0.5 && 0.3 * red + 0.6 * green + 0.1 * blue < DARK_BELOW;
}

/** Draws a stage's sky and fog, from the newest `<stage-sky>`, the `background`, or the default sky. */
export class SkySystem implements System {
  static readonly id = 'skies';
  /** The `<stage-sky>` in effect. */
  current: StageSky | undefined;
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #sky: Sky;
  readonly #elements = new Set<StageSky>();
  readonly #fog = new Fog(new Color());
  #backdrop: Backdrop | null = null;
  #dark: boolean | null = null;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#sky = new Sky(this.#view.scene);
  }

  /** The colours of the gradient, as last shown. */
  get colors(): Sky['colors'] {
    return this.#sky.colors;
  }

  set(element: StageSky): void {
    this.#elements.add(element);
    this.#choose();
  }

  delete(element: StageSky): void {
    this.#elements.delete(element);
    this.#choose();
  }

  /** Brings the sky, the fog and the stage's `:state(dark)` up to date. `day` is from 0, night, to 1. */
  show(day: number): void {
    const { current } = this;
    const { scene, exposure } = this.#view;
    const { background, elementRecord } = this.#runtime.stage;
    const { color = null, horizon = null, fog = null } = current ?? {};
    const picture = current?.lightOnly ? null : this.#backdrop;
    const plain = picture || color !== null ? null : background;

    const { colors, gradient } = this.#sky;
    this.#sky.setDay(day);
    if (color !== null) colors.horizon.copy(toColor(color, colors.above));
    else if (picture && current) picture.horizonColor(current.intensity, colors.horizon);
    if (horizon !== null) toColor(horizon, colors.horizon);
    // The ground's far rim is seen against the sky below the horizon.
    if (fog || color !== null || horizon !== null) colors.below.copy(colors.horizon);
    for (const band of Object.values(colors)) band.multiplyScalar(exposure);
    this.#sky.show(picture?.material ?? (plain ? null : gradient));

    scene.fog = fog && Object.assign(this.#fog, { near: fog.min, far: fog.max });
    if (plain && horizon === null && rgba(plain)[3]) toColor(plain, this.#fog.color);
    else this.#fog.color.copy(colors.horizon);
    if (picture && current) picture.update(current, exposure, scene.fog?.color ?? null);

    const behind = color ?? plain;
    const lightness = picture && current ? picture.lightness(current.intensity * exposure) : null;
    const dark = lightness === null && behind ? isDark(behind) : (lightness ?? day) < DARK_BELOW;
    if (dark !== this.#dark) elementRecord.setState('dark', (this.#dark = dark));
  }

  dispose(): void {
    this.#sky.dispose();
    this.#backdrop?.dispose();
  }

  #choose(): void {
    const view = this.#view;
    const current = (this.current = [...this.#elements].at(-1));
    const panorama = current?.panorama ?? null;
    if (this.#backdrop?.panorama !== panorama) {
      this.#backdrop?.dispose();
      this.#backdrop = panorama?.createBackdrop() ?? null;
    }
    view.environment = panorama?.texture ?? null;
    view.scene.environmentRotation.y = (current?.angle ?? 0) * RADIANS_PER_DEGREE;
    view.stale = true;
  }
}
