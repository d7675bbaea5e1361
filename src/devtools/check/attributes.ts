import { htmlElementAttributes } from 'html-element-attributes';
import { kebabCase, type Declaration } from '../../core/attributes/attribute.js';
import { didYouMean } from '../../core/diagnostics/suggest.js';
import { COLOR_NAMES } from './css.js';
import { checkExpression } from './expressions.js';
import type { Tag } from './markup.js';
import { materialError, pageImageError } from './materials.js';
import type { Page } from './page.js';
import { mayBeInstantiated, valuesOf } from './parameters.js';
import { suggestions } from './tags.js';
import { expressionKindOf, isColor, isReference } from './vocabulary.js';

const GLOBAL = new Set([...htmlElementAttributes['*'], 'role', 'part', 'exportparts']);
/** Attributes that are always allowed: data, ARIA, event handlers and framework bindings. */
const FOREIGN = /^(data-|aria-|on(?!e-?s|ce$)|v-|x-|hx-|[:@.?#[(*])/;
const MAX_SUGGESTED_TAGS = 3;
/** What other kits call some attributes. */
const SYNONYMS = new Map([
  ['restitution', 'bounce'],
  ['bounciness', 'bounce'],
  ['weight', 'mass'],
  ...['radius', 'diameter', 'width', 'height', 'depth'].map((name) => [name, 'size'] as const),
]);

function unknownAttribute(page: Page, tag: string, name: string): string {
  const { vocabulary } = page.context;
  const own = [...vocabulary.attributesOf(tag).keys()];
  const synonym = own.find((each) => each === SYNONYMS.get(name));
  const meant = synonym ? [synonym] : suggestions(name, own);
  if (meant.length) return `there is no such attribute (did you mean "${meant.join('" or "')}"?).`;
  const owners = [...vocabulary.classes.keys()].filter((other) => vocabulary.attributesOf(other).has(name));
  if (owners.length && owners.length <= MAX_SUGGESTED_TAGS)
    return `there is no such attribute (it belongs on <${owners.join('> or <')}>).`;
  return `there is no such attribute; <${tag}> has ${own.join(', ')}. Call one of your own data-${name}.`;
}

/** The error for an invalid attribute value, or undefined if the value is valid. */
function valueError(page: Page, declaration: Declaration, value: string): string | undefined {
  const { parser } = declaration;
  const parsed = parser.parse(value);
  if (parsed === undefined)
    return `expected ${parser.expected(value)}${isColor(declaration) ? didYouMean(value, COLOR_NAMES) : ''}.`;
  if (typeof parsed === 'string' && declaration.name === 'material') return materialError(page, parsed);
  if (typeof parsed === 'string' && parser.expected('').endsWith('an image')) return pageImageError(page, parsed);
  const refers = page.complete && isReference(declaration) && typeof parsed === 'string' && parsed !== 'other';
  return refers ? page.index.referenceError(parsed) : undefined;
}

/** The value that a `<flow-attr>` writes must be valid for at least one of its possible targets. */
function checkFlowAttr(page: Page, tag: Tag): void {
  const { vocabulary, findings } = page.context;
  const [targets, name] = [page.targetsOf(tag) ?? [], tag.get('name')];
  if (!targets.length || !name || name.includes('{')) return;
  if (targets.some((target) => !vocabulary.classes.has(target.name))) return;
  if (/^data-/i.test(name) && targets.some((target) => target.name === 'stage-material')) return;
  const declarations = [...new Set(targets.map((target) => vocabulary.attributesOf(target.name)))].flatMap(
    (known) => known.get(kebabCase(name)) ?? known.get(name.toLowerCase()) ?? [],
  );
  if (!declarations.length) {
    const hint = didYouMean(name, vocabulary.attributesOf(targets[0].name).keys());
    return findings.add(tag, `<${targets[0].name}> has no such attribute${hint}.`, 'name');
  }
  for (const value of valuesOf(page, tag, 'value')) {
    if (!value || value.includes('{')) continue;
    const errors = declarations.map((declaration) => valueError(page, declaration, value));
    if (errors[0] && errors.every(Boolean)) findings.add(tag, errors[0], 'value', value);
  }
}

/** Reports unknown attributes, bad values and broken references on one of the kit's tags. */
export function checkAttributes(page: Page, tag: Tag): void {
  const { vocabulary, findings } = page.context;
  for (const name of tag.attributes.keys()) {
    const declaration = vocabulary.attributesOf(tag.name).get(name);
    if (!declaration) {
      if (!GLOBAL.has(name) && !FOREIGN.test(name)) findings.add(tag, unknownAttribute(page, tag.name, name), name);
      continue;
    }
    const kind = expressionKindOf(tag.name, declaration);
    for (const value of valuesOf(page, tag, name)) {
      const error = valueError(page, declaration, value);
      const unfilled = error && !kind && mayBeInstantiated(page, tag) && /\{([\w-]+)\}/.exec(value)?.[1];
      if (unfilled) findings.add(tag, `nothing gives {${unfilled}} a value; add data-${kebabCase(unfilled)}.`, name);
      else if (error) findings.add(tag, error, name, value);
      else if (kind && value.trim()) checkExpression(page, tag, name, value, kind);
    }
  }
  if (tag.name === 'flow-attr') checkFlowAttr(page, tag);
}
