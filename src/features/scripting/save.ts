import { KitElement } from '../../core/elements/element.js';
import { unsafeReason } from '../../core/elements/unsafe-markup.js';
import type { Value } from '../../expressions/value.js';
import { value } from '../../state/saves/schema/data.js';
import {
  anyElement,
  transform,
  count,
  element,
  fieldsOf,
  flag,
  list,
  nullable,
  named,
  number,
  oneOf,
  optional,
  record,
  refine,
  text,
  atKey,
  type Schema,
} from '../../state/saves/schema/schema.js';
import { section, type StateOf } from '../../state/saves/section.js';
import { fitToScript } from './edited-flows.js';
import { FlowOn } from './nodes/flow-on.js';
import type { Gate } from './runtime/entries.js';
import { FlowSystem } from './runtime/flow-system.js';
import { HtmlEdits, isPlainAttribute } from './runtime/html-edits.js';
import type { NodeRunState } from './runtime/node-run.js';

const node = element(KitElement);

function isAttributeName(name: string): boolean {
  try {
    return Boolean(document.createAttribute(name));
  } catch {
    return false;
  }
}

export const htmlEdits = section(
  'html',
  HtmlEdits,
  list(record({ element: anyElement, name: text, value: nullable(text) })),
  {
    store: (edits) => edits.map(([element, name, value]) => ({ element, name, value })),
    // Apply the same restrictions to a save file as to a <flow-attr>.
    restore: (stored) =>
      stored
        .filter(
          ({ element, name, value }) =>
            isPlainAttribute(element, name) && isAttributeName(name) && !unsafeReason(element, name, value ?? ''),
        )
        .map(({ element, name, value }) => [element, name, value] as const),
  },
);

type Shapes = Partial<Record<string, Schema<object>>>;

/** Schemas for the state of built-in nodes while a flow waits at them. */
const WAITING: Shapes = {
  'flow-wait': record({ due: optional(number), listens: optional(flag) }),
  'flow-while': record({ lapped: flag }),
  'flow-do': record({ target: nullable(anyElement) }),
  'flow-activate': record({ object: nullable(anyElement), id: count }),
};

/** Registers the schema for the waiting state of another feature's node. */
export function declareWaitingState(tag: string, schema: Schema<object>): void {
  WAITING[tag] = schema;
}

const oneShot = record({ fired: optional(flag) });

/** Schemas for the state that built-in tags keep between flows. */
const REMEMBERED: Shapes = {
  'flow-script': record({ running: optional(flag), since: optional(count) }),
  'flow-on': record({ opened: optional(flag), fired: optional(flag), due: optional(number) }),
  'object-activator': record({ owed: optional(list(count)) }),
  ...{ 'flow-start': oneShot, 'flow-activator': oneShot, 'flow-activate': oneShot },
};

/** The state schema for a tag. A custom node may keep any plain data. An empty state is omitted. */
function stateOf(shapes: Shapes, tag: string): Schema<Value> {
  const own = refine(value, 'an object', (data) => Boolean(fieldsOf(data)));
  const shape = (Object.hasOwn(shapes, tag) ? shapes[tag] : own) as Schema<Value>;
  return transform(
    optional(shape),
    (state: Value) => (Object.keys(state ?? {}).length ? state : undefined),
    (stored) => stored ?? {},
  );
}

/** An object whose shape depends on the tag of its `node`. */
function byTag<T extends { readonly node: Element }>(shapeFor: (tag: string) => Schema<T>): Schema<T> {
  return {
    write: (data, context) => shapeFor(data.node.localName).write(data, context),
    read(json, context) {
      const { node: number } = fieldsOf(json);
      return shapeFor(atKey('node', () => context.tagOf(number))).read(json, context);
    },
  };
}

const nodeRun: Schema<NodeRunState> = byTag((tag) =>
  record({
    ...{ node, state: stateOf(WAITING, tag), begun: flag, listening: nullable(text) },
    ...{ queue: list(node), branches: list(nodeRun) },
  }),
);

const origin = { id: count, source: node, owners: list(anyElement), event: value };
const signalListener = record({ gate: element<Gate>(FlowOn), role: oneOf('when', 'activator') });

export const scripts = section<FlowSystem, StateOf<FlowSystem>>(
  'scripts',
  FlowSystem,
  record({
    flows: list(record({ ...origin, locals: named(value), root: nodeRun })),
    signals: list(record({ ...origin, hearers: list(signalListener) })),
    memory: transform(
      list(byTag((tag) => record({ node, state: stateOf(REMEMBERED, tag) }))),
      (memory: ReadonlyMap<KitElement, Value>) => [...memory].map(([node, state]) => ({ node, state })),
      (rows) => new Map(rows.map(({ node, state }) => [node, state])),
    ),
    lastId: count,
  }),
  {
    store: (state) => state,
    restore: (state, context) => ({
      ...state,
      flows: state.flows.map((flow) => ({ ...flow, root: fitToScript(flow.root, (node) => context.isNew(node)) })),
    }),
  },
);
