import { expect } from '@open-wc/testing';
import { byId, expectNear, listen, stageOf, stepUntil } from '../support/page.js';
import { GROUND, block, course, ramp, spread, trace } from './course.js';

const CONTACT = ['collision-start', 'collision-end'];
const platform = (attributes) =>
  `<rigid-body id="deck" position="0 -0.25 0" size="8 0.5 8" ${attributes}></rigid-body>`;
const crate = (attributes) => `<rigid-body id="crate" position="2 0.5 0" ${attributes}></rigid-body>`;
const between = (a, b) => Object.fromEntries([...'xyz'].map((axis) => [axis, b.position[axis] - a.position[axis]]));

describe('<character-body> on platforms', () => {
  for (const kind of ['type="kinematic"', 'gravity-scale="0"']) {
    for (const velocity of ['0 3 0', '0 -3 0', '3 0 1', '-2 1 0']) {
      it(`rides ${kind} at ${velocity}, and jumps off and back on`, async () => {
        const { stage, hero, deck } = await course(platform(kind));
        const events = listen(hero, ...CONTACT);
        stage.step(2);
        deck.velocity = velocity;
        for (const [offset, grounded] of trace(stage, 60, () => [between(deck, hero), hero.grounded])) {
          expectNear(offset, [0, 1.15, 0], 1e-4);
          expect(grounded).to.equal(true);
        }
        expectNear(hero.velocity, velocity.split(' ').map(Number), 1e-3);
        expect(events.types).to.eql(['collision-start']);
        hero.jump();
        stage.step(25);
        expect(between(deck, hero).y).to.be.above(2.2);
        stepUntil(stage, () => hero.grounded);
        expectNear(between(deck, hero), [0, 1.15, 0], 0.06);
        expect(events.types).to.eql(['collision-start', 'collision-end', 'collision-start']);
      });
    }

    it(`goes round with ${kind}, and turns with it`, async () => {
      const { stage, hero, deck } = await course(platform(`${kind} shape="cylinder"`), 'position="2 0.9 0"');
      stage.step(2);
      deck.spin = [0, 90, 0];
      stage.step(60);
      expectNear(hero.position, [0, 0.9, -2], 0.01);
      expect(hero.rotation.y).to.be.closeTo(90, 0.3);
    });
  }

  it('rides a platform whose position the page writes, and is wiped off it by a wall', async () => {
    const { stage, hero, deck } = await course(platform('type="kinematic"') + block('2 1.5 0', '1 2 8'));
    stage.addEventListener('step', () => (deck.position = [stage.time * 2, -0.25, 0]));
    stage.step(90);
    expectNear(hero.position, [1.2, 0.9, 0], 1e-4);
    stepUntil(stage, () => !hero.grounded, 120);
  });

  it('stays on a crate that falls, and lets it go to sleep', async () => {
    const { stage, hero, crate: box } = await course(GROUND + crate(''), 'position="2 3.9 0"');
    box.position = [2, 2.5, 0];
    stepUntil(stage, () => box.sleeping, 400);
    expectNear(hero.position, [2, 1.9, 0], 0.02);
    box.despawn();
    stage.step(40);
    expect(hero.position.y).to.be.closeTo(0.9, 1e-6);
  });

  it('tips a plank with its weight', async () => {
    const plank = '<rigid-body id="plank" position="0 1.1 0" size="6 0.2 1" mass="40"></rigid-body>';
    const { stage, hero } = await course(GROUND + block('0 0.5 0', '0.6 1 2') + plank, 'position="2.5 2.1 0"');
    stage.step(60);
    expect(hero.position.y).to.be.closeTo(2.1, 0.02);
    hero.weight = 70;
    stage.step(90);
    expect([hero.position.y < 1.5, hero.grounded]).to.eql([true, true]);
  });
});

describe('<character-body> among bodies', () => {
  it('is shoved by a kinematic body, and never through a wall', async () => {
    const ram = '<rigid-body id="ram" type="kinematic" position="-2 1 0" size="1 2 4" velocity="2 0 0"></rigid-body>';
    const { stage, hero, ram: pusher } = await course(GROUND + ram + block('3 1 0', '0.1 2 9'));
    const events = listen(pusher, ...CONTACT);
    stage.step(90);
    expectNear(hero.position, [1.8, 0.9, 0], 1e-4);
    expectNear(hero.velocity, [2, 0, 0], 1e-3);
    const shoves = events.filter(({ detail }) => detail.other === hero);
    expect(shoves.map(({ type, detail }) => [type, detail.speed.toFixed(2)])).to.eql([['collision-start', '2.00']]);
    expect(Math.max(...trace(stage, 90, () => hero.position.x))).to.be.below(2.66);
  });

  it('is not pressed through the floor by a lift that comes down', async () => {
    const lift = '<rigid-body type="kinematic" position="0 2.5 0" size="4 0.3 4" velocity="0 -1 0"></rigid-body>';
    const { stage, hero } = await course(GROUND + lift);
    expect(Math.min(...trace(stage, 150, () => hero.position.y))).to.be.above(0.89);
  });

  for (const [mass, least, most] of [
    [1, 5.8, 6.1],
    [80, 2.2, 5],
    [500, 1.19, 1.22],
  ]) {
    it(`wakes and pushes a sleeping crate of ${mass} kg in one contact`, async () => {
      const { stage, hero, crate: box } = await course(GROUND + crate(`mass="${mass}"`));
      stepUntil(stage, () => box.sleeping);
      const events = listen(hero, ...CONTACT);
      hero.move([3, 0, 0]);
      stage.step(120);
      expect(hero.position.x).to.be.within(least, most);
      expectNear(between(hero, box), [0.8, -0.4, 0], 0.05);
      hero.move([-3, 0, 0]);
      stage.step(10);
      expect(events.types).to.eql(CONTACT);
      const { other, normal, speed, velocity, otherVelocity, point } = events.details[0];
      expect([other, speed.toFixed(2)]).to.eql([box, '3.00']);
      expectNear(normal, [-1, 0, 0], 1e-2);
      expectNear(velocity, [3, 0, 0]);
      expectNear(otherVelocity, [0, 0, 0]);
      expect(point.x).to.be.closeTo(1.5, 0.01);
    });
  }

  it('cannot push a crate into a wall', async () => {
    const { stage, hero, crate: box } = await course(GROUND + crate('') + block('4 1 0', '1 2 4'));
    hero.move([5, 0, 0]);
    stage.step(90);
    expect(spread(trace(stage, 30, () => hero.position.x))).to.be.below(0.01);
    expectNear(box.position, [3, 0.5, 0], 0.03);
  });

  it('kicks a small ball and walks onto a loose plank', async () => {
    const loose = `<rigid-body id="ball" shape="sphere" size="0.3" position="1 0.15 0.1"></rigid-body>
      <rigid-body position="-3 0.1 0" size="3 0.2 1"></rigid-body>`;
    const { stage, hero, ball } = await course(GROUND + loose);
    hero.move([3, 0, 0]);
    expect(spread(trace(stage, 30, () => hero.position.y))).to.be.below(1e-3);
    expect(ball.position.x).to.be.above(1.4);
    hero.move([-3, 0, 0]);
    stage.step(90);
    expectNear(hero.position, [-3, 1.1, 0], 0.2);
    expect(hero.position.y).to.be.closeTo(1.1, 0.01);
  });

  it('stands firm when a body hits it, in one contact', async () => {
    const ball =
      '<rigid-body shape="sphere" size="0.4" position="3 1 0" velocity="-9 0 0" gravity-scale="0" bounce="1"></rigid-body>';
    const { stage, hero } = await course(GROUND + ball);
    stage.step(2);
    const events = listen(hero, ...CONTACT);
    stage.step(60);
    expectNear(hero.position, [0, 0.9, 0]);
    expect(events.types).to.eql(CONTACT);
    expect(events.details[0].speed).to.be.closeTo(9, 0.01);
  });

  it('meets another head-on in one contact, and slips past one that is off its line', async () => {
    const { stage, hero, twin } = await course(
      `${GROUND}<character-body id="twin" position="3 0.9 0"></character-body>`,
    );
    stage.step();
    const events = listen(hero, ...CONTACT);
    hero.move([3, 0, 0]);
    twin.move([-2, 0, 0]);
    stage.step(60);
    expectNear(between(hero, twin), [0.6, 0, 0], 0.011);
    expect(events.details.map(({ speed, normal }) => [speed.toFixed(2), normal.x])).to.eql([['5.00', -1]]);
    twin.position = { ...twin.position, z: 0.1 };
    stage.step(60);
    expect(between(hero, twin).x).to.be.below(-1);
    expect(events.types).to.eql(CONTACT);
  });

  it('parts from another that starts in the same place, and passes through other layers', async () => {
    const others = `<character-body id="twin" position="0 0.9 0"></character-body>${block('-2 1 0', '1 2 4', 'layer="ghost"')}`;
    const { stage, hero, twin } = await course(GROUND + others, 'position="0 0.9 0" collides-with="default"');
    stage.step(3);
    const { x, y, z } = between(hero, twin);
    expectNear({ x: Math.hypot(x, z), y }, [0.6, 0], 0.011);
    twin.remove();
    const start = hero.position.x;
    hero.move([-4, 0, 0]);
    stage.step(60);
    expect(hero.position.x - start).to.be.closeTo(-4, 1e-6);
  });

  it('fires one start and one end event for a landing, a wall and a zone', async () => {
    const scene = `${GROUND}${block('4 1 0', '1 2 40', 'id="wall"')}<trigger-zone id="zone" position="1.5 1 0"></trigger-zone>`;
    const { stage, hero } = await course(scene, 'position="0 2.9 0"');
    const events = listen(stage, 'zone-enter', 'zone-exit');
    const contacts = listen(hero, ...CONTACT);
    stage.step(50);
    for (const move of [
      [4, 0, 0],
      [4, 0, 3],
      [0, 0, 0],
      [-1, 0, 0],
    ]) {
      hero.move(move);
      stage.step(60);
    }
    hero.jump();
    stage.step(3);
    const told = contacts.map(({ type, detail }) => `${type.slice(10)} ${detail.other.id}`);
    expect(told).to.eql(['start ground', 'start wall', 'end wall', 'end ground']);
    expect(contacts.details[0].speed).to.be.closeTo(Math.sqrt(4 * 9.81), 0.15);
    expectNear(contacts.details[0].normal, [0, 1, 0], 1e-3);
    expect(events.types).to.eql(['zone-enter', 'zone-exit']);
  });

  it('runs the same from a snapshot at any moment, and after a restart', async () => {
    const scene = `${GROUND}${ramp(25)}${crate('mass="5"')}
      <rigid-body type="kinematic" shape="cylinder" position="-2 0.1 2" size="4 0.2 4" spin="0 50 0"></rigid-body>`;
    const { stage, hero } = await course(scene, 'position="0 0.9 0" acceleration="30"');
    stage.addEventListener('step', ({ detail: { tick } }) => {
      hero.move([4 * Math.cos(tick / 35), 0, 4 * Math.sin(tick / 22)]);
      if (tick % 70 === 0) hero.jump();
    });
    const snapshots = Array.from({ length: 6 }, () => (stage.step(37), stage.snapshot()));
    stage.step(300 - stage.tick);
    const hash = stage.hash();
    for (const snapshot of [...snapshots, null]) {
      if (snapshot) stage.restore(snapshot);
      else stage.restart();
      stage.step(300 - stage.tick);
      expect(stage.hash(), `from ${snapshot?.tick}`).to.equal(hash);
    }
  });
});

describe('<player-control>', () => {
  const driven = (tag, id, attributes, player = 1) =>
    `<${tag} id="${id}" ${attributes}><player-control player="${player}"></player-control></${tag}>`;

  it('walks away from the camera at its speed, and jumps', async () => {
    const camera = '<stage-camera position="10 5 0" look-at="0 0 0"></stage-camera>';
    const stage = await stageOf(GROUND + camera + driven('character-body', 'hero', 'position="0 0.9 0" speed="3"'));
    const { hero } = byId(stage);
    stage.draw();
    stage.input.set('move', [0, 1]);
    stage.step(60);
    expectNear(hero.position, [-3, 0.9, 0], 1e-3);
    stage.input.set('move', [0.5, 0]);
    stage.input.set('jump', true);
    stage.step();
    expectNear(hero.velocity, [0, 4.69, -1.5], 0.01);
    stage.step(90);
    expect(hero.grounded).to.equal(true);
  });

  it('drives each body from its own player, and lets gravity act', async () => {
    const stage = await stageOf(
      driven('rigid-body', 'one', '') + driven('character-body', 'two', 'position="9 0 0"', 2),
    );
    const { one, two } = byId(stage);
    stage.input.set('move', [1, 0]);
    stage.input.set('move', [-1, 0], 2);
    stage.step(30);
    expectNear(one.velocity, [5, -4.905, 0], 0.01);
    expectNear(two.velocity, [-5, -4.905, 0], 0.01);
  });

  it('runs across a backdrop at full speed with up held too', async () => {
    const stage =
      await stageOf(`<backdrop-plane></backdrop-plane>${GROUND}${driven('character-body', 'hero', 'planar position="0 0.9 0"')}
      ${driven('character-body', 'bird', 'planar position="0 5 0" gravity-scale="0"')}`);
    stage.input.set('move', [1, 1]);
    stage.step(5);
    expectNear(byId(stage).hero.velocity, [5, 0, 0]);
    expectNear(byId(stage).bird.velocity, [5 * Math.SQRT1_2, 5 * Math.SQRT1_2, 0]);
  });

  it('keeps a velocity that the page set until it lands', async () => {
    const stage = await stageOf(GROUND + driven('character-body', 'hero', 'position="0 0.9 0"'));
    const { hero } = byId(stage);
    stage.step(2);
    hero.velocity = [6, 4.905, 0];
    stage.step(90);
    expectNear(hero.position, [6, 0.9, 0], 0.11);
  });

  it('runs on over a spring, and skids from a blow when it has an acceleration', async () => {
    const stage = await stageOf(GROUND + driven('character-body', 'hero', 'position="0 0.9 0" acceleration="20"'));
    const { hero } = byId(stage);
    stage.step(2);
    hero.velocity = [-10, 0, 0];
    stage.step(40);
    expectNear(hero.position, [-2.5, 0.9, 0], 0.1);
    stage.input.set('move', [1, 0]);
    stage.step(20);
    hero.velocity = [0, 9.81, 0];
    stage.step(60);
    expectNear(hero.velocity, [5, 0, 0]);
  });

  it('gathers speed by its acceleration, so that one ball can shove another', async () => {
    const ball = 'shape="sphere" acceleration="6" bounce="1"';
    const stage = await stageOf(
      driven('rigid-body', 'one', ball) + driven('rigid-body', 'two', `${ball} position="4 0 0"`, 2),
      'gravity="0"',
    );
    const { one, two } = byId(stage);
    stage.input.set('move', [1, 0]);
    stage.step(30);
    expect(one.velocity.x).to.be.closeTo(3, 1e-3);
    stepUntil(stage, () => two.velocity.x > 1);
    stage.input.set('move', null);
    stage.step(90);
    expect(two.position.x).to.be.within(5.5, 6.6);
    expectNear(two.velocity, [0, 0, 0]);
  });
});
