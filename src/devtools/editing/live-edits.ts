import type { Runtime } from '../../core/runtime/runtime.js';
import { PrefabCopy } from '../../scene/prefabs/prefab-copy.js';
import { SceneElement } from '../../scene/scene-element.js';
import { keyframeOf, place, type Keyframe } from '../../scene/tweens/keyframes.js';
import { PoseTween } from '../../scene/tweens/pose-tween.js';
import { TweenSystem } from '../../scene/tweens/tween-system.js';
import { write } from './history.js';
import type { Change } from './saver.js';

const POSE = /^(position|rotation|scale|at|angle)$/;
const PAINT = /^(color|opacity)$/;

type Components = Readonly<Record<string, number>> | null;

function takeStart(element: SceneElement): void {
  element.takeStartPose();
  element.takePlaneStart();
}

/** Applies markup edits to the running game, and applies them again after a rewind to before they were made. */
export class LiveEdits {
  /** Incremented by each change. */
  version = 0;
  readonly #runtime: Runtime;
  /** The version at which each attribute was last edited. */
  readonly #log = new Map<Element, Map<string, number>>();
  /** Edited copies in which something had been despawned, with their content at the time. */
  readonly #spent = new Map<PrefabCopy, unknown>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Makes a change in the DOM, and in the game. */
  apply(change: Change): void {
    const { node } = change;
    if (change.kind !== 'attribute') {
      write(change);
      // A body that is moved to another parent keeps its place in the world, which a fresh start would not.
      if (change.from && this.#isInScene(node) && !this.#runtime.tick) takeStart(node);
      return;
    }
    const { name } = change;
    const log = this.#log.get(change.node) ?? new Map<string, number>();
    if (node.isConnected) this.#log.set(change.node, log.set(name, ++this.version));
    if (!this.#isInScene(node)) return write(change);
    if (node instanceof PrefabCopy && this.#runtime.tick && this.#hasLost(node))
      this.#spent.set(node, node.prefabContent.content);
    const startOf = (): Components => node.elementRecord.properties.start(name) as Components;
    const [start, live] = POSE.test(name) ? [startOf(), Reflect.get(node, name) as Components] : [null, null];
    write(change);
    if (this.#settle(node, name) || !start || !live || name === 'angle') return;
    const edited = Object.entries(startOf() ?? {}).filter(([axis, value]) => value !== start[axis]);
    Reflect.set(node, name, { ...live, ...Object.fromEntries(edited) });
  }

  /** Whether the last edit made a copy instantiate its content again, and so brought back what the game had despawned. */
  takeRevival(): boolean {
    const spent = [...this.#spent];
    this.#spent.clear();
    return spent.some(([copy, content]) => copy.prefabContent.content !== content);
  }

  /** Applies again the edits that were made after `version`. */
  reapplySince(version: number): void {
    for (const [element, log] of this.#log) {
      for (const [name, edited] of log) {
        if (edited <= version) continue;
        (element as Partial<SceneElement>).attributeChangedCallback?.(name, null, element.getAttribute(name));
        if (this.#isInScene(element)) this.#settle(element, name);
      }
    }
  }

  /** Call it after a restart, which reads every edit from the markup. */
  clear(): void {
    this.#log.clear();
  }

  /** Whether a tween has begun to move an element, and so decides where it is. */
  isTweened(element: SceneElement): boolean {
    return this.#tweensOf(element).some(({ tween }) => tween.toPosition !== null);
  }

  #isInScene(node: Node): node is SceneElement {
    return node instanceof SceneElement && node.elementRecord.host === this.#runtime;
  }

  #hasLost(copy: PrefabCopy): boolean {
    return [...copy.querySelectorAll('*')].some((part) => part instanceof SceneElement && part.gone);
  }

  #tweensOf(element: SceneElement): { tween: PoseTween; run: object; from: Keyframe }[] {
    const tweens = this.#runtime.existing(TweenSystem);
    return [...element.children].flatMap((tween) => {
      const run = tween instanceof PoseTween ? tweens?.runOf(tween) : undefined;
      return run?.from ? [{ tween: run.element, run, from: run.from }] : [];
    });
  }

  /** Finishes what setting the attribute leaves undone. Returns false if the game may have its own value to keep. */
  #settle(element: SceneElement, name: string): boolean {
    if (!POSE.test(name) && !PAINT.test(name)) return true;
    const { tick } = this.#runtime;
    const tweens = this.#tweensOf(element);
    // `at` and `angle` override `position` and `rotation`, and removing them does not move the element by itself.
    const usesPlane = /^(at|angle)$/.test(name) ? !element.hasAttribute(name) : element.matches('[at], [angle]');
    const restarts = POSE.test(name) && (!tick || usesPlane || tweens.length > 0);
    if (restarts) takeStart(element);
    if (restarts && !tick)
      for (const part of element.querySelectorAll('[at], [angle]')) if (this.#isInScene(part)) takeStart(part);
    // A tween reads where it starts only once.
    const { position, rotation, scale, color, shade, opacity } = keyframeOf(element);
    const paint = name === 'color' ? { color, shade: color ?? shade } : { opacity };
    for (const { tween, run, from } of tweens) {
      const edited = { ...from, ...(restarts ? { position, rotation, scale } : paint) };
      Object.assign(run, { from: edited });
      if (tween.progress) place(tween, element, edited, tween.easing(tween.progress), 'placed');
    }
    return restarts;
  }
}
