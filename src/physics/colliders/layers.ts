import type { Body, BodyDesc } from '../bodies/body.js';

/** Rapier has sixteen bits for each. */
const MOST_LAYERS = 16;
const EVERY_LAYER = 0xffff;

/** Gives each layer's name one of Rapier's group bits, in the order that they are first used. */
export class CollisionLayers {
  names: readonly string[] = ['default'];

  /** Rapier's interaction groups: the layers that it is in, then those that it meets. */
  groupsOf(body: Body, { layers, collidesWith }: BodyDesc): number {
    const bits = (names: readonly string[] | null, attribute: string): number =>
      names?.reduce((sum, name) => sum | this.#bit(name, body, attribute), 0) ?? EVERY_LAYER;
    return ((bits(layers, 'layer') << 16) | bits(collidesWith, 'collides-with')) >>> 0;
  }

  #bit(name: string, { element }: Body, attribute: string): number {
    if (!this.names.includes(name) && this.names.length < MOST_LAYERS) this.names = [...this.names, name];
    if (this.names.includes(name)) return 1 << this.names.indexOf(name);
    element.elementRecord.report({
      attribute,
      value: name,
      text: `a stage has at most ${MOST_LAYERS} layers; using "default".`,
    });
    return 1;
  }
}
