import { declarationsOf, kebabCase } from '../../core/attributes/attribute.js';
import { number, vector, type Parser } from '../../core/attributes/parsers.js';
import { formatValue } from '../../core/diagnostics/problems.js';
import { didYouMean } from '../../core/diagnostics/suggest.js';
import { recordOf } from '../../core/elements/element-record.js';
import { reference, resolveTemplate } from '../../core/elements/references.js';
import { walk } from '../../core/elements/tree.js';
import { unsafeReason } from '../../core/elements/unsafe-markup.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { AXES, type Vector } from '../../math/vector.js';
import { templateError } from './prefab-content.js';
import { PrefabCopy } from './prefab-copy.js';
import { SpawnSystem } from './spawn-system.js';
import { parameterIn } from './template.js';

/**
 * A spawned copy's attributes, such as `position` or `data-color`, its `velocity`, and its `life` in seconds. Any other
 * name must be a parameter of the template.
 */
export type SpawnAttributes = Readonly<Record<string, unknown>>;

const OPTIONS = ['life', 'velocity'];
const SECONDS = number({ min: 0 });
const ATTRIBUTE_NAME = /^[\p{L}][\p{L}\p{M}\p{N}_-]*$/u;
const GLOBAL_ATTRIBUTE = /^(id|class|slot|data-.*|aria-.*)$/;

function textOf(value: unknown): string {
  if (value instanceof URL) return value.href;
  if (typeof value !== 'object' || value === null || !('x' in value)) return formatValue(value);
  return AXES.flatMap((axis) => (axis in value ? [Reflect.get(value, axis) as number] : [])).join(' ');
}

/** A copy of a template that is not yet on the page. */
export function createCopy(template: HTMLTemplateElement | null): PrefabCopy {
  const copy = new PrefabCopy();
  copy.prefabContent.template = template;
  return copy;
}

/** Sets the velocity of every body in a copy, including nested copies. Returns true if there was any body. */
export function setBodyVelocities(copy: PrefabCopy, velocity: Vector): boolean {
  let found = false;
  walk(copy, (element) => {
    if (element instanceof PrefabCopy && element.elementRecord.host && !element.prefabContent.content) {
      element.prefabContent.readParameters();
      element.prefabContent.refresh();
    }
    const isBody = recordOf(element) && 'hurt' in element && declarationsOf(element.constructor).has('velocity');
    if (isBody) Reflect.set(element, 'velocity', velocity);
    found ||= Boolean(isBody);
    return !isBody;
  });
  return found;
}

function findTemplate({ stage }: Runtime, template: unknown): HTMLTemplateElement | string {
  if (template instanceof HTMLTemplateElement) return template;
  const text = reference().parse(template);
  if (!text) return 'expected a <template>, or its id.';
  const found = resolveTemplate(stage, text);
  return found instanceof HTMLTemplateElement ? found : templateError(stage, text, found);
}

/** Whether a copy's template has a `{name}` that `data-<parameter>` fills. */
function uses({ prefabContent }: PrefabCopy, parameter: string): boolean {
  return [...(prefabContent.content?.asked ?? [])].some((name) => parameterIn({ [parameter]: '' }, name) !== undefined);
}

/** @returns The keys that are not attributes of a copy, and so were set as parameters. */
function setAttributes(copy: PrefabCopy, attributes: SpawnAttributes, report: (text: string) => void): string[] {
  const parameters: string[] = [];
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    const plain = key === 'className' ? 'class' : kebabCase(key);
    const isAttribute = declarationsOf(PrefabCopy).has(plain) || GLOBAL_ATTRIBUTE.test(plain);
    const [name, text] = [isAttribute ? plain : `data-${plain}`, textOf(value)];
    if (!ATTRIBUTE_NAME.test(name) || unsafeReason(copy, name, text)) {
      report(`"${key}" cannot be an attribute; ignoring it.`);
      continue;
    }
    copy.setAttribute(name, text);
    if (!isAttribute) parameters.push(key);
  }
  return parameters;
}

/** Reports the parameters that a copy's template does not use. */
function checkParameters(copy: PrefabCopy, keys: readonly string[], report: (text: string) => void): void {
  const { content } = copy.prefabContent;
  if (!content?.nodes.length) return;
  for (const key of keys) {
    if (OPTIONS.includes(key) || uses(copy, kebabCase(key))) continue;
    const hint = didYouMean(key, [...content.asked, ...OPTIONS, ...declarationsOf(PrefabCopy).keys()]);
    const advice = `Put {${key}} in the template, or write "data-${kebabCase(key)}" for data of your own.`;
    report(`"${key}" is not an option, and the template has no such parameter${hint}. ${advice}`);
  }
}

/** Implements `stage.spawn`. If there is no such template, reports a problem and returns an empty, detached copy. */
export function spawn(runtime: Runtime, template: unknown, attributes: SpawnAttributes | null): PrefabCopy {
  const report = (text: string): void =>
    runtime.stage.elementRecord.report({ text: `spawn(${formatValue(template)}): ${text}` });
  const found = findTemplate(runtime, template);
  if (typeof found === 'string' || !runtime.stage.isConnected) {
    if (typeof found === 'string') report(found);
    return createCopy(null);
  }
  const isObject = typeof attributes === 'object' && !Array.isArray(attributes);
  if (!isObject)
    report(`expected options like {position: [0, 1, 0]}, not "${formatValue(attributes)}"; ignoring them.`);
  const given = (isObject && attributes) || {};
  const option = <T>(name: string, parser: Parser<T>): T | undefined => {
    const input = given[name] ?? null;
    const value = input === null ? undefined : parser.parse(input);
    if (input !== null && value === undefined) report(`${name}: expected ${parser.expected(input)}; ignoring it.`);
    return value;
  };

  const copy = createCopy(found);
  const parameters = setAttributes(copy, given, report);
  // A rollback leaves a cosmetic copy where it is, so a repeated step must not make a second.
  if (copy.cosmetic && runtime.stepping && runtime.alreadyShown(`spawn ${found.id}`)) return copy;
  // A template's own {life}, such as its hit points, is not the copy's time in the game.
  runtime.system(SpawnSystem).add(copy, null, () => (uses(copy, 'life') ? 0 : (option('life', SECONDS) ?? 0)));
  checkParameters(copy, parameters, report);
  const velocity = option('velocity', vector());
  if (velocity && !setBodyVelocities(copy, velocity) && !uses(copy, 'velocity'))
    report('velocity: the template has no body to set moving; ignoring it.');
  return copy;
}
