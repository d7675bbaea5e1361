import type { CardKind, CardLabel } from './model.js';

type Attributes = ReadonlyMap<string, string>;
/** Returns an attribute's formatted value, and removes it from the list of remaining attributes. */
type Take = (name: string, before?: string, after?: string) => string;
type LabelRule = readonly [kind: CardKind, title: string, detail?: (take: Take) => string[]];

const LABEL_RULES: Record<string, LabelRule | undefined> = {
  'flow-start': ['entry', 'Start'],
  'flow-on': ['entry', 'On', (take) => [take('activator'), take('every', 'every ', ' s'), take('when', 'after ')]],
  'flow-activate': ['step', 'Activate', (take) => [take('target')]],
  'flow-attr': ['step', 'Change', (take) => [take('target'), take('name'), take('value', '= ')]],
  'flow-dialogue': ['wait', 'Dialogue', (take) => [take('entry'), take('into', '→ ')]],
  'flow-do': ['step', 'Do', (take) => [take('target'), take('action') + take('args', '(', ')')]],
  'flow-emit': ['step', 'Emit', (take) => [take('type')]],
  'flow-log': ['step', 'Log', (take) => [take('message')]],
  'flow-set': ['step', 'Set', (take) => [take('name'), take('value', '= ')]],
  'flow-wait': [
    'wait',
    'Wait',
    (take) => [take('seconds', '', ' s'), take('event', 'for '), take('from', 'from '), take('until', 'until ')],
  ],
  'flow-if': ['branch', 'If', (take) => [take('test')]],
  'flow-else': ['branch', 'Else if', (take) => [take('test')]],
  'flow-while': ['branch', 'While', (take) => [take('test')]],
  'flow-steps': ['branch', 'In order'],
  'flow-all': ['branch', 'All of'],
  'flow-any': ['branch', 'First of'],
  'flow-macro': ['branch', 'Macro', (take) => [take('template')]],
  'flow-activator': ['activator', 'Activator', (take) => [take('event'), take('from', 'from '), take('test', 'if ')]],
  'object-activator': ['object', 'Object'],
};

/** The label of a node or an activator. A custom node is titled with its tag, and lists all its attributes. */
export function labelOf(element: Element, attributes: Attributes): CardLabel {
  const ownKind = 'fires' in element ? 'entry' : 'finished' in element ? 'wait' : 'step';
  const [kind, title, detail] = LABEL_RULES[element.localName] ?? [ownKind, element.localName];
  const rest = new Map(attributes);
  const take: Take = (name, before = '', after = '') => {
    const text = rest.get(name);
    rest.delete(name);
    return text ? `${before}${text}${after}` : '';
  };
  const phrase = (detail?.(take) ?? []).filter(Boolean).join(' ');
  const others = [...rest].map(([name, text]) => `${name.replace(/^data-/, '')}${text && ` ${text}`}`);
  const isNamed = kind === 'activator' || kind === 'object';
  const isPlainElse = element.localName === 'flow-else' && !attributes.has('test');
  const parent = element.parentElement?.id;
  return {
    kind,
    title: isNamed && (element.id || parent) ? `#${element.id || parent}` : isPlainElse ? 'Else' : title,
    detail: [phrase, ...others].filter(Boolean).join(' · '),
  };
}
