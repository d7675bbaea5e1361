import { Quaternion } from 'three';
import { DocumentOrderSet } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import type { Ray } from '../../input/devices/pointer-input.js';
import { cross } from '../../math/vector.js';
import { Picking, type HitCallback, type Pickable } from '../../render/picking/picking.js';
import { RenderSystem } from '../../render/render-system.js';
import type { Pane } from '../../render/renderer/pane.js';
import { View } from '../../render/renderer/view.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import { TransformSystem } from '../../scene/transform/transform-system.js';
import type { OverlayView } from '../overlay/flat-projection.js';
import { Overlay, type Painter } from '../overlay/overlay.js';
import type { FlatSprite } from './flat-sprite.js';
import { sampleSprite, SpriteMesh } from './sprite-mesh.js';
import { paintSprites } from './sprite-painter.js';
import { Sprite, type SpriteSheet } from './sprite.js';

const DEFAULT_MATERIAL_PARAMS = {
  color: null,
  opacity: 1,
  texture: null,
  metalness: null,
  roughness: null,
  emissive: null,
};
/** Heights within this many metres count as equal, and document order decides which is on top. */
const SAME_HEIGHT = 1e-3;

function levelOf({ height }: Sprite): number {
  return Math.round(height / SAME_HEIGHT);
}

/** Draws a stage's sprites: on the 2D canvas, or in one mesh in the scene. */
export default class Sprites implements System, Painter, Pickable {
  static readonly id = 'sprites';
  readonly sample = sampleSprite;
  readonly all = new Map<SceneNode, Sprite>();
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #overlay: Overlay;
  readonly #renderSystem: RenderSystem;
  readonly #transforms: TransformSystem;
  readonly #inDocumentOrder: DocumentOrderSet<Sprite>;
  readonly #animated = new Set<Sprite>();
  readonly #walking = new Set<Sprite>();
  readonly #billboards = new Set<Sprite>();
  readonly #moved = new Set<Sprite>();
  readonly #eyeRotation = new Quaternion();
  readonly #mesh: SpriteMesh;
  readonly #shadows: SpriteMesh;
  /** The sprites in draw order, lowest first. Null when the order may have changed. */
  #order: { readonly onTop: Sprite[]; readonly inScene: Sprite[] } | null = null;
  #meshStale = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#renderSystem = runtime.system(RenderSystem);
    this.#transforms = runtime.system(TransformSystem);
    this.#overlay = runtime.system(Overlay);
    this.#overlay.painter = this;
    runtime.system(Picking).others.add(this);
    this.#inDocumentOrder = new DocumentOrderSet(runtime.stage);
    this.#mesh = new SpriteMesh(this.#view.scene);
    this.#shadows = new SpriteMesh(this.#view.scene, true);
  }

  get isEmpty(): boolean {
    return !this.#sorted().onTop.length;
  }

  set(element: FlatSprite, art: SpriteSheet): void {
    const sprite = this.all.get(element.sceneNode) ?? new Sprite(element);
    if (!this.all.has(element.sceneNode)) this.#inDocumentOrder.add(sprite);
    this.all.set(element.sceneNode, sprite);
    sprite.setSheet(art, this.#runtime.time);
    const setMembership = (list: Set<Sprite>, belongs: boolean): unknown =>
      belongs ? list.add(sprite) : list.delete(sprite);
    setMembership(this.#animated, art.run[0] !== art.run[1]);
    setMembership(this.#walking, sprite.walker !== null);
    setMembership(this.#billboards, element.billboard);
    if (!sprite.walker) sprite.facing = null;
    this.#moved.add(sprite);
    this.#reorder();
    // Register a renderable, so that the default camera frames the sprite and the minimap shows it.
    this.#renderSystem.set(element, {
      fittedModel: art.fittedModel,
      materialParams: DEFAULT_MATERIAL_PARAMS,
      drawDistance: 0,
      floor: null,
      drawnElsewhere: true,
    });
  }

  /** Call it when the element has moved in the document. */
  reparent(element: FlatSprite): void {
    const sprite = this.all.get(element.sceneNode);
    if (sprite) this.#inDocumentOrder.add(sprite);
  }

  delete(element: FlatSprite): void {
    const sprite = this.all.get(element.sceneNode);
    if (!sprite) return;
    this.all.delete(element.sceneNode);
    for (const list of [this.#inDocumentOrder, this.#animated, this.#walking, this.#billboards, this.#moved])
      list.delete(sprite);
    this.#renderSystem.set(element, null);
    this.#reorder();
  }

  /** Resolves each sprite's plane again, since a plane may come later in the document than its sprites. */
  start(): void {
    for (const { element } of this.all.values()) element.elementRecord.edit('plane');
  }

  /** Updates facing in every step, since a key tap may be over before the next frame. */
  report(): void {
    for (const sprite of this.#walking) if (sprite.face(this.#view.eye)) this.#moved.add(sprite);
  }

  camera(): void {
    const { eye } = this.#view;
    const moved = this.#moved;
    for (const { element } of this.#renderSystem.changed) {
      const sprite = this.all.get(element.sceneNode);
      if (sprite) moved.add(sprite);
    }
    if (!this.#eyeRotation.equals(eye.quaternion)) {
      this.#eyeRotation.copy(eye.quaternion);
      for (const sprite of this.#billboards) moved.add(sprite);
      if (this.#mesh.dependsOnEye) this.#meshStale = true;
    }
    for (const sprite of moved) {
      const level = levelOf(sprite);
      if (sprite.facing === null) sprite.face(eye);
      sprite.place(this.#transforms.alpha, eye);
      if (levelOf(sprite) !== level) this.#order = null;
      this.#redraw(sprite);
    }
    moved.clear();
    for (const sprite of this.#animated) if (sprite.animate(this.#runtime.time)) this.#redraw(sprite);
    if (!this.#meshStale) return;
    this.#meshStale = false;
    const { inScene } = this.#sorted();
    const casters = inScene.filter(({ element }) => element.shadows);
    this.#shadows.fill(casters, eye);
    if (this.#mesh.fill(inScene, eye)) this.#view.stale = true;
  }

  paint(context: CanvasRenderingContext2D, screen: DOMMatrixReadOnly, overlayView: OverlayView): void {
    paintSprites(context, screen, overlayView, this.#sorted().onTop);
  }

  pick(ray: Ray, _pane: Pane, onHit: HitCallback): void {
    const { onTop, inScene } = this.#sorted();
    for (const sprites of [inScene, onTop]) {
      sprites.forEach((sprite, i) => {
        const distance = sprite.visible ? sprite.distanceAlong(ray) : null;
        if (distance === null) return;
        const nearer = sprites === inScene ? (SAME_HEIGHT * (i + 1)) / sprites.length : 0;
        onHit(sprite.element, distance - nearer, cross(sprite.right, sprite.down), sprites === onTop ? i + 1 : 0);
      });
    }
  }

  load(_state: unknown, restarting: boolean): void {
    for (const sprite of this.all.values()) {
      sprite.since = Math.min(sprite.since, this.#runtime.time);
      if (restarting) sprite.facing = null;
      this.#moved.add(sprite);
    }
  }

  dispose(): void {
    this.#mesh.dispose();
    this.#shadows.dispose();
  }

  #redraw({ element }: Sprite): void {
    if (element.inScene) this.#meshStale = true;
    else this.#overlay.stale = true;
  }

  #reorder(): void {
    this.#order = null;
    this.#meshStale = true;
  }

  #sorted(): { readonly onTop: Sprite[]; readonly inScene: Sprite[] } {
    if (this.#order) return this.#order;
    const all = [...this.#inDocumentOrder.all].sort((a, b) => levelOf(a) - levelOf(b));
    return (this.#order = {
      onTop: all.filter(({ element }) => !element.inScene),
      inScene: all.filter(({ element }) => element.inScene),
    });
  }
}
