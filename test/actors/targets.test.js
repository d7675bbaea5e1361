import { expect } from '@open-wc/testing';
import { TargetRule } from '../../src/index.js';
import { byId, stageOf } from '../support/page.js';

customElements.define(
  'steer-watch',
  class extends TargetRule {
    steer(actor) {
      this.seen = this.nearestTarget(actor)?.id;
      this.afterwards?.();
      return null;
    }
  },
);

const watcher = (id, target, y) => `<rigid-body type="kinematic" position="0 ${y} 0">
  <actor-brain><steer-watch id="${id}" target="${target}"></steer-watch></actor-brain></rigid-body>`;
const food = (id, x) => `<mesh-shape id="${id}" class="food" position="${x} 0 0"></mesh-shape>`;

describe('rules that share a selector', () => {
  const field = async (target) => {
    const stage = await stageOf(
      watcher('first', target, 1) + watcher('second', target, -1) + food('east', 5) + food('west', -5),
    );
    return { stage, ...byId(stage) };
  };

  it('search the page once in a step, and take the first in the document of two that are equally near', async () => {
    for (const target of ['.food', 'mesh-shape']) {
      const { stage, first, second } = await field(target);
      let searches = 0;
      stage.querySelectorAll = (selector) => (searches++, Element.prototype.querySelectorAll.call(stage, selector));
      stage.step();
      expect([first.seen, second.seen, searches]).to.eql(['east', 'east', 1]);
    }
  });

  for (const [change, target, act] of [
    ['class', '.food', ({ east }) => east.classList.remove('food')],
    ['position', '.food', ({ west }) => (west.position = [-4, 0, 0])],
    ['despawn', '.food', ({ east }) => east.despawn()],
    ['state', '.food:not(:state(taken))', ({ east }) => east.elementRecord.setState('taken', true)],
  ]) {
    it(`see an earlier rule's change of ${change} in the same step`, async () => {
      const page = await field(target);
      page.first.afterwards = () => act(page);
      page.stage.step();
      expect([page.first.seen, page.second.seen]).to.eql(['east', 'west']);
    });
  }
});
