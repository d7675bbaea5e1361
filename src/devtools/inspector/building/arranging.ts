import { copyPose } from '../../../math/pose.js';
import { vec3 } from '../../../math/vector.js';
import { PrefabCopy } from '../../../scene/prefabs/prefab-copy.js';
import { instanceCount } from '../../../scene/prefabs/recipe.js';
import { childContainerOf } from '../../editing/authored.js';
import { countOf, nameOf, namesOf } from '../../editing/format.js';
import { positionAfter } from '../../editing/history.js';
import { uniqueId } from '../../editing/ids.js';
import type { DomPosition } from '../../editing/saver.js';
import type { InspectorStore } from '../store.js';
import { worldBounds } from './bounds.js';
import { parseElements } from './palette-items.js';
import { routesOf, textWithPointsAt } from './point-lists.js';
import { attributesForPose, formatVector, moverOf, writeAttributes } from './poses.js';
import { dropToFloor } from './surfaces.js';

export type Direction = 'up' | 'down' | 'nest' | 'unnest';

const REPETITION = ['count', 'grid', 'spacing', 'position', 'rotation', 'scale', 'at', 'angle', 'id'];

/** Makes an element with no parent, which `Level.move` therefore inserts without cloning it. */
function create(tag: string): Element {
  const [element] = parseElements(`<${tag}></${tag}>`);
  element.remove();
  return element;
}

/** How many instances a `<prefab-copy>` with `count` or `grid` has made. Otherwise 0. */
export function repetitionsOf(element: Element): number {
  const content = element instanceof PrefabCopy ? element.prefabContent.content : null;
  return content?.source && (content.recipe.count !== null || content.recipe.grid) ? instanceCount(content.recipe) : 0;
}

/** The commands that rearrange the selection. Each is one undo step. */
export class Arranging {
  readonly #store: InspectorStore;

  constructor(store: InspectorStore) {
    this.#store = store;
  }

  duplicate(): void {
    const store = this.#store;
    const { removable, level } = store;
    if (!removable.length) return;
    let copies = level.copiesOf(removable);
    level.edit(`Duplicate ${namesOf(removable)}`, () => {
      copies = copies.map((copy, i) => level.move(copy, positionAfter(level.sourceOf(removable[i]))));
    });
    store.select(...copies);
    store.setStatus(`Added ${namesOf(copies)} in the same place.`);
  }

  delete(): void {
    const store = this.#store;
    const { removable, level } = store;
    if (!removable.length) return;
    const copies = removable.reduce((sum, element) => sum + repetitionsOf(element), 0);
    const inTemplate = removable.some(({ isConnected }) => !isConnected);
    level.edit(`Delete ${namesOf(removable)}`, () => removable.forEach((element) => level.move(element, null)));
    const extent = copies ? `, with ${countOf(copies, 'copy', 'copies')}` : inTemplate ? ' from every copy' : '';
    store.setStatus(`Deleted ${namesOf(removable)}${extent}.`);
  }

  /** Whether the selection may go into a parent. */
  canMoveInto(parent: Element): boolean {
    const { removable, level, templates, backend } = this.#store;
    const around = [parent, ...templates.ancestorsOf(parent)];
    const isInLevel = around.includes(backend.stage) || around.at(-1) instanceof HTMLTemplateElement;
    return removable.length > 0 && isInLevel && !level.lockOf(parent) && !around.some((at) => removable.includes(at));
  }

  /** Moves the selection before, into or after an element. It stays where it is in the world. */
  moveTo(target: Element, side: 'before' | 'inside' | 'after'): void {
    const store = this.#store;
    const { level, templates } = store;
    const parent = side === 'inside' ? target : templates.ancestorsOf(target).at(0);
    if (!parent || !this.canMoveInto(parent) || level.lockOf(target) || !store.startBuilding()) return;
    const { removable } = store;
    const source = level.sourceOf(target);
    const position = side === 'inside' ? level.sourcePosition(level.endOf(target)) : positionAfter(source);
    const sources: Node[] = removable.map((element) => level.sourceOf(element));
    let before = side === 'before' ? source : position.before;
    while (before && sources.includes(before)) before = before.nextSibling;
    let moved: Element[] = [];
    level.edit(`Move ${namesOf(removable)}`, () => (moved = this.#reparent(removable, { ...position, before })));
    store.select(...moved);
    store.setStatus(`Moved ${namesOf(moved)} ${side === 'inside' ? 'into' : side} ${nameOf(target)}.`);
  }

  /** Moves the selection one place in the tree. */
  nudge(direction: Direction): void {
    const { removable, templates } = this.#store;
    const [previous, next] = [removable.at(0)?.previousElementSibling, removable.at(-1)?.nextElementSibling];
    const parent = removable.length ? templates.ancestorsOf(removable[0]).at(0) : undefined;
    const target = { up: previous, down: next, nest: previous, unnest: parent }[direction];
    if (target) this.moveTo(target, direction === 'nest' ? 'inside' : direction === 'up' ? 'before' : 'after');
  }

  group(): void {
    const store = this.#store;
    if (!store.removable.length || !store.startBuilding()) return;
    const { removable, level } = store;
    let group: Element | null = null;
    level.edit(`Group ${namesOf(removable)}`, () => (group = this.#group(removable)));
    store.select(group);
    store.setStatus(`Grouped ${namesOf(removable)}.`);
  }

  ungroup(): void {
    const store = this.#store;
    const { level } = store;
    const groups = store.removable.filter(({ localName }) => localName === 'scene-group');
    if (!groups.length || !store.startBuilding()) return;
    const freed: Element[] = [];
    level.edit(`Ungroup ${namesOf(groups)}`, () => {
      for (const group of groups) {
        const before = level.sourceOf(group);
        freed.push(...this.#reparent([...group.children], { parent: before.parentNode as ParentNode, before }));
        level.move(group, null);
      }
    });
    store.select(...freed);
    store.setStatus(`Ungrouped ${namesOf(freed)}.`);
  }

  /** Moves the selection into a new template, and leaves a copy of that in its place. */
  makeTemplate(): void {
    const store = this.#store;
    if (!store.removable.length || !store.startBuilding()) return;
    const { removable, level, backend } = store;
    const name = removable.find(({ id }) => id)?.id;
    const [template, copy] = [create('template'), create('prefab-copy')];
    template.id = uniqueId(backend.stage, name ? `${name}-prefab` : 'prefab');
    copy.setAttribute('template', template.id);
    level.edit('Make a template', () => {
      const group = level.sourceOf(this.#group(removable));
      const position = group.getAttribute('position');
      if (position) copy.setAttribute('position', position);
      childContainerOf(template).append(...level.cloneMarkup([...group.children]));
      level.move(copy, positionAfter(group));
      level.move(template, positionAfter(group));
      level.move(group, null);
    });
    store.select(copy);
    store.setStatus(`Made the template #${template.id}. It is now in the palette.`);
  }

  /** Replaces a row or a grid with one `<prefab-copy>` for each instance, in a group. */
  split(row: Element): void {
    const store = this.#store;
    if (!(row instanceof PrefabCopy) || !store.startBuilding()) return;
    const { level } = store;
    const cells = row.prefabContent.content?.nodes as readonly Element[];
    const [group, source] = [create('scene-group'), level.sourceOf(row)];
    const [original] = level.cloneMarkup([row]);
    for (const { name, value } of source.attributes) {
      if (!REPETITION.includes(name)) continue;
      original.removeAttribute(name);
      if (!/^(count|grid|spacing)$/.test(name)) group.setAttribute(name, value);
    }
    cells.forEach((cell, index) => {
      const copy = group.appendChild(original.cloneNode() as Element);
      const [x, y, z] = (cell.getAttribute('position') ?? '').split(' ').map(Number);
      copy.setAttribute('position', formatVector({ x, y, z }));
      if (row.prefabContent.content?.asked.has('index')) copy.setAttribute('data-index', String(index));
    });
    group.append(...original.children);
    level.edit(`Split ${nameOf(row)}`, () => {
      level.move(group, positionAfter(source));
      level.move(row, null);
    });
    store.select(group);
    store.setStatus(`Split it into ${countOf(cells.length, 'copy', 'copies')}, in a group.`);
  }

  /** Lowers or raises each selected element until it stands on what is under it. */
  dropToFloor(): void {
    const store = this.#store;
    if (!store.movable.length || !store.startBuilding()) return;
    const { level, backend } = store;
    backend.measure();
    // The lowest goes first, so that a stack stays a stack.
    const lowestFirst = store.movable
      .map((element) => ({ element, bottom: worldBounds(backend, [element]).min.y }))
      .sort((a, b) => a.bottom - b.bottom);
    const stranded: Element[] = [];
    level.edit(`Drop ${namesOf(store.movable)}`, () => {
      for (const { element } of lowestFirst) {
        const drop = dropToFloor(backend, element);
        if (drop === null) stranded.push(element);
        else writeAttributes(level, element, moverOf(element)(vec3(0, -drop, 0)));
        backend.measure();
      }
    });
    store.setStatus(stranded.length ? `Nothing is under ${namesOf(stranded)}.` : 'Dropped to the floor.');
  }

  /** Puts elements into a new group, whose origin is under their middle. */
  #group(elements: readonly Element[]): Element {
    const { level, backend } = this.#store;
    const placed = elements.filter((element) => backend.isInScene(element));
    const first = level.sourceOf(elements[0]);
    backend.measure();
    const { min, max } = worldBounds(backend, placed);
    const group = level.move(create('scene-group'), { parent: first.parentNode as ParentNode, before: first });
    backend.measure();
    if (placed.length && backend.isInScene(group)) {
      const [x, y, z] = [(min.x + max.x) / 2, min.y, (min.z + max.z) / 2].map((part) => Math.round(part * 100) / 100);
      writeAttributes(
        level,
        group,
        attributesForPose(group, { ...copyPose(group.sceneNode.world), position: { x, y, z } }),
      );
    }
    this.#reparent(elements, level.endOf(group));
    return group;
  }

  /** Returns the elements as they are now shown. They keep their poses and their routes in the world. */
  #reparent(elements: readonly Element[], position: DomPosition): Element[] {
    const { level, backend } = this.#store;
    return elements.map((element) => {
      const oldParent = element.parentNode;
      const world = backend.isInScene(element) ? copyPose(element.sceneNode.world) : null;
      const routes = world ? routesOf(element).map(({ points }) => points.map((point) => point.world)) : [];
      const moved = level.move(element, position);
      if (moved.parentNode === oldParent) return moved;
      backend.measure();
      if (!world || !backend.isInScene(moved)) return moved;
      writeAttributes(level, moved, attributesForPose(moved, world));
      routesOf(moved).forEach((list, i) => level.set(list.owner, list.name, textWithPointsAt(list, routes[i])));
      return moved;
    });
  }
}
