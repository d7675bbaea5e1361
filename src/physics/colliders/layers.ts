import type { Body, BodyDesc } from '../bodies/body.js';
import { ALL_LAYERS, MAX_LAYERS, packGroups } from '../rapier/collision-groups.js';

/** Assigns one of Rapier's group bits to each layer name, in order of first use. */
export class CollisionLayers {
  names: readonly string[] = ['default'];

  /** Rapier's collision groups for a body: the layers that it is in, and those that it collides with. */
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
