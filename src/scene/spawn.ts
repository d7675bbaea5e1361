import { declarationsOf, kebabCase } from '../core/attribute.js';
import { dangerIn } from '../core/danger.js';
import { memberOf } from '../core/member.js';
import { vector } from '../core/parsers.js';
import { show } from '../core/problems.js';
import { reference, resolveTemplate } from '../core/references.js';
import type { Runtime } from '../core/runtime.js';
import { walk } from '../core/tree.js';
import { AXES, type Vector } from '../math/vector.js';
import { templateFlaw } from './filling.js';
import { PrefabCopy } from './prefab-copy.js';
import { Spawns } from './spawns.js';

/** A spawned copy's attributes, such as `position` or `data-color`, and `velocity`. Any other name is a parameter. */
export type SpawnAttributes = Readonly<Record<string, unknown>>;

const ATTRIBUTE_NAME = /^[\p{L}][\p{L}\p{M}\p{N}_-]*$/u;
const GLOBAL_ATTRIBUTE = /^(id|class|slot|data-.*|aria-.*)$/;

function textOf(value: unknown): string {
  if (value instanceof URL) return value.href;
  if (typeof value !== 'object' || value === null || !('x' in value)) return show(value);
  return AXES.flatMap((axis) => (axis in value ? [Reflect.get(value, axis) as number] : [])).join(' ');
}

/** A copy of a template that is not yet on the page. */
export function createCopy(template: HTMLTemplateElement | null): PrefabCopy {
  const copy = new PrefabCopy();
  copy.filling.template = template;
  return copy;
}

/** Sets every body in a copy moving. */
export function launch(copy: PrefabCopy, velocity: Vector): void {
  walk(copy, (element) => {
    const isBody = memberOf(element) && 'hurt' in element && declarationsOf(element.constructor).has('velocity');
    if (isBody) Reflect.set(element, 'velocity', velocity);
    return !isBody;
  });
}

function findTemplate({ stage }: Runtime, template: unknown): HTMLTemplateElement | string {
  if (template instanceof HTMLTemplateElement) return template;
  const text = reference().parse(template);
  if (!text) return 'expected a <template>, or its id.';
  const found = resolveTemplate(stage, text);
  return found instanceof HTMLTemplateElement ? found : templateFlaw(stage, text, found);
}

/** What `stage.spawn` does. With no such template there is a problem, and the copy is empty and off the page. */
export function spawn(runtime: Runtime, template: unknown, attributes: SpawnAttributes | null): PrefabCopy {
  const complain = (text: string): void => runtime.stage.member.report({ text: `spawn(${show(template)}): ${text}` });
  const found = findTemplate(runtime, template);
  if (typeof found === 'string' || !runtime.stage.isConnected) {
    if (typeof found === 'string') complain(found);
    return createCopy(null);
  }
  const copy = createCopy(found);
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (value === undefined || value === null) continue;
    const plain = key === 'className' ? 'class' : kebabCase(key);
    const name = declarationsOf(PrefabCopy).has(plain) || GLOBAL_ATTRIBUTE.test(plain) ? plain : `data-${plain}`;
    const text = textOf(value);
    if (ATTRIBUTE_NAME.test(name) && !dangerIn(copy, name, text)) copy.setAttribute(name, text);
    else complain(`"${key}" cannot be an attribute; ignoring it.`);
  }
  runtime.system(Spawns).add(copy, null, 0);
  const given = attributes?.velocity ?? null;
  const velocity = given === null ? null : vector().parse(given);
  if (velocity) launch(copy, velocity);
  else if (velocity === undefined) complain(`velocity: expected ${vector().expected(given)}; ignoring it.`);
  return copy;
}
