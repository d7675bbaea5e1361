import { DirectionalLight } from 'three';
import { LazyPart } from '../../core/loading/lazy-part.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { Object3DSystem } from '../../scene/transform/object3d-system.js';
import { View } from '../renderer/view.js';
import { aimSun } from '../shadows/sun-shadow.js';
import { assignLights, type LightAssignment } from './light-budget.js';
import { sizeShadow, type LightProxy } from './light-proxy.js';
import type { Cascades, Clusters, Panels } from './lighting.js';

const lighting = new LazyPart('the code for lighting', () => import('./lighting.js'));
const panelTables = new LazyPart('the tables for panel lights', () => import('./panel-tables.js'));

/** Up to this many lights without shadows are cheaper as three.js lights than in clusters. */
const MAX_PLAIN_LAMPS = 4;

const isLamp = (type?: string): boolean => type === 'point' || type === 'spot' || type === 'panel';

/** Soft filters are drawn by the cascades too, even with one map. */
function needsCascades({ cascades, shadowFilter }: LightProxy['element']): boolean {
  return (cascades ?? 1) > 1 || shadowFilter !== 'pcf';
}

/**
 * Assigns each of a stage's lights to three, the clusters or the cascades. three draws it until the lazy part loads.
 */
export class LightRig {
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #proxies: ReadonlyMap<unknown, LightProxy>;
  #assignment: LightAssignment = { plain: [], clustered: [], shadowed: [] };
  /** These flags are never cleared, since each change recompiles shaders. */
  readonly #needs = { clusters: false, panels: false, plainLights: false };
  #lampsWithoutShadows = 0;
  #clusters: Clusters | null = null;
  #panels: Panels | null = null;
  #cascades: Cascades | null = null;
  #changed = false;
  /** Whether the clusters are out of date. */
  #moved = false;

  constructor(runtime: Runtime, proxies: ReadonlyMap<unknown, LightProxy>) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#proxies = proxies;
  }

  readonly change = (): void => {
    this.#changed = this.#view.stale = true;
  };

  /** Prepares the shaders for a type of light, so that adding one later compiles nothing. */
  expect(type: string | undefined): void {
    if (!isLamp(type)) return;
    this.#needs.clusters = true;
    this.#view.want(lighting, this.change);
    if (type === 'panel') {
      this.#needs.panels = true;
      this.#view.want(panelTables, this.change);
    }
    this.change();
  }

  /** Registers a new or edited light, and requests the lazy parts that it needs. */
  receive({ element }: LightProxy): void {
    const { type, shadows } = element;
    if (type === 'panel') this.expect(type);
    else if (isLamp(type) ? !shadows : type === 'sun' && shadows && needsCascades(element))
      this.#view.want(lighting, this.change);
    this.change();
  }

  /** Reassigns the lights if they have changed. */
  arrange(): void {
    if (!this.#changed) return;
    const view = this.#view;
    const needs = this.#needs;
    const vectors = view.renderer?.three.capabilities.maxFragmentUniforms ?? Infinity;
    const withoutShadows = [...this.#proxies.values()].filter(
      ({ type, element }) => isLamp(type) && !element.shadows,
    ).length;
    // A new light count would recompile every shader anyway. Switching to clusters makes this the last recompile.
    needs.clusters ||=
      withoutShadows > MAX_PLAIN_LAMPS || (view.frames > 0 && withoutShadows !== this.#lampsWithoutShadows);
    this.#lampsWithoutShadows = withoutShadows;
    const cluster = needs.clusters && lighting.value !== null && !needs.plainLights;
    const assignment = assignLights(this.#proxies.values(), vectors, cluster);
    this.#assignment = assignment;
    for (const { light } of this.#proxies.values()) light.removeFromParent().castShadow = false;
    for (const { light } of assignment.plain) view.scene.add(light);
    for (const { light } of assignment.shadowed) light.castShadow = true;
    const part = cluster || assignment.clustered.length ? view.want(lighting, this.change) : null;
    if (part) this.#clusters ??= new part.Clusters(view);
    if (needs.panels && lighting.value && panelTables.value)
      this.#panels ??= new lighting.value.Panels(view, panelTables.value.panelTables());
    this.#arrangeCascades(assignment.shadowed.find(({ type }) => type === 'sun'));
    this.#changed = false;
    this.#moved = true;
  }

  /** Turns clustering off, for a material whose own lighting code sees only three.js lights. */
  usePlainLights(): void {
    if (!this.#needs.plainLights) this.change();
    this.#needs.plainLights = true;
  }

  moved(): void {
    this.#moved = this.#view.stale = true;
  }

  /** Updates the shadows and clusters for the pane that is drawn next. */
  fit(): void {
    this.arrange();
    const root = (this.#clusters ?? this.#cascades) && this.#runtime.existing(Object3DSystem)?.root;
    if (root && !lighting.loaded.adoptMaterialsIn(root)) this.usePlainLights();
    this.arrange();
    const { shadows } = this.#runtime.quality.budget;
    for (const { light } of this.#assignment.plain) {
      if (light.castShadow && 'shadow' in light) sizeShadow(light, shadows);
      if (light instanceof DirectionalLight) aimSun(light, this.#view);
    }
    this.#cascades?.fit(shadows);
    if (!this.#moved) return;
    this.#moved = false;
    const { clustered } = this.#assignment;
    this.#clusters?.update(this.#panels ? clustered : clustered.filter(({ type }) => type !== 'panel'));
    this.#panels?.update(clustered);
  }

  dispose(): void {
    for (const part of [this.#clusters, this.#panels, this.#cascades]) part?.dispose();
  }

  #arrangeCascades(sun: LightProxy | undefined): void {
    for (const { element } of this.#assignment.shadowed) {
      if (element === sun?.element) continue;
      const { elementRecord, shadowFilter, cascades } = element;
      const text = 'only the first sun with shadows has';
      if ((cascades ?? 1) > 1) elementRecord.report({ attribute: 'cascades', text: `${text} cascades; using 1.` });
      if (shadowFilter !== 'pcf')
        elementRecord.report({
          attribute: 'shadow-filter',
          value: shadowFilter,
          text: `${text} a choice of filter; using pcf.`,
        });
    }
    if (sun && lighting.value && needsCascades(sun.element)) {
      (this.#cascades ??= new lighting.value.Cascades(this.#runtime)).serve(sun);
    } else {
      this.#cascades?.dispose();
      this.#cascades = null;
    }
  }
}
