import type { Lease } from '../../assets/cache/cache.js';
import { placeFittedModel } from '../../assets/geometry/model-fit.js';
import type { Model } from '../../assets/geometry/model.js';
import { acquireShape } from '../../assets/shapes/shapes.js';
import { describeMissing, resolveTemplate } from '../../core/elements/references.js';
import { sameData } from '../../core/snapshots/same-data.js';
import { boundsOf, centreOf, cornersOf, sizeOf } from '../../math/bounds.js';
import { compose, relative, toLocal, type Pose } from '../../math/pose.js';
import { mixBits } from '../../math/random.js';
import { copy, length, ONE, vec3 } from '../../math/vector.js';
import { DEFAULT_BODY_DESC, type BodyDesc } from '../../physics/bodies/body.js';
import { colliderShapeOf } from '../../physics/colliders/collider-shape.js';
import { RenderSystem } from '../../render/render-system.js';
import { templateError } from '../../scene/prefabs/prefab-content.js';
import { isShapeSource } from '../../scene/shapes/shape-source.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { isLand } from '../paths/land.js';
import { ScenePath } from '../paths/scene-path.js';
import { placeCopies } from './copies.js';
import { groundOf, surfaceOf, type Surface } from './ground.js';
import { Instances } from './instances.js';
import { layOut } from './layout.js';
import { mapPaintingOf } from './map-painting.js';
import { avoidedBy, clearanceTest, obstacleOf, type Obstacle } from './obstacles.js';
import type { PrefabScatter } from './prefab-scatter.js';
import { isPlain, Prototype } from './prototype.js';
import { pathOf, rowAlong } from './row.js';
import type { Sights } from './sights.js';
import type { Watcher } from './watcher.js';

/** The most colliders in one scatter. Every snapshot copies them. */
const MAX_COLLIDERS = 5000;
const NO_PAINT = { color: null, opacity: 1, texture: null, metalness: null, roughness: null, emissive: null };

const sameItems = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((value, i) => value === b[i]);

function numbersOf(element: SceneElement | null): number[] {
  if (!element) return [];
  const { position: p, rotation: q, scale: s } = element.sceneNode.world;
  return [p.x, p.y, p.z, q.x, q.y, q.z, q.w, s.x, s.y, s.z];
}

/** What a scatter's references name. */
interface Found {
  readonly template: HTMLTemplateElement | null;
  readonly surface: Surface | null | undefined;
  readonly path: ScenePath | null | undefined;
  readonly avoided: readonly SceneElement[];
  readonly scatters: readonly Scatter[];
  /** The elements whose changes move the copies also during play. */
  readonly watched: readonly SceneElement[];
}

/** The layout of one `<prefab-scatter>`, and what is made from it. */
export class Scatter {
  readonly element: PrefabScatter;
  poses: readonly Pose[] = [];
  /** True if the element has been edited since its references were looked up. */
  edited = true;
  #found: Found = { template: null, surface: undefined, path: undefined, avoided: [], scatters: [], watched: [] };
  #foundAt = '';
  /** In the watcher's passes. */
  #checkedAt = -1;
  #laidOutAt = -1;
  /** What the layout and the instances were made from. */
  #recipe: unknown = null;
  #drawnFrom: readonly unknown[] = [];
  #prototype: Prototype | null = null;
  #instances: Instances | null = null;
  #box: Lease<Model> | null = null;
  #shown: boolean | null = null;

  constructor(element: PrefabScatter) {
    this.element = element;
  }

  get isSolid(): boolean {
    return Boolean(this.#prototype?.isSolid) && !this.element.elementRecord.inCosmeticBranch;
  }

  /** True while a model that gives its colliders is loading. */
  get pending(): boolean {
    return this.#prototype?.pending ?? false;
  }

  /** Its copies, as things for another scatter to keep off. A solid one is a disc around its colliders. */
  get obstacles(): Obstacle[] {
    const reaches = (this.#prototype?.solidParts ?? []).flatMap(({ fittedModel, pose }) =>
      cornersOf(fittedModel.model.bounds, placeFittedModel(fittedModel, pose)).map(({ x, z }) => length(vec3(x, 0, z))),
    );
    const reach = Math.max(0, ...reaches);
    return this.poses.map(({ position, scale }) => ({
      points: [position, position],
      radius: reach * scale.x,
      below: null,
    }));
  }

  /**
   * Lays it out again if anything that decides the layout has changed. Returns true while it waits for a file.
   * @param earlier - The scatters before it in the page, which are the ones that it can avoid.
   */
  check(watcher: Watcher, earlier: (element: Element) => Scatter | undefined): boolean {
    const { runtime } = this.element;
    // Once the game is under way, what comes and goes in the stage no longer moves the copies.
    const atStart = runtime.tick === 0;
    const stamp = atStart ? `${runtime.started} ${runtime.commitQueue.version}` : this.#foundAt;
    const lookUp = this.edited || stamp !== this.#foundAt;
    if (lookUp) this.#lookUp(earlier);
    this.#foundAt = stamp;
    const { avoided, watched, scatters } = this.#found;
    const changed = (each: SceneElement): boolean => watcher.changedSince(each, this.#checkedAt);
    const isStale =
      lookUp ||
      watched.some(changed) ||
      (atStart && avoided.some(changed)) ||
      scatters.some((other) => other.#laidOutAt > this.#checkedAt);
    if (isStale) {
      if (scatters.some(({ pending }) => pending) || avoided.some((each) => isShapeSource(each) && each.modelPending))
        return (this.edited = true);
      if (this.#layOut()) this.#laidOutAt = watcher.pass;
    }
    this.#checkedAt = watcher.pass;
    return false;
  }

  desc(): BodyDesc | null {
    const prototype = this.isSolid ? this.#prototype : null;
    if (prototype?.pending) return null;
    const { friction, bounce } = prototype ?? DEFAULT_BODY_DESC;
    const parts = prototype?.solidParts ?? [];
    const { elementRecord, sceneNode } = this.element;
    const tooMany = parts.length * this.poses.length > MAX_COLLIDERS;
    if (tooMany)
      elementRecord.report({
        attribute: 'count',
        text: `that would be more than ${MAX_COLLIDERS} colliders, so none is solid. Scatter those that are out of reach from a template with no body.`,
      });
    const frame = { ...sceneNode.world, scale: copy(ONE) };
    const shapes = (tooMany ? [] : parts).flatMap(({ fittedModel, pose }) =>
      this.poses.map((each) =>
        colliderShapeOf(fittedModel, compose(relative(frame, each), pose), prototype?.colliderKind ?? 'auto', true),
      ),
    );
    return { ...DEFAULT_BODY_DESC, friction, bounce, layers: ['default'], shapes };
  }

  /** Makes the instances again if the layout or the prototype's look has changed. */
  sync(): void {
    const element = this.element;
    const from = [this.poses, element.itemShade, ...(this.#prototype?.appearances ?? [])];
    if (sameItems(from, this.#drawnFrom)) return;
    this.#drawnFrom = from;
    const [old, parts] = [this.#instances, this.#prototype?.drawnParts ?? []];
    const renderSystem = element.runtime.system(RenderSystem);
    this.#instances =
      parts.length && this.poses.length ? new Instances(renderSystem, parts, this.poses, element.itemShade) : null;
    old?.dispose();
    this.#shown = null;
    this.#announce();
  }

  /** Returns true if what is drawn may have changed. */
  cull(sights: Sights, moved: boolean): boolean {
    const { visible } = this.element.sceneNode;
    if (!moved && visible === this.#shown) return false;
    this.#shown = visible;
    this.#instances?.cull(visible ? sights : null);
    return true;
  }

  /** Takes away what is drawn, while the element is out of the game. */
  hide(): void {
    this.#instances?.dispose();
    this.#instances = null;
    this.#drawnFrom = [];
    this.#announce();
  }

  dispose(): void {
    this.hide();
    this.#prototype?.dispose();
    this.#box?.release();
  }

  #lookUp(earlier: (element: Element) => Scatter | undefined): void {
    const element = this.element;
    const { template: reference, avoid, elementRecord, runtime } = element;
    const named = reference ? resolveTemplate(element, reference) : null;
    const template = named instanceof HTMLTemplateElement ? named : null;
    const avoided = avoidedBy(element);
    if (runtime.started && !template) {
      const text = reference ? templateError(element, reference, named) : 'it needs the id of a <template>.';
      elementRecord.report({ attribute: 'template', value: reference ?? undefined, text });
    }
    if (runtime.started && avoid && !avoided.length)
      elementRecord.report({ attribute: 'avoid', value: avoid, text: describeMissing(element, avoid) });
    if (template !== this.#found.template) {
      this.#prototype?.dispose();
      this.#prototype = template && isPlain(template) ? new Prototype(element, template) : null;
      this.#recipe = null;
    }
    const [surface, path] = [surfaceOf(element), pathOf(element)];
    const watched = [element, surface, path, ...avoided.filter((each) => each instanceof ScenePath)].filter(
      (each) => !!each,
    );
    const scatters = avoided.flatMap((each) => earlier(each) ?? []);
    const others = avoided.filter(({ localName }) => localName !== element.localName);
    this.#found = { template, surface, path, avoided: others, scatters, watched };
    this.edited = false;
  }

  /** Returns false if nothing that matters has changed after all. */
  #layOut(): boolean {
    const element = this.element;
    const { template, surface, path, avoided, scatters } = this.#found;
    const { slope, height, spacing, patches, itemScale, itemTurn, lean, clearance, size, elementRecord } = element;
    const field = surface && isLand(surface) ? surface : null;
    const obstacles = [
      ...avoided.flatMap((each) => obstacleOf(each) ?? []),
      ...scatters.flatMap((other) => other.obstacles),
    ];
    const ready = template && surface !== undefined && path !== undefined && (!field || field.land);
    const row = path ? rowAlong(path, element) : null;
    const wanted = row?.length ?? element.count;
    const count = ready && !this.#isTooLarge(template, wanted) ? wanted : 0;
    const seed = [...(template?.id ?? '')].reduce(
      (bits, letter) => mixBits(bits + (letter.codePointAt(0) ?? 0)),
      element.seed,
    );
    const rules = { row, count, seed, slope, height, spacing, patches, itemScale, itemTurn, lean };
    const recipe = [
      rules,
      obstacles,
      clearance,
      size,
      surface?.size,
      field?.landVersion,
      numbersOf(element),
      numbersOf(surface ?? null),
    ];
    if (sameData(recipe, this.#recipe)) return false;
    this.#recipe = recipe;
    this.poses = layOut(groundOf(element, surface ?? null), { ...rules, isClear: clearanceTest(obstacles, clearance) });
    if (!row && this.poses.length < count)
      elementRecord.report({
        attribute: 'count',
        value: count,
        text: `its rules leave room for only ${this.poses.length}.`,
      });
    placeCopies(element, this.#prototype ? [] : this.poses);
    element.runtime.commitQueue.apply();
    element.bodyLink.changed();
    return true;
  }

  #isTooLarge(template: HTMLTemplateElement, count: number): boolean {
    const { runtime, elementRecord } = this.element;
    const { elementLimit } = runtime.stage;
    if (this.#prototype || count * (template.content.querySelectorAll('*').length + 1) <= elementLimit) return false;
    const text = `that would be more than ${elementLimit} elements, the stage's element-limit; leaving them out. Only shapes, models and a fixed body need no elements.`;
    elementRecord.report({ attribute: 'count', value: count, text });
    return true;
  }

  /** Gives the instances' bounds to the shadows, the default camera and the minimap. */
  #announce(): void {
    const [element, instances, { poses }] = [this.element, this.#instances, this];
    const renderSystem = element.runtime.system(RenderSystem);
    if (!instances) return renderSystem.set(element, null);
    const corners = cornersOf(instances.box).map((corner) => toLocal(element.sceneNode.world, corner));
    const bounds = boundsOf(corners.flatMap(({ x, y, z }) => [x, y, z]));
    this.#box ??= acquireShape('box', ONE, null);
    renderSystem.set(element, {
      fittedModel: { model: this.#box.value, shape: 'box', stretch: sizeOf(bounds), shift: centreOf(bounds) },
      materialParams: NO_PAINT,
      drawDistance: 0,
      floor: null,
      drawnElsewhere: true,
      paintOnMap: mapPaintingOf(instances, poses),
      aloft: !this.#found.surface,
    });
  }
}
