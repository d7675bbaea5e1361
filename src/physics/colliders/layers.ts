import type { Body, BodyDesc } from '../bodies/body.js';
import { ALL_LAYERS, MAX_LAYERS, packGroups } from '../rapier/collision-groups.js';

/** Gives each layer's name one of Rapier's group bits, in the order that they are first used. */
export class CollisionLayers {
  names: readonly string[] = ['default'];

  /** Rapier's interaction groups: the layers that it is in, then those that it meets. */
  groupsOf(body: Body, { layers, collidesWith }: BodyDesc): number {
    const bits = (names: readonly string[] | null, attribute: string): number =>
      names?.reduce((sum, name) => sum | this.#bit(name, body, attribute), 0) ?? ALL_LAYERS;
    return packGroups(bits(layers, 'layer'), bits(collidesWith, 'collides-with'));
  }

  #bit(name: string, { element }: Body, attribute: string): number {
    if (!this.names.includes(name) && this.names.length < MAX_LAYERS) this.names = [...this.names, name];
    if (this.names.includes(name)) return 1 << this.names.indexOf(name);
    element.elementRecord.report({
      attribute,
      value: name,
      text: `a stage has at most ${MAX_LAYERS} layers; using "default".`,
    });
    return 1;
  }
}
