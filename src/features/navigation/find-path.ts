import { vector } from '../../core/attributes/parsers.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { Vector } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import { navigationOf } from './part.js';

export function findPath(runtime: Runtime, from: unknown, to: unknown): Vector[] | null {
  const { stage } = runtime;
  const [start, goal] = [from, to].map((end) =>
    end instanceof SceneElement ? end : stage['argument']('findPath', vector(), end),
  );
  runtime.commit();
  if (!stage.querySelector('nav-mesh')) stage.elementRecord.report({ text: 'findPath() needs a <nav-mesh>.' });
  return (start && goal && navigationOf(runtime)?.findPath(start, goal)) ?? null;
}
