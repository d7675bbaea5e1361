import { causeOf } from '../../../core/diagnostics/problems.js';
import { cornersOf, sizeOf, type Bounds } from '../../../math/bounds.js';
import { AXES, add, dot, scaled, subtract, vec3, type Vector } from '../../../math/vector.js';
import type { SceneElement } from '../../../scene/scene-element.js';
import { descendantsOf } from '../../editing/authored.js';
import { relocate } from '../../editing/files.js';
import { countOf, nameOf, namesOf } from '../../editing/format.js';
import { positionAfter } from '../../editing/history.js';
import { makeIdsUnique } from '../../editing/ids.js';
import { markupOf } from '../../editing/markup.js';
import type { DomPosition } from '../../editing/saver.js';
import { FILE_TYPES } from '../../editing/suggestions.js';
import type { InspectorStore } from '../store.js';
import { roundToStep } from '../viewport/gizmo-drag.js';
import { worldBounds } from './bounds.js';
import { fileItem, hasPose, needsParent, parseElements, type PaletteItem } from './palette-items.js';
import { routesOf, textWithPointsAt } from './point-lists.js';
import { moverOf, writeAttributes } from './poses.js';
import { dropToFloor, surfaceAt, type ClientPoint, type Surface } from './surfaces.js';

/** In metres. */
const USUAL_SIZE = { min: 0.1, max: 30 };

/** The direction in which a piece is moved clear of a surface. On a slope it rises straight up. */
const liftDirection = (normal: Vector): Vector => (normal.y > 0.5 ? vec3(0, 1, 0) : normal);

/** Brings new elements into the level: from the palette, from the clipboard and from dropped files. */
export class Placing {
  readonly #store: InspectorStore;

  constructor(store: InspectorStore) {
    this.#store = store;
  }

  /** Whether an item is put on a surface. Others go into the selection or the stage. */
  needsSurface(item: PaletteItem): boolean {
    const element = item.create();
    return hasPose(element) && !needsParent(element) && !this.#store.options.inside;
  }

  /** About where an item would be if it were added at a point of the window. One with no `size` counts as a 1 m cube. */
  boundsAt(item: PaletteItem, at: ClientPoint): Bounds {
    const { backend, projector } = this.#store;
    const [element, surface] = [item.create(), surfaceAt(backend, projector, at)];
    const [x = 1, y = x, z = x] = element.getAttribute('size')?.split(' ').map(Number) ?? [];
    const half = vec3(x / 2, y / 2, z / 2);
    const out = liftDirection(surface.normal);
    const depth = AXES.reduce((sum, axis) => sum + Math.abs(out[axis]) * half[axis], 0);
    const centre = add(this.#snapped(surface), scaled(out, depth));
    return { min: subtract(centre, half), max: add(centre, half) };
  }

  /** Adds an item on the surface under a point of the window or, without one, in the middle of the view. */
  add(item: PaletteItem, at?: ClientPoint): void {
    const store = this.#store;
    const { level, backend } = store;
    if (!store.startBuilding()) return;
    const element = item.create();
    const surface = surfaceAt(backend, store.projector, at ?? this.#middle);
    const parent = this.#parentFor(element, at && surface);
    if (!parent) return store.setStatus(`Select the element that ${item.title} goes into first.`);
    const stands = hasPose(element) && !needsParent(element) && (at !== undefined || !store.options.inside);
    const [label, gesture] = [`Add ${item.title}`, {}];
    let added = element;
    const perform = (): void => {
      [added] = this.#insert([element], level.endOf(parent));
      if (stands && this.#isPlaced(added)) this.#stand(added, surface);
      for (const [selector, markup] of Object.entries(item.needs ?? {}))
        if (!backend.stage.querySelector(selector)) this.#insert(parseElements(markup), level.endOf(backend.stage));
    };
    level.edit(label, perform, gesture);
    store.select(added);
    store.setStatus(parent === backend.stage ? `Added ${item.title}.` : `Added ${item.title} to ${nameOf(parent)}.`);
    // A model has no size until it has loaded.
    void backend.stage.settled.then(() => {
      if (!stands || !level.editing || !level.history.continues(gesture) || !this.#isPlaced(added)) return;
      const loaded = added;
      level.edit(label, () => this.#lift(loaded, surface), gesture);
      if (item.group === 'Models') this.#remarkOnSize(loaded, item.title);
    });
  }

  /** Copies models and images into the page's folder, and places them. */
  async addFiles(files: readonly File[], at: ClientPoint): Promise<void> {
    const store = this.#store;
    for (const file of files) {
      try {
        if (!FILE_TYPES.model.test(file.name) && !FILE_TYPES.image.test(file.name))
          throw new Error(`${file.name} is neither a glTF model nor an image`);
        store.setStatus(`Copying ${file.name}…`);
        const url = await store.level.saver.storeFile(file);
        if (store.signal.aborted) return;
        this.add(fileItem(url), at);
      } catch (error) {
        store.setStatus(`${causeOf(error)}.`);
      }
    }
    await store.level.readFolder();
  }

  /** The selection's markup, with addresses relative to the page. */
  copy(): string {
    const { level, backend, removable } = this.#store;
    const markup = level.cloneMarkup(removable).map((clone, i) => {
      relocate(clone, level.baseOf(removable[i]), document.baseURI);
      return markupOf(backend, clone);
    });
    if (markup.length) this.#store.setStatus(`Copied ${namesOf(removable)}.`);
    return markup.join('\n');
  }

  /** Adds markup beside the selection, or inside it if the markup needs a parent. It lands under the pointer. */
  paste(markup: string, at?: ClientPoint): void {
    const store = this.#store;
    const { level, backend } = store;
    const parsed = parseElements(markup).flatMap((each) => (each.matches('hybrid-stage') ? [...each.children] : each));
    if (
      !parsed.length ||
      parsed.some((each) => descendantsOf(each).some(({ localName }) => localName === 'hybrid-stage'))
    )
      return store.setStatus('The clipboard holds no markup that can go into a stage.');
    if (!store.startBuilding()) return;
    const near = store.removable.at(-1);
    const surface = at && parsed.some(hasPose) ? surfaceAt(backend, store.projector, at) : undefined;
    const goesInside = near && parsed.every(needsParent) && !needsParent(near);
    const position =
      near && !surface && !goesInside
        ? positionAfter(near)
        : level.endOf(goesInside ? near : this.#levelOf(surface?.element ?? null));
    let added: Element[] = [];
    level.edit(`Paste ${namesOf(parsed)}`, () => {
      added = this.#insert(parsed, position);
      const placed = added.filter((each) => this.#isPlaced(each));
      if (!surface || !placed.length) return;
      const { min, max } = worldBounds(backend, placed);
      const shift = subtract(this.#snapped(surface), vec3((min.x + max.x) / 2, min.y, (min.z + max.z) / 2));
      for (const each of placed) this.#carry(each, shift);
    });
    store.select(...added);
    store.setStatus(`Pasted ${countOf(added.length, 'element')}${surface ? '' : ' in the same place'}.`);
  }

  /** A model that was made in other units may be too small to see, or so large that the camera is inside it. */
  #remarkOnSize(element: SceneElement, title: string): void {
    const { x, y, z } = sizeOf(worldBounds(this.#store.backend, [element]));
    const metres = Number(Math.max(x, y, z).toPrecision(2));
    if (metres > USUAL_SIZE.max || (metres > 0 && metres < USUAL_SIZE.min))
      this.#store.setStatus(`${title} is ${metres} m across. If that is wrong, set its scale.`);
  }

  get #middle(): ClientPoint {
    const { left, top, width, height } = this.#store.backend.stage.getBoundingClientRect();
    return { clientX: left + width / 2, clientY: top + height / 2 };
  }

  /** Also brings the element's pose and size up to date. */
  #isPlaced(element: Element): element is SceneElement {
    const { backend } = this.#store;
    backend.measure();
    return backend.isInScene(element);
  }

  /** The copy of the fetched level that an element is in, or else the stage. */
  #levelOf(element: Element | null): Element {
    const { level, backend } = this.#store;
    for (let at = element; at; at = at.parentElement) if (level.instances.levelIn(at) && !level.lockOf(at)) return at;
    return backend.stage;
  }

  #parentFor(element: Element, dropped: Surface | undefined): Element | null {
    const store = this.#store;
    const { selection, level, options } = store;
    const selected = selection && !level.lockOf(selection) ? selection : null;
    if (options.inside) return selected;
    if (needsParent(element)) return dropped?.element ? store.objectOf(dropped.element) : selected;
    return hasPose(element) ? this.#levelOf(dropped?.element ?? selection) : store.backend.stage;
  }

  /** Inserts elements whose addresses are relative to the page. Returns them as they are shown. */
  #insert(elements: readonly Element[], position: DomPosition): Element[] {
    const { level, backend } = this.#store;
    const place = level.sourcePosition(position);
    const isInFile = level.files.urlOf(place.parent) !== null;
    makeIdsUnique(elements, isInFile ? backend.stage : place.parent);
    return elements.map((element) => {
      element.remove();
      relocate(element, document.baseURI, level.files.baseOf(place.parent));
      return level.move(element, place);
    });
  }

  /** A surface's point, rounded along the surface. */
  #snapped({ point, normal }: Surface): Vector {
    const snapped = { ...point };
    for (const axis of AXES)
      if (Math.abs(normal[axis]) < 0.001) snapped[axis] = roundToStep(point[axis], 'move', this.#store.options.snap);
    return snapped;
  }

  /** Moves an element, with the points of its patrols and tweens. */
  #carry(element: SceneElement, shift: Vector): void {
    const { level } = this.#store;
    const places = routesOf(element).map(({ points }) => points.map(({ world }) => add(world, shift)));
    writeAttributes(level, element, moverOf(element)(shift));
    routesOf(element).forEach((list, i) => level.set(list.owner, list.name, textWithPointsAt(list, places[i])));
  }

  #stand(element: SceneElement, surface: Surface): void {
    // The element's own `position` is its offset from the surface.
    this.#carry(element, subtract(this.#snapped(surface), element.sceneNode.frame.position));
    const loadsFile = element.matches('[src], :has([src])');
    if (!loadsFile && this.#isPlaced(element)) this.#lift(element, surface);
  }

  /** Moves an element out of the surface that it stands on. */
  #lift(element: SceneElement, { point, normal, element: under }: Surface): void {
    const { level, backend } = this.#store;
    if (!under) return;
    const out = liftDirection(normal);
    const corners = cornersOf(worldBounds(backend, [element]));
    const depth = Math.max(...corners.map((corner) => dot(subtract(point, corner), out)));
    if (depth > 0) writeAttributes(level, element, moverOf(element)(scaled(out, depth)));
    if (out !== normal || !this.#isPlaced(element)) return;
    // At the foot of a wall it would be partly in the floor.
    const drop = dropToFloor(backend, element) ?? 0;
    if (drop < 0) writeAttributes(level, element, moverOf(element)(vec3(0, -drop, 0)));
  }
}
