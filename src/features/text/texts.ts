import { Frustum, Matrix4, Sphere } from 'three';
import { ancestorOf } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { copyPose } from '../../math/pose.js';
import { longestSide } from '../../math/vector.js';
import { View } from '../../render/renderer/view.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import { TransformSystem } from '../../scene/transform/transform-system.js';
import { Atlas } from './atlas.js';
import { MeshText } from './mesh-text.js';
import { DETAIL, TextBlock } from './text-block.js';
import { TextMesh } from './text-mesh.js';

/** Text with more pixels than this to the em on screen gets fine detail. */
const FINE_FROM = 110;
/** Longer text never does, since it would stall the frame. */
const MAX_FINE_LENGTH = 120;
const WATCHED = { subtree: true, childList: true, characterData: true, attributeFilter: ['class', 'style', 'hidden'] };

const clip = new Matrix4();
const frustum = new Frustum();
const sphere = new Sphere();

/** Keeps the picture of each `<mesh-text>` up to date. Letters are made only for text that comes into view. */
export default class Texts implements System {
  static readonly id = 'texts';
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #mesh: TextMesh;
  readonly #atlas = new Atlas();
  readonly #blocks = new Map<SceneNode, TextBlock>();
  readonly #unread = new Set<TextBlock>();
  readonly #observer = new MutationObserver((records) => this.#onMutations(records));
  readonly #clip = new Matrix4();
  #fontCount = document.fonts.size;
  #changed = false;
  /** True once fine detail has not fitted. */
  #coarse = false;
  /** True while some text is left out for lack of room, and no text has changed since. */
  #overflowing = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#view.perPane.add(this);
    this.#mesh = new TextMesh(runtime);
    document.fonts.addEventListener('loadingdone', () => this.#reloadFonts(), { signal: runtime.signal });
  }

  /** Called when an element is enabled, edited or disabled. */
  update(element: MeshText): void {
    const { sceneNode, elementRecord } = element;
    let block = this.#blocks.get(sceneNode);
    this.#changed = true;
    if (!elementRecord.active || elementRecord.runtime !== this.#runtime) {
      this.#blocks.delete(sceneNode);
      if (block) this.#unread.delete(block);
      return;
    }
    if (!block) {
      this.#blocks.set(sceneNode, (block = new TextBlock(element)));
      this.#observer.observe(element, WATCHED);
      // A-Frame and troika take the text in these.
      for (const attribute of ['value', 'text']) {
        const value = element.getAttribute(attribute);
        const text = 'there is no such attribute (put the text between the tags); ignoring it.';
        if (value !== null) elementRecord.report({ attribute, value, text });
      }
    }
    this.#unread.add(block);
  }

  sync(): void {
    // A font that a script adds after loading it fires no event.
    if (document.fonts.size !== this.#fontCount) this.#reloadFonts();
    this.#onMutations(this.#observer.takeRecords());
    for (const block of this.#unread) {
      block.read(this.#atlas);
      this.#changed = true;
      this.#overflowing &&= block.detail > 0;
    }
    this.#unread.clear();
    if (this.#blocks.size)
      this.#changed ||= this.#runtime.system(TransformSystem).changed.some((node) => this.#blocks.has(node));
  }

  camera(): void {
    const { eye } = this.#view;
    clip.multiplyMatrices(eye.projectionMatrix, eye.matrixWorldInverse);
    if (!this.#changed && clip.equals(this.#clip)) return;
    this.#changed = false;
    frustum.setFromProjectionMatrix(this.#clip.copy(clip));
    const { alpha } = this.#runtime.system(TransformSystem);
    const back = eye.matrixWorldInverse.elements;
    const seen: TextBlock[] = [];
    for (const [node, block] of this.#blocks) {
      const { element, pose } = block;
      if (!node.visible || node.covered || !element.opacity) continue;
      const { x, y, z } = copyPose(node.drawn(alpha, pose), pose).position;
      sphere.center.set(x, y, z);
      sphere.radius = block.reach * element.size * longestSide(pose.scale);
      block.depth = -(back[2] * x + back[6] * y + back[10] * z + back[14]);
      block.shownSize = this.#shownSizeOf(block);
      if (frustum.intersectsSphere(sphere)) seen.push(block);
    }
    seen.sort((a, b) => Number(a.element.inFront) - Number(b.element.inFront) || b.depth - a.depth);
    this.#place(seen);
    this.#mesh.fill(seen, this.#atlas.texture);
  }

  dispose(): void {
    this.#observer.disconnect();
    this.#mesh.dispose();
    this.#atlas.texture.dispose();
  }

  /** Puts the blocks in the atlas. When that is full, it drops what is not in view, then grows, then gives up detail. */
  #place(seen: readonly TextBlock[]): void {
    const atlas = this.#atlas;
    const firstLeftOut = (): TextBlock | undefined => seen.find((block) => !block.place(atlas, this.#detailOf(block)));
    if (this.#overflowing || !firstLeftOut()) return;
    this.#clearAtlas();
    while (firstLeftOut() && atlas.grow());
    if (firstLeftOut() && !this.#coarse) {
      this.#coarse = true;
      this.#clearAtlas();
    }
    const leftOut = firstLeftOut();
    // Leave room, or each new word would have everything drawn again.
    if (atlas.fullness > 0.5) atlas.grow();
    this.#overflowing = leftOut !== undefined;
    const text = 'more different words are in view than a stage can hold, about 1,500; leaving some out.';
    leftOut?.element.elementRecord.report({ text });
  }

  #shownSizeOf({ element, pose, depth }: TextBlock): number {
    const { eye, height, pane } = this.#view;
    const away = 'isPerspectiveCamera' in eye ? Math.max(depth, eye.near) : 1;
    const pixelsPerMetre = (eye.projectionMatrix.elements[5] * height * pane.viewport.height) / (2 * away);
    return element.size * longestSide(pose.scale) * pixelsPerMetre;
  }

  #detailOf({ shownSize, detail, length }: TextBlock): number {
    if (this.#coarse || length > MAX_FINE_LENGTH) return DETAIL.normal;
    const pixels = shownSize * this.#view.pixelRatio;
    // Fine detail is kept a little longer, so that text near the limit does not switch to and fro.
    return pixels > (detail === DETAIL.fine ? FINE_FROM / 2 : FINE_FROM) ? DETAIL.fine : DETAIL.normal;
  }

  #clearAtlas(): void {
    this.#atlas.clear();
    for (const block of this.#blocks.values()) Object.assign(block, { detail: 0, quads: [] });
  }

  #reloadFonts(): void {
    this.#fontCount = document.fonts.size;
    this.#clearAtlas();
    for (const block of this.#blocks.values()) {
      block.forgetFont();
      this.#unread.add(block);
    }
  }

  #onMutations(records: readonly MutationRecord[]): void {
    for (const { target, type } of records) {
      const inner = target instanceof Element ? target : target.parentElement;
      const element = inner instanceof MeshText ? inner : inner && ancestorOf(inner, MeshText);
      const block = element && this.#blocks.get(element.sceneNode);
      if (!block) continue;
      if (type === 'attributes') block.forgetFont();
      this.#unread.add(block);
    }
  }
}
