/** Where a system runs within each phase. A system class has these as statics; a lazy one is listed as plain data. */
export interface SystemOrder {
  /** Names its part of a snapshot and of a hash. */
  readonly id: string;
  /** The ids of the systems that must run after it. */
  readonly before?: string | readonly string[];
  /** The ids of the systems that must run before it. */
  readonly after?: string | readonly string[];
}

let listed: ReadonlyMap<string, SystemOrder> = new Map();
let ranks: ReadonlyMap<string, number> = new Map();

const idsIn = (ids: SystemOrder['before']): string[] => [ids ?? []].flat();

/** A topological sort. Of the systems that could come next, those with a `before` or an `after` go first, by id. */
function rank(systems: ReadonlyMap<string, SystemOrder>): Map<string, number> {
  const predecessors = new Map<string, Set<string>>();
  const link = (first: string, second: string): void => {
    if (!systems.has(first) || !systems.has(second)) return;
    for (const id of [first, second]) predecessors.set(id, predecessors.get(id) ?? new Set());
    predecessors.get(second)?.add(first);
  };
  for (const { id, before, after } of systems.values()) {
    for (const other of idsIn(before)) link(id, other);
    for (const other of idsIn(after)) link(other, id);
  }
  const isFree = (id: string): number => Number(!systems.get(id)?.before && !systems.get(id)?.after);
  const waiting = [...predecessors.keys()].sort((a, b) => isFree(a) - isFree(b) || (a < b ? -1 : 1));
  const order = new Map<string, number>();
  while (waiting.length) {
    const next = waiting.findIndex((id) => [...(predecessors.get(id) ?? [])].every((other) => order.has(other)));
    if (next < 0) throw new Error('The "before" and "after" of these systems form a cycle');
    order.set(waiting.splice(next, 1)[0], order.size);
  }
  return order;
}

/** Lists a plugin's systems. It throws, and lists none, if an id is taken or the order is impossible. */
export function addSystems(systems: readonly SystemOrder[]): void {
  const all = new Map(listed);
  for (const system of systems) {
    if (typeof system.id !== 'string') throw new Error('A system needs an id, such as static id = "force-fields".');
    if (all.has(system.id)) throw new Error(`A system with the id "${system.id}" is already defined.`);
    all.set(system.id, system);
  }
  try {
    ranks = rank(all);
  } catch (error) {
    const ids = systems.map(({ id }) => `"${id}"`).join(', ');
    throw new Error(`${(error as Error).message}: ${ids}.`, { cause: error });
  }
  listed = all;
}

/** What is wrong with a system's place in the order, if anything is. */
export function orderErrorOf({ id, before, after }: SystemOrder): string | null {
  const named = [...idsIn(before), ...idsIn(after)];
  if (named.length && !listed.has(id))
    return `the system "${id}" has a before or an after, so list it in its plugin's systems`;
  const unknown = named.find((other) => !listed.has(other));
  return unknown ? `the system "${id}" is ordered against "${unknown}", which no plugin lists` : null;
}

/** Systems that nothing orders run last, by id. */
export function compareSystems({ id: a }: SystemOrder, { id: b }: SystemOrder): number {
  return (ranks.get(a) ?? ranks.size) - (ranks.get(b) ?? ranks.size) || (a < b ? -1 : 1);
}
