import type { GltfModelData } from '../../assets/gltf/gltf.js';
import { addController, type Controller } from '../../core/elements/controllers.js';
import { RenderSystem } from '../../render/render-system.js';
import { Animator, PLAIN_CLIPS } from '../animation/animator.js';
import type { CharacterBody } from './character-body.js';

/** Plays the gait clips of the model that a character has through its own `src`. */
export class CharacterAnimation implements Controller {
  readonly animator: Animator;
  readonly #element: CharacterBody;

  constructor(element: CharacterBody) {
    this.#element = element;
    this.animator = new Animator(element, PLAIN_CLIPS);
    addController(element, this);
  }

  onEnable(): void {
    const element = this.#element;
    const model = element.fittedModel?.model;
    this.animator.refresh(model && 'clips' in model && element.drawsItself ? (model as GltfModelData) : null);
    if (this.animator.posedCopy) element.runtime.system(RenderSystem).set(element, element.appearance);
  }

  onEdit(): void {
    this.onEnable();
  }

  onDisable(): void {
    this.animator.stop();
  }
}
