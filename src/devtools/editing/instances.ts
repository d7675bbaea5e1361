import { baseOf, setBase } from '../../assets/formats/markup-files.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { instanceRoots, shelve } from '../../scene/prefabs/prefab-content.js';
import { PrefabCopy } from '../../scene/prefabs/prefab-copy.js';
import type { InstanceContent } from '../../scene/prefabs/recipe.js';
import { instantiate, parametersOf, templateIn, type Parameters } from '../../scene/prefabs/template.js';
import { childContainerOf } from './authored.js';
import type { Files } from './files.js';
import { positionOf } from './history.js';
import type { Change } from './saver.js';

/** One instantiation of a template. */
interface Instance {
  readonly template: HTMLTemplateElement;
  readonly copy: PrefabCopy;
  readonly content: InstanceContent;
  readonly parameters: Parameters;
  /** For each node of the template, the node that was made from it. The content's twin is the element that holds them. */
  readonly twins: WeakMap<Node, Node>;
}

type Placement = Extract<Change, { kind: 'place' }>;

const isRepeated = ({ recipe }: InstanceContent): boolean => recipe.count !== null || recipe.grid !== null;

/** Instantiates one node of an instance's template. */
function fill<T extends Node>({ template, content, parameters }: Instance, node: T): T {
  const wrapper = document.createElement('template');
  const base = baseOf(template);
  if (base) setBase(wrapper, base);
  wrapper.content.append(node);
  const asked = (name: string): unknown => (content.asked as Set<string>).add(name);
  const given = { ...parametersOf(template), ...parameters };
  return instantiate(wrapper, given, { asked, refused: () => undefined }).firstChild as Node as T;
}

function attributeChange(instance: Instance, source: Element, name: string, value: string | null): Change {
  const node = instance.twins.get(source) as Element;
  const probe = source.cloneNode() as Element;
  if (value !== null) probe.setAttribute(name, value);
  const to = value === null ? null : fill(instance, probe).getAttribute(name);
  return { kind: 'attribute', node, name, from: node.getAttribute(name), to };
}

function textChange(instance: Instance, source: Text, data: string): Change {
  const node = instance.twins.get(source) as Text;
  const to = source.parentElement?.closest('script, style') ? data : fill(instance, new Text(data)).data;
  return { kind: 'text', node, from: node.data, to };
}

/**
 * Maps between the nodes of templates and fetched files, and the nodes that `<prefab-copy>` made from them. An edit to a
 * template is repeated on each instance, which therefore keeps its state: a coin that was taken stays taken.
 */
export class Instances {
  readonly #runtime: Runtime;
  readonly #files: Files;
  readonly #byContent = new WeakMap<InstanceContent, Instance[]>();
  readonly #originals = new WeakMap<Node, Node>();
  #levels: { version: number; copies: Map<Element, Instance> } | undefined;

  constructor(runtime: Runtime, files: Files) {
    this.#runtime = runtime;
    this.#files = files;
  }

  /** The copies that are the only instance of a whole file, such as a level. Their content is edited in place. */
  get #levelCopies(): ReadonlyMap<Element, Instance> {
    const { stage, commitQueue } = this.#runtime;
    if (this.#levels?.version === commitQueue.version) return this.#levels.copies;
    const bySource = new Map<unknown, Instance | null>();
    for (const copy of stage.querySelectorAll('prefab-copy')) {
      const { content, template } = copy.prefabContent;
      if (typeof content?.source !== 'string' || content.recipe.template !== null) continue;
      const isAlone = !bySource.has(content.source) && !template && !isRepeated(content);
      bySource.set(content.source, isAlone ? (this.#link(copy, content).at(0) ?? null) : null);
    }
    const copies = new Map([...bySource.values()].flatMap((each) => (each ? [[each.copy, each] as const] : [])));
    this.#levels = { version: commitQueue.version, copies };
    return copies;
  }

  /** The content of the file that a copy shows, if that is edited in place. */
  levelIn(copy: Node | null): DocumentFragment | undefined {
    return this.#levelCopies.get(copy as Element)?.template.content;
  }

  /** The node of a template or a file that a node was instantiated from. */
  originalOf<T extends Node>(node: T): T | undefined {
    void this.#levelCopies;
    for (let at = node.parentElement; at; at = at.parentElement)
      if (at instanceof PrefabCopy && at.prefabContent.content) this.#link(at, at.prefabContent.content);
    return this.#originals.get(node) as T | undefined;
  }

  /** The template that a copy has instantiated. */
  templateOf(copy: PrefabCopy): HTMLTemplateElement | undefined {
    const { content } = copy.prefabContent;
    return content ? this.#link(copy, content).at(0)?.template : undefined;
  }

  /** The node in the stage that stands for a node of a level's file. Any other node stands for itself. */
  shownOf<T extends Node>(source: T): T {
    if (source.isConnected) return source;
    for (const { twins } of this.#levelCopies.values()) if (twins.has(source)) return twins.get(source) as T;
    return source;
  }

  /** The changes that repeat a template's change on its instances. Call it just before that change is made. */
  mirror(change: Change): Change[] {
    const { node } = change;
    if (change.kind === 'attribute' && node instanceof HTMLTemplateElement && change.name.startsWith('data-'))
      return [...this.#mirrorInTemplate(change), ...this.#withNewDefault(node, change.name, change.to)];
    const places = change.kind === 'place' ? [change.from?.parent, change.to?.parent] : [node];
    return places.some((place) => place && !place.isConnected) ? this.#mirrorInTemplate(change) : [];
  }

  #mirrorInTemplate(change: Change): Change[] {
    return this.#all([this.#runtime.stage]).flatMap((instance) => {
      if (change.kind === 'place') return this.#mirrorPlacement(instance, change) ?? [];
      if (!instance.twins.has(change.node)) return [];
      if (change.kind === 'text') return textChange(instance, change.node, change.to);
      return attributeChange(instance, change.node, change.name, change.to);
    });
  }

  /** Fills a template's parameters in again, for a default that is about to change. */
  #withNewDefault(template: HTMLTemplateElement, name: string, value: string | null): Change[] {
    const next = template.cloneNode() as HTMLTemplateElement;
    const base = baseOf(template);
    if (base) setBase(next, base);
    if (value === null) next.removeAttribute(name);
    else next.setAttribute(name, value);
    const changes: Change[] = [];
    for (const old of this.#all([this.#runtime.stage]).filter((each) => each.template === template)) {
      const instance = { ...old, template: next };
      const walker = document.createTreeWalker(template.content);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        if (!instance.twins.has(node)) continue;
        if (node instanceof Text && node.data.includes('{')) changes.push(textChange(instance, node, node.data));
        for (const each of node instanceof Element ? node.attributes : [])
          if (each.value.includes('{')) changes.push(attributeChange(instance, node as Element, each.name, each.value));
      }
    }
    return changes.filter(({ from, to }) => from !== to);
  }

  #mirrorPlacement(instance: Instance, { node: source, to }: Placement): Placement | undefined {
    const { twins, content, copy } = instance;
    const parent = to && (twins.get(to.parent) as ParentNode | undefined);
    let node = source.parentNode ? (twins.get(source) as Placement['node'] | undefined) : undefined;
    if (!node && parent) this.#pair(twins, source, (node = fill(instance, source.cloneNode(true) as typeof source)));
    if (!node) return undefined;
    let next = to?.before ?? null;
    while (next && (next === source || !twins.has(next))) next = next.nextSibling;
    const before = (next && twins.get(next)) ?? null;
    if (!parent) twins.delete(source);

    const roots = content.nodes as ChildNode[];
    if (roots.includes(node)) roots.splice(roots.indexOf(node), 1);
    instanceRoots.delete(node);
    if (parent === copy) {
      const at = roots.indexOf(before as ChildNode);
      roots.splice(at < 0 ? roots.length : at, 0, node);
      instanceRoots.add(node);
      // The content that a restart brings back is off the page until then.
      if (copy.prefabContent.content !== content) return void shelve(node);
    }
    const place = parent ? { parent, before: before?.parentNode === parent ? before : null } : null;
    return { kind: 'place', node, from: positionOf(node), to: place };
  }

  /** The instances in some nodes, with those that a restart would bring back. */
  #all(nodes: readonly Node[]): Instance[] {
    const copies = nodes.flatMap((node) =>
      node instanceof Element ? [node, ...node.querySelectorAll('prefab-copy')] : [],
    );
    return copies.flatMap((copy) => {
      if (!(copy instanceof PrefabCopy)) return [];
      const { content, first } = copy.prefabContent;
      const shelved = first && first !== content ? [...this.#link(copy, first), ...this.#all(first.nodes)] : [];
      return [...(content ? this.#link(copy, content) : []), ...shelved];
    });
  }

  #link(copy: PrefabCopy, content: InstanceContent): Instance[] {
    const known = this.#byContent.get(content);
    const template = known ? null : this.#sourceOf(copy, content);
    if (!template) return known ?? [];
    const holders = isRepeated(content) ? (content.nodes as readonly Element[]) : [copy];
    const instances = holders.map((holder, index): Instance => {
      const twins = new WeakMap<Node, Node>([[template.content, holder]]);
      this.#pairChildren(twins, template.content, holder === copy ? content.nodes : [...holder.childNodes]);
      const numbered = { index: String(index) };
      const parameters =
        holder === copy ? { ...numbered, ...content.parameters } : { ...content.parameters, ...numbered };
      return { template, copy, content, parameters, twins };
    });
    this.#byContent.set(content, instances);
    return instances;
  }

  #sourceOf(copy: PrefabCopy, content: InstanceContent): HTMLTemplateElement | null {
    const { source, recipe } = content;
    if (typeof source !== 'string') return source instanceof HTMLTemplateElement ? source : null;
    const [url] = source.split(' ');
    // Opening a file that nothing shows would download it again.
    const file = copy.prefabContent.content === content || this.#files.has(url) ? this.#files.open(url).value : null;
    return file && templateIn(file, recipe.template);
  }

  #pair(twins: Instance['twins'], source: Node, twin: Node): void {
    twins.set(source, twin);
    this.#originals.set(twin, source);
    if (!(source instanceof Element && twin instanceof Element)) return;
    const [from, to] = [childContainerOf(source), childContainerOf(twin)];
    if (from !== source) this.#pair(twins, from, to);
    this.#pairChildren(
      twins,
      from,
      [...to.childNodes].filter((node) => !instanceRoots.has(node)),
    );
  }

  /** Pairs in order and by name, because the game may have added nodes to an instance. */
  #pairChildren(twins: Instance['twins'], source: ParentNode, candidates: readonly Node[]): void {
    let next = 0;
    for (const child of source.childNodes) {
      let at = next;
      while (at < candidates.length && candidates[at].nodeName !== child.nodeName) at++;
      if (at === candidates.length) continue;
      this.#pair(twins, child, candidates[at]);
      next = at + 1;
    }
  }
}
