import type { Model } from '../../assets/geometry/model.js';
import { color } from '../../core/attributes/color.js';
import { parser, type Parser } from '../../core/attributes/parsers.js';
import type { Diagnostic } from '../../core/diagnostics/problems.js';
import { indexOfName, describeMissingName } from '../animation/names.js';

/** CSS colours by the names of materials. */
export type Recolors = Readonly<Record<string, string>>;

/** Stands for every material that is not named. */
const THE_REST = '*';

function pairsOf(input: unknown): [string, unknown][] | undefined {
  if (typeof input !== 'string')
    return typeof input === 'object' && input && !Array.isArray(input) ? Object.entries(input) : undefined;
  // Split at the last colon: a name may contain colons, as Maya's do, but a colour never does.
  return input
    .split(';')
    .filter((part) => part.trim())
    .map((part) => [part.slice(0, Math.max(0, part.lastIndexOf(':'))), part.slice(part.lastIndexOf(':') + 1)]);
}

/** Pairs like "hull: tomato; glass: #8cf", or an object of them. */
export function recolors(): Parser<Recolors> {
  const css = color();
  return parser('pairs of a material\'s name and a CSS colour, like "hull: tomato; glass: #8cf"', (input) => {
    const pairs = pairsOf(input)?.map(([name, value]) => [name.trim(), css.parse(value)]);
    return pairs?.every(([name, value]) => name && value)
      ? Object.freeze(Object.fromEntries(pairs) as Recolors)
      : undefined;
  });
}

/** The names of a model's materials, each once. */
export function materialNames({ meshes }: Model): string[] {
  return [...new Set(meshes.map(({ material }) => material?.name ?? ''))];
}

/** The requested colours, keyed by the model's own spelling of each material name. */
export function matchMaterials(
  wanted: Recolors,
  model: Model,
  report: (diagnostic: Diagnostic) => void,
): ReadonlyMap<string, string> {
  const names = materialNames(model);
  const matched = new Map<string, string>(THE_REST in wanted ? names.map((name) => [name, wanted[THE_REST]]) : []);
  for (const [typed, css] of Object.entries(wanted)) {
    if (typed === THE_REST) continue;
    const index = indexOfName(names, typed);
    const hint = names.some(Boolean) ? '' : ' "*" means them all.';
    if (index < 0) report({ attribute: 'recolor', text: describeMissingName('material', typed, names) + hint });
    else matched.set(names[index], css);
  }
  return matched;
}
