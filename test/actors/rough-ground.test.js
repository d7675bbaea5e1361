import { expect } from '@open-wc/testing';
import { Random } from '../../src/math/random.js';
import { GROUND, block, course } from './course.js';

const SHAPES = ['box', 'sphere', 'cylinder', 'cone', 'ramp', 'capsule', 'torus'];

describe('<character-body> on rough ground', () => {
  for (const seed of [1, 3]) {
    it(`never sinks, leaps, sticks or shivers in heap ${seed}`, async () => {
      const random = new Random(seed);
      const within = (low, high) => low + (high - low) * random.next();
      const heap = Array.from({ length: 35 }, (_, i) => {
        const look = `shape="${SHAPES[i % 7]}" rotation="${within(-30, 30)} ${within(0, 360)} ${within(-30, 30)}"`;
        return block(`${within(-6, 6)} 0 ${within(-6, 6)}`, `${within(1, 3)} ${within(0.2, 2)} ${within(1, 3)}`, look);
      });
      const { stage, hero } = await course(GROUND + heap.join(''), 'position="0 4 0"');
      const faults = [];
      for (let leg = 0; leg < 24; leg++) {
        const { x, z } = hero.position;
        const angle = Math.atan2(within(-5, 5) - z, within(-5, 5) - x);
        hero.move([5 * Math.cos(angle), 0, 5 * Math.sin(angle)]);
        if (leg % 3 === 0) hero.jump();
        for (let i = 0; i < 40; i++) {
          const from = hero.position;
          stage.step();
          const to = hero.position;
          const [across, up] = [Math.hypot(to.x - from.x, to.z - from.z), to.y - from.y];
          if (to.y < 0.895 || across > 0.25 || Math.abs(up) > 0.45) faults.push(`leg ${leg}: ${[to.y, across, up]}`);
        }
        hero.move(null);
        for (let i = 0; i < 5 || (i < 200 && !hero.grounded); i++) stage.step();
        stage.step(60);
        const rest = JSON.stringify(hero.position);
        stage.step(3);
        if (!hero.grounded || JSON.stringify(hero.position) !== rest)
          faults.push(`leg ${leg}: ${hero.grounded} ${rest} ${JSON.stringify(hero.position)}`);
      }
      expect(faults, faults.join('\n')).to.have.length(0);
    });
  }
});
