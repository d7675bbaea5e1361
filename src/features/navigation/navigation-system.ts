import { causeOf } from '../../core/diagnostics/problems.js';
import { DocumentOrderSet, ancestorOf } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { ORIGIN, toWorld } from '../../math/pose.js';
import type { Vector } from '../../math/vector.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import { internals } from '../../physics/rapier/engine.js';
import { SceneElement } from '../../scene/scene-element.js';
import { BrainSystem } from '../actors/brain-system.js';
import type { Actor } from '../actors/steer-rule.js';
import type { Navigator, Traveller } from '../actors/way.js';
import type { BodyElement } from '../bodies/body-element.js';
import { Baker } from './baking/baker.js';
import { MAX_TILES, NO_LEVEL, Tiler, type Level } from './baking/level.js';
import { Survey, type Move } from './baking/survey.js';
import { TILE_CELLS, type TileMesh } from './baking/tile-mesh.js';
import { Crowd, type Leap } from './crowd/crowd.js';
import { footingOf } from './crowd/walker.js';
import { LiveMesh, sameSpans, type Span } from './live-mesh.js';
import { MeshLines } from './mesh-lines.js';
import type { NavElement } from './nav-element.js';
import { NavLink } from './nav-link.js';
import { NavMesh } from './nav-mesh.js';
import { NAVIGATION } from './part.js';
import type { Routes } from './search/routes.js';

/** Seconds of game time for which actors keep to a changed tile's old mesh, while a worker bakes the new one. */
const DELAY = 0.25;
/** A change to more tiles than this is a new level, which the game waits for. */
const MAX_DELAYED_TILES = 32;
/** The most cells across an actor's radius. More would only make the bake slow. */
const MAX_CELLS_PER_RADIUS = 8;

/** A tile that has changed, and that actors still use until the step after `due`. */
interface StaleTile {
  readonly due: number;
  readonly tile: { readonly mesh: TileMesh };
}

interface State {
  readonly stale: ReadonlyMap<string, StaleTile>;
  readonly moved: ReadonlyMap<BodyElement, Move>;
  readonly leaps: ReadonlyMap<BodyElement, Leap>;
  /** Only in a snapshot. After a save is loaded, the level is surveyed again. */
  readonly bake?: Bake | null;
  readonly level?: Level;
}

/** What lasts as long as the `<nav-mesh>` keeps its settings. */
interface Bake {
  readonly key: string;
  readonly tiler: Tiler;
  /** The mesh that actors use, and the mesh of the level as it is now. */
  readonly walked: LiveMesh;
  readonly latest: LiveMesh;
}

const NO_TILE = { mesh: [] };

/** Keeps the mesh up to date with the level, at steps that do not depend on how long a bake takes. */
export default class NavigationSystem implements System, Navigator {
  static readonly id = NAVIGATION.id;
  static readonly after = NAVIGATION.after;
  /** The tools that want the mesh drawn, whether or not the stage has `debug`. */
  readonly watchers = new Set<object>();
  readonly #runtime: Runtime;
  readonly #entries = new Map<NavElement, { readonly element: NavElement }>();
  readonly #elements: DocumentOrderSet<{ readonly element: NavElement }>;
  readonly #survey: Survey;
  readonly #baker: Baker;
  readonly #crowd: Crowd;
  #bake: Bake | null = null;
  #level = NO_LEVEL;
  #stale: State['stale'] = new Map();
  /** False until the level has first been surveyed, after a start or a load. */
  #surveyed = false;
  /** Each is undefined when it must be looked up again. */
  #walked: Routes | null | undefined;
  #latest: Routes | null | undefined;
  #spans: readonly Span[] = [];
  #lines: MeshLines | null = null;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#elements = new DocumentOrderSet(runtime.stage);
    this.#survey = new Survey(runtime);
    this.#baker = new Baker(runtime);
    this.#crowd = new Crowd(runtime);
    runtime.system(BrainSystem).navigator = this;
  }

  notice(element: NavElement, active: boolean): void {
    const entry = this.#entries.get(element) ?? { element };
    if (active) this.#entries.set(element, entry);
    else this.#entries.delete(element);
    this.#elements[active ? 'add' : 'delete'](entry);
    this.#survey.invalidate();
    this.#runtime.wake();
  }

  /** The stage starts once its first level is baked. */
  isLoading(): boolean {
    const runtime = this.#runtime;
    if (runtime.started || !runtime.parsed || runtime.system(PhysicsSystem).isLoading()) return false;
    this.commit();
    return this.#baker.busy;
  }

  /** A running game waits for a worker that is late. Any other caller relies on its steps, so the page bakes. */
  stalled(): boolean {
    const { stage, stepsDue, driver, resimulating } = this.#runtime;
    if (!this.#baker.busy || stage.manual || resimulating || !(stepsDue || driver)) return false;
    return [...this.#level.tiles].some(([key, { baked }]) => !baked && !this.#stale.has(key));
  }

  commit(): void {
    const mesh = this.#findMesh();
    const bake = mesh && this.#bakeFor(mesh);
    if (bake !== this.#bake) {
      if (this.#surveyed) this.#stale = new Map();
      this.#bake = bake;
      this.#level = NO_LEVEL;
      this.#changed();
    }
    if (!mesh || !bake) return;
    const solids = this.#survey.solidsOf(this.#level, mesh, bake.tiler, this.#surveyed);
    if (solids !== this.#level.solids) this.#change(bake.tiler.levelOf(solids, this.#level), bake.tiler);
    this.#surveyed = true;
    const waiting = [...this.#stale].filter(([, { due }]) => due > this.#runtime.tick);
    if (waiting.length < this.#stale.size) [this.#stale, this.#walked] = [new Map(waiting), undefined];
    this.#placeLinks();
    if (this.#level.tooLarge) this.#reportSize(mesh, bake);
  }

  travellerOf(actor: Actor): Traveller | null {
    const routes = this.#walkedRoutes;
    return routes && this.#crowd.join(actor, routes);
  }

  move(dt: number): void {
    this.#crowd.move(dt);
    this.#walked?.age();
    if (this.#latest !== this.#walked) this.#latest?.age();
  }

  /** It sees the level as it is now, so the page bakes what the worker has not finished. */
  findPath(from: Vector | SceneElement, to: Vector | SceneElement): Vector[] | null {
    const [[start], [goal, slack]] = [from, to].map((end) =>
      end instanceof SceneElement ? footingOf(end.sceneNode.world.position, end) : footingOf(end, null),
    );
    if (this.#stale.size && this.#latest === undefined) this.#latest = this.#routesOf('latest', new Map());
    return (this.#stale.size ? this.#latest : this.#walkedRoutes)?.pathBetween(start, goal, slack) ?? null;
  }

  cosmetics(): void {
    // Once the worker has finished, a level with nothing walkable is reported even if no actor asks for a way.
    const routes = this.#baker.busy || !this.#level.solids.size ? this.#walked : this.#walkedRoutes;
    const shown = this.#runtime.stage.debug || this.watchers.size > 0;
    if (shown) (this.#lines ??= new MeshLines(this.#runtime)).show(routes ?? null, this.#crowd.walkers);
    else this.dispose();
  }

  save(): State {
    const { leaps } = this.#crowd;
    const surveyed = this.#surveyed && { bake: this.#bake, level: this.#level };
    return { stale: this.#stale, moved: this.#survey.moved, leaps, ...surveyed };
  }

  load(state: State | undefined): void {
    this.#stale = state?.stale ?? new Map();
    this.#survey.moved = state?.moved ?? new Map();
    this.#crowd.leaps = new Map(state?.leaps);
    this.#crowd.walkers = [];
    this.#surveyed = state?.level !== undefined;
    if (state?.level) [this.#bake, this.#level] = [state.bake ?? null, state.level];
    this.#survey.invalidate();
    this.#changed();
  }

  digest(): unknown {
    const moved = new Map([...this.#survey.moved].map(([element, { tick, gliding }]) => [element, [tick, gliding]]));
    return [new Map([...this.#stale].map(([key, { due }]) => [key, due])), moved, this.#crowd.leaps];
  }

  dispose(): void {
    this.#lines?.dispose();
    this.#lines = null;
  }

  get #walkedRoutes(): Routes | null {
    if (this.#walked === undefined) this.#walked = this.#routesOf('walked', this.#stale);
    return this.#walked;
  }

  #findMesh(): NavMesh | null {
    const meshes = this.#elements.all.flatMap(({ element }) => (element instanceof NavMesh ? element : []));
    meshes.at(1)?.elementRecord.report({ text: 'a stage has one <nav-mesh>; using the first.' });
    if (!meshes.length && this.#runtime.started && !this.#runtime.stage.querySelector('nav-mesh'))
      this.#elements.all.at(0)?.element.elementRecord.report({ text: 'needs a <nav-mesh> in the stage.' });
    return meshes.at(0) ?? null;
  }

  #bakeFor({ radius, height, maxSlope, stepHeight, cellSize, area }: NavMesh): Bake {
    const cell = Math.max(cellSize ?? radius / 2, radius / MAX_CELLS_PER_RADIUS);
    const settings = { radius, height, maxSlope, stepHeight, cellSize: cell };
    const key = JSON.stringify([settings, area]);
    if (this.#bake?.key === key) return this.#bake;
    const physics = this.#runtime.system(PhysicsSystem);
    const tiler = new Tiler(settings, area, (model, kind) =>
      physics.rapier ? internals.loaded.modelHulls(physics.rapier, model, kind) : [],
    );
    return { key, tiler, walked: new LiveMesh(settings), latest: new LiveMesh(settings) };
  }

  /** Takes in a new level. Actors get a small change after `DELAY`, and a whole new level at once. */
  #change(level: Level, tiler: Tiler): void {
    const { tick, stage } = this.#runtime;
    const before = this.#level;
    const keys = [...new Set([...before.tiles.keys(), ...level.tiles.keys()])];
    const changed = keys.filter((key) => !tiler.same(before.tiles.get(key), level.tiles.get(key)));
    const gone = [...before.solids.keys()].filter((body) => !body.wanted).length;
    const isSmall = tick > 0 && before.tiles.size > 0 && changed.length <= MAX_DELAYED_TILES;
    if (this.#surveyed) {
      const due = tick + Math.ceil(DELAY * stage.rate);
      const added = changed.map((key) => [key, { due, tile: before.tiles.get(key) ?? NO_TILE }] as const);
      // A tile that is already waiting keeps its old mesh and its step, so that constant change cannot hold it back.
      this.#stale = new Map(isSmall && 2 * gone <= before.solids.size ? [...added, ...this.#stale] : []);
    }
    this.#level = level;
    this.#changed();
  }

  #changed(): void {
    this.#walked = this.#latest = undefined;
    this.#baker.bake(this.#level.tiles.values());
  }

  /** Links move with what they are inside, and take effect at once. */
  #placeLinks(): void {
    const spans = this.#elements.all.flatMap(({ element }): Span[] => {
      if (!(element instanceof NavLink)) return [];
      const frame = ancestorOf(element, SceneElement)?.sceneNode.world ?? ORIGIN;
      const [from, to] = [element.from, element.to].map((end) => end && toWorld(frame, end));
      if (from && to) return [{ from, to }, ...(element.twoWay ? [{ from: to, to: from }] : [])];
      if (!element.hasAttribute('from') || !element.hasAttribute('to'))
        element.elementRecord.report({ text: 'needs two points, like from="0 3 0" to="2 0 0".' });
      return [];
    });
    if (!sameSpans(spans, this.#spans)) this.#walked = this.#latest = undefined;
    this.#spans = spans;
  }

  #routesOf(which: 'walked' | 'latest', stale: State['stale']): Routes | null {
    const [bake, mesh] = [this.#bake, this.#findMesh()];
    if (!bake || !mesh || this.#level.tooLarge) return null;
    const tiles = new Map<string, StaleTile['tile']>(this.#level.tiles);
    for (const [key, { tile }] of stale) tiles.set(key, tile);
    const meshes = new Map<string, TileMesh>();
    for (const [key, tile] of tiles) {
      try {
        meshes.set(key, tile.mesh);
      } catch (error) {
        mesh.elementRecord.report({
          text: `a part of the level could not be baked: ${causeOf(error)}; leaving it out.`,
        });
      }
    }
    const routes = bake[which].routesOver(meshes, this.#spans);
    if (!routes.graph.isEmpty) return routes;
    const needs = `ground that is ${2 * mesh.radius} m wide, no steeper than ${mesh.maxSlope}°, with ${mesh.height} m of headroom`;
    mesh.elementRecord.report({
      text: `nothing is walkable: no plane or fixed body has ${needs}; rules steer straight.`,
    });
    return null;
  }

  #reportSize(mesh: NavMesh, { tiler }: Bake): void {
    const side = Math.round(Math.sqrt(MAX_TILES) * TILE_CELLS * tiler.settings.cellSize);
    const cure = 'Raise cell-size, or bake a part with area="-50 -50; 50 50"';
    mesh.elementRecord.report({
      text: `the level covers more than ${side} × ${side} m; rules steer straight. ${cure}.`,
    });
  }
}
