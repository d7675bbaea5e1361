import { expect } from '@open-wc/testing';
import { expectNear, listen, stepUntil } from '../support/page.js';
import { GROUND, block, course, ramp, spread, trace } from './course.js';

/** Boxes are measured by the motor itself, and the other kinds by Rapier. */
const COLLIDERS = ['', 'collider="mesh"'];

describe('<character-body> on foot', () => {
  for (const height of [0.9, 0.85, 0, 3]) {
    it(`comes to rest from a height of ${height}, and then does not move at all`, async () => {
      const { stage, hero } = await course(GROUND, `position="1 ${height} 2"`);
      stage.step(height > 1 ? 45 : 1);
      const rest = hero.position;
      expectNear(rest, [1, 0.9, 2]);
      expect(hero.matches(':state(grounded)')).to.equal(true);
      for (const state of trace(stage, 60, () => [hero.position, hero.velocity, hero.grounded]))
        expect(state).to.eql([rest, { x: 0, y: 0, z: 0 }, true]);
    });
  }

  it('walks at exactly its speed in every step, also on a ground of 2 km', async () => {
    const { stage, hero } = await course('<ground-plane size="2000"></ground-plane>');
    hero.move([3, 0, -4]);
    for (const velocity of trace(stage, 300, () => hero.velocity)) expectNear(velocity, [3, 0, -4]);
    expectNear(hero.position, [15, 0.9, -20]);
    hero.move(null);
    stage.step();
    expectNear(hero.velocity, [0, 0, 0]);
  });

  it('is not caught by the seams of a tiled floor or wall', async () => {
    const tiles = Array.from({ length: 9 }, (_, x) => block(`${x} -0.5 0`, '1') + block(`${x} 0.5 -0.8`, '1')).join('');
    const { stage, hero } = await course(tiles, 'position="0 6 0"');
    hero.move([3, 0, -4]);
    for (const { x } of trace(stage, 150, () => hero.velocity)) expect(x).to.be.closeTo(3, 1e-4);
  });

  for (const collider of COLLIDERS) {
    for (const [height, stepHeight, climbs] of [
      [0.1, 0.35, true],
      [0.35, 0.35, true],
      [0.37, 0.35, false],
      [0.6, 0.6, true],
      [0.09, 0.05, false],
    ]) {
      it(`${climbs ? 'climbs' : 'is stopped by'} ${height} m with a step-height of ${stepHeight} ${collider}`, async () => {
        const step = block(`6 ${height / 2} 0`, `10 ${height} 10`, collider);
        const { stage, hero } = await course(GROUND + step, `position="0 0.9 0" step-height="${stepHeight}"`);
        for (const speed of [0.6, 5]) {
          stage.restart();
          hero.move([speed, 0, 0]);
          expect(trace(stage, 180 / speed, () => hero.grounded)).not.to.include(false);
          if (climbs) expectNear(hero.position, [3, 0.9 + height, 0], 2e-3);
          else
            expect([hero.position.x < 0.8, hero.position.y.toFixed(3)], `${hero.position.x}`).to.eql([true, '0.900']);
        }
      });
    }

    it(`runs up and down stairs without leaving them ${collider}`, async () => {
      const stairs = [1, 2, 3, 4, 5].map((i) => block(`${4 + 0.3 * i} ${0.25 * i - 0.125} 0`, '6 0.25 4', collider));
      const { stage, hero } = await course(GROUND + stairs.join(''));
      for (const [speed, end] of [
        [5, [4, 2.15, 0]],
        [-5, [0, 0.9, 0]],
      ]) {
        hero.move([speed, 0, 0]);
        expect(trace(stage, 48, () => hero.grounded)).not.to.include(false);
        expectNear(hero.position, end, 2e-3);
      }
    });

    for (const degrees of [15, 50]) {
      it(`walks up ${degrees}°, stands on it and keeps to it on the way down ${collider}`, async () => {
        const { stage, hero } = await course(GROUND + ramp(degrees, collider));
        hero.move([0, 0, -5]);
        expect(trace(stage, 36, () => hero.grounded)).not.to.include(false);
        const angle = (degrees * Math.PI) / 180;
        expectNear(hero.position, [0, 0.6 + 2 * Math.tan(angle) + 0.3 / Math.cos(angle), -3], 2e-3);
        hero.move(null);
        const rest = hero.position;
        for (const position of trace(stage, 30, () => hero.position)) expect(position).to.eql(rest);
        hero.move([0, 0, 10]);
        expect(trace(stage, 18, () => hero.grounded)).not.to.include(false);
        expectNear(hero.position, [0, 0.9, 0], 2e-3);
      });
    }

    it(`neither walks nor jumps up a slope that is too steep, and slides down it ${collider}`, async () => {
      const { stage, hero } = await course(GROUND + ramp(55, collider));
      hero.move([0, 0, -5]);
      expect(spread(trace(stage, 60, () => hero.position.y))).to.be.below(1e-3);
      expect(Math.max(...trace(stage, 180, () => (hero.jump(), hero.position.y)))).to.be.below(2.11);
      hero.move(null);
      hero.position = [0, 4.5, -3];
      stage.step(120);
      expect([hero.position.y.toFixed(2), hero.grounded]).to.eql(['0.90', true]);
    });
  }

  it('walks about in one hollow mesh, and stays in it', async () => {
    const profile = '0 0; 4 0; 4 3; 3.5 3; 3.5 0.5; 0 0.5';
    const bowl = block('0 1 0', '8 3 8', `shape="lathe" profile="${profile}"`);
    const { stage, hero } = await course(bowl);
    hero.move([4, 0, 3]);
    expect(trace(stage, 120, () => hero.grounded)).not.to.include(false);
    expect(Math.hypot(hero.position.x, hero.position.z)).to.be.closeTo(3.2, 0.05);
    expect(hero.position.y).to.be.closeTo(0.9, 2e-3);
  });

  it('steps over a log, and not onto a step with no room above it', async () => {
    const log = block('1.5 0.15 0', '0.3 4 0.3', 'shape="cylinder" rotation="90 0 0"');
    const { stage, hero } = await course(GROUND + log + block('5 0.15 0', '2 0.3 4') + block('4.5 2.4 0', '3 1 4'));
    hero.move([3, 0, 0]);
    stage.step(120);
    expectNear(hero.position, [3.72, 0.95, 0], 0.06);
  });

  it('stands still in a sharp corner', async () => {
    const walls = [1, -1].map((side) => block(`3 1 ${0.7 * side}`, '6 2 0.2', `rotation="0 ${12 * side} 0"`));
    const { stage, hero } = await course(GROUND + walls.join(''));
    hero.move([5, 0, 0.5]);
    stage.step(90);
    for (const velocity of trace(stage, 20, () => hero.velocity)) expectNear(velocity, [0, 0, 0], 1e-3);
    expect(hero.position.x).to.be.within(4, 4.6);
  });

  it('keeps its height up to an edge, and then falls under gravity', async () => {
    const { stage, hero } = await course(block('0 -0.5 0', '2 1 2'));
    hero.move([1, 0, 0]);
    stage.step(70);
    expect([hero.grounded, hero.position.y.toFixed(4)]).to.eql([true, '0.9000']);
    hero.move([5, 0, 0]);
    stage.step(30);
    expect(hero.position.y).to.be.closeTo(0.9 - 9.81 / 8, 0.01);
  });

  it('does not pass through a thin wall or floor at speed', async () => {
    const { stage, hero } = await course(
      block('0 0 0', '90 0.02 9') + block('30 2 0', '0.02 4 9'),
      'position="0 90 0"',
    );
    stepUntil(stage, () => hero.grounded);
    hero.move([200, 0, 0]);
    stage.step(30);
    expectNear(hero.position, [29.69, 0.91, 0], 1e-4);
  });
});

describe('<character-body> jumping', () => {
  for (const rate of [30, 60, 144]) {
    it(`reaches its jump-height at ${rate} steps a second, and cannot jump again in the air`, async () => {
      const { stage, hero } = await course(GROUND, 'position="0 0.9 0" jump-height="2"', `rate="${rate}"`);
      stage.step();
      const heights = trace(stage, rate, () => (hero.jump(), hero.position.y));
      expect(Math.max(...heights)).to.be.closeTo(2.9, 3e-3);
    });
  }

  it('drops from a ceiling at once, with one contact', async () => {
    const { stage, hero, roof } = await course(GROUND + block('0 2.8 0', '4 1 4', 'id="roof"'));
    const events = listen(roof, 'collision-start', 'collision-end');
    hero.jump();
    const heights = trace(stage, 30, () => hero.position.y);
    expect(Math.max(...heights)).to.be.closeTo(1.4, 1e-4);
    expect([hero.grounded, events.types]).to.eql([true, ['collision-start', 'collision-end']]);
    expectNear(events.details[0].normal, [0, 1, 0]);
  });

  it('jumps just after running off an edge, and no later', async () => {
    const { stage, hero } = await course(block('0 -0.5 0', '2 1 2'));
    for (const [late, jumps] of [
      [4, true],
      [9, false],
    ]) {
      stage.restart();
      hero.move([5, 0, 0]);
      stage.step();
      stepUntil(stage, () => !hero.grounded);
      stage.step(late);
      hero.jump();
      stage.step();
      expect(hero.velocity.y > 0).to.equal(jumps);
    }
  });

  it('remembers a jump from just before landing, and no earlier', async () => {
    const { stage, hero } = await course(GROUND, 'position="0 3 0"');
    const fall = stepUntil(stage, () => hero.grounded);
    for (const [early, jumps] of [
      [5, true],
      [12, false],
    ]) {
      stage.restart();
      stage.step(fall - early);
      hero.jump();
      stage.step(early + 3);
      expect(hero.velocity.y > 0).to.equal(jumps);
    }
  });

  it('can jump out from between two steep slopes', async () => {
    const sides = [1, -1].map((side) => block(`${side} 0 0`, '0.2 6 4', `rotation="0 0 ${-25 * side}"`));
    const { stage, hero } = await course(sides.join(''), 'position="0.1 2 0"');
    stepUntil(stage, () => hero.grounded, 120);
    const { y } = hero.position;
    hero.jump();
    stage.step(20);
    expect(hero.position.y).to.be.above(y + 1);
  });

  it('is thrown by its velocity, and comes back from out of bounds at rest', async () => {
    const { stage, hero } = await course(block('0 -0.5 0', '2 1 2'), 'position="0 0.9 0"', 'fall-limit="5"');
    stage.step();
    hero.velocity = [3, 9.81, 0];
    stage.step(60);
    expectNear(hero.velocity, [3, 0, 0]);
    expectNear(hero.position, [3, 0.9 + 9.81 / 2, 0]);
    stepUntil(stage, () => hero.matches(':state(out-of-bounds)'));
    hero.position = [0, 5, 0];
    stage.step();
    expect(hero.velocity.y).to.be.closeTo(-9.81 / 60, 1e-6);
  });
});

describe('<character-body> flying and on planes', () => {
  it('flies at zero gravity, slides along a wall and does not jump', async () => {
    const { stage, hero } = await course(block('2 0 0', '1 20 20'), '', 'gravity="0"');
    hero.move([3, 2, 1]);
    hero.jump();
    stage.step(60);
    expectNear(hero.position, [1.2, 2, 1], 1e-5);
    expectNear(hero.velocity, [0, 2, 1], 1e-5);
  });

  it('keeps its height when planar on a ground', async () => {
    const { stage, hero } = await course(
      GROUND + block('2 0.6 0', '1', 'shape="sphere"'),
      'planar position="0 1.5 0.1"',
    );
    hero.move([3, 2, 0]);
    expect(spread(trace(stage, 60, () => hero.position.y))).to.equal(0);
    expect(hero.position.z).to.be.above(0.3);
  });

  it('keeps its depth when planar on a backdrop, where it still falls and jumps', async () => {
    const scene = `<backdrop-plane></backdrop-plane>${GROUND}${block('2 2 1.3', '1 4 1', 'shape="cylinder"')}`;
    const { stage, hero } = await course(scene, 'planar position="0 2 1"');
    hero.move([3, 0, 3]);
    expect(spread(trace(stage, 90, () => hero.position.z))).to.equal(0);
    expectNear(hero.position, [2 - Math.sqrt(0.55), 0.9, 1], 5e-3);
    hero.jump();
    stage.step(5);
    expect(hero.velocity.y).to.be.above(3);
    expect(hero.rotation.y).to.be.within(44, 91);
  });

  it('turns to its heading and keeps it, unless it has no-turn', async () => {
    const { stage, hero } = await course(GROUND);
    hero.move([-2, 0, 0]);
    stage.step(2);
    expect(hero.rotation.y).to.be.within(-60, -5);
    stage.step(15);
    hero.move([0, 0, 0]);
    stage.step(5);
    hero.noTurn = true;
    hero.move([2, 0, 0]);
    stage.step(5);
    expectNear(hero.rotation, [0, -90, 0], 0.01);
  });

  it('does not turn a sprite on a backdrop edge-on', async () => {
    const { stage, hero } = await course(`<backdrop-plane></backdrop-plane>${GROUND}`, 'planar position="0 0.9 0"');
    hero.innerHTML = '<flat-sprite color="red"></flat-sprite>';
    hero.move([-2, 0, 0]);
    stage.step(20);
    expectNear(hero.rotation, [0, 0, 0]);
  });
});
