import type { FittedModel } from '../../assets/geometry/model-fit.js';
import { compose, ORIGIN, type Pose } from '../../math/pose.js';
import { DEFAULT_BODY_DESC } from '../../physics/bodies/body.js';
import { COLLIDER_KINDS, type ColliderKind } from '../../physics/colliders/collider-shape.js';
import { MeshShape } from '../../render/mesh-shape.js';
import { RenderSystem } from '../../render/render-system.js';
import { instantiate, parametersOf } from '../../scene/prefabs/template.js';
import type { Appearance } from '../../scene/shapes/appearance.js';
import { isShapeSource, type ShapeSource } from '../../scene/shapes/shape-source.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import type { PrefabScatter } from './prefab-scatter.js';

const DRAWN = 'mesh-shape, gltf-model';
const PLAIN = `:is(${DRAWN}, scene-group, body-collider, rigid-body[type="fixed" i]):not([opacity], [clip], [outline], [lights])`;
/** What a plain body may have besides the attributes of a shape. */
const BODY_ATTRIBUTES = ['id', 'class', 'type', 'friction', 'bounce', 'collider'];

/** Whether all of a template can be instanced: shapes and models that only stand there, in one fixed body at most. */
export function isPlain(template: HTMLTemplateElement): boolean {
  const elements = [...template.content.querySelectorAll('*')];
  const bodies = elements.filter(({ localName }) => localName === 'rigid-body');
  const known = new Set([...BODY_ATTRIBUTES, ...MeshShape.observedAttributes]);
  return (
    elements.every((element) => element.matches(PLAIN)) &&
    !template.innerHTML.includes('{index}') &&
    bodies.length < 2 &&
    bodies.every((body) => body.getAttributeNames().every((name) => known.has(name)))
  );
}

/** Replaces an inert element with one of another tag, which takes its children and the attributes that it knows. */
function recast(element: Element, tag: string): Element {
  const other = element.ownerDocument.createElement(tag);
  const { observedAttributes } = customElements.get(tag) as unknown as typeof MeshShape;
  for (const { name, value } of element.attributes)
    if (observedAttributes.includes(name)) other.setAttribute(name, value);
  other.append(...element.childNodes);
  element.replaceWith(other);
  return other;
}

function amountIn(body: Element | null, name: 'friction' | 'bounce'): number {
  const amount = parseFloat(body?.getAttribute(name) ?? '');
  return amount >= 0 ? amount : DEFAULT_BODY_DESC[name];
}

/** The shadow roots that hold prototypes. They are closed, so no selector, save or editor finds what is in them. */
const holders = new WeakMap<Element, ShadowRoot>();

/**
 * One hidden, cosmetic instance of a plain template. Its elements load the files, find the materials and report the
 * problems as they would anywhere, and the scatter repeats what they come to.
 */
export class Prototype {
  readonly friction: number;
  readonly bounce: number;
  readonly colliderKind: ColliderKind;
  readonly #scatter: PrefabScatter;
  readonly #root: HTMLElementTagNameMap['scene-group'];
  readonly #drawn: Element[];
  readonly #solid: Element[] = [];

  constructor(scatter: PrefabScatter, template: HTMLTemplateElement) {
    const refused = (text: string): void => scatter.elementRecord.report({ attribute: 'template', text: `${text}.` });
    const content = instantiate(template, parametersOf(scatter), { refused });
    const body = content.querySelector('rigid-body');
    this.friction = amountIn(body, 'friction');
    this.bounce = amountIn(body, 'bounce');
    this.colliderKind =
      COLLIDER_KINDS.find((kind) => kind === body?.getAttribute('collider')?.trim().toLowerCase()) ?? 'auto';
    const visuals = [...(body?.querySelectorAll(DRAWN) ?? [])].filter((visual) => !visual.closest('[cosmetic]'));
    const colliders = [...(body?.querySelectorAll('body-collider') ?? [])].map((each) => recast(each, 'mesh-shape'));
    if (body) {
      const own = recast(body, visuals.length ? 'scene-group' : 'mesh-shape');
      this.#solid = colliders.length ? colliders : visuals.length ? visuals : [own];
    }
    this.#drawn = [...content.querySelectorAll(DRAWN)].filter(
      (each) => !colliders.includes(each) && !each.closest('[hidden]'),
    );
    this.#scatter = scatter;
    this.#root = Object.assign(scatter.ownerDocument.createElement('scene-group'), { cosmetic: true, hidden: true });
    this.#root.append(content);
    if (!holders.has(scatter)) {
      holders.set(scatter, scatter.attachShadow({ mode: 'closed' }));
      holders.get(scatter)?.append(scatter.ownerDocument.createElement('slot'));
    }
    holders.get(scatter)?.append(this.#root);
    scatter.runtime.commitQueue.apply();
  }

  get isSolid(): boolean {
    return this.#solid.length > 0;
  }

  /** True while a model that gives a collider is loading. */
  get pending(): boolean {
    return this.#sources(this.#solid).some(({ modelPending }) => modelPending);
  }

  /** Each is a new object whenever that part's look changes. */
  get appearances(): (Appearance | undefined)[] {
    const { all } = this.#scatter.runtime.system(RenderSystem);
    return this.#sources(this.#drawn).map(({ sceneNode }) => all.get(sceneNode)?.appearance);
  }

  get drawnParts(): { readonly appearance: Appearance; readonly pose: Pose }[] {
    const { appearances } = this;
    return this.#sources(this.#drawn).flatMap(({ sceneNode }, i) => {
      const appearance = appearances[i];
      return appearance ? { appearance, pose: this.#poseOf(sceneNode) } : [];
    });
  }

  get solidParts(): { readonly fittedModel: FittedModel; readonly pose: Pose }[] {
    return this.#sources(this.#solid).flatMap(({ fittedModel, sceneNode }) =>
      fittedModel ? { fittedModel, pose: this.#poseOf(sceneNode) } : [],
    );
  }

  dispose(): void {
    this.#root.remove();
  }

  #sources(elements: readonly Element[]): ShapeSource[] {
    return elements
      .filter(isShapeSource)
      .filter(({ elementRecord, sceneNode }) => elementRecord.active && !sceneNode.covered);
  }

  #poseOf(node: SceneNode | null): Pose {
    return node && node !== this.#root.sceneNode ? compose(this.#poseOf(node.parent), node.local) : ORIGIN;
  }
}
