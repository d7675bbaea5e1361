import { expect } from '@open-wc/testing';
import { expectNear, expectWarnings, listen, stepUntil } from '../support/page.js';
import { NAV, YARD, actor, block, gap, goTo, level, wallWithGap } from './levels.js';

const HERO = (position) =>
  `<character-body id="hero" position="${position}"><player-control></player-control></character-body>`;
const CHASE = '<steer-chase id="rule"></steer-chase>';
const DECK = block('5 2.9 0', '6 0.2 12');

describe('steering on a <nav-mesh>', () => {
  it('goes round a wall and through a gap of one metre, up to the player', async () => {
    const { stage, foe, hero } = await level(
      NAV + YARD + wallWithGap(1) + HERO('5 0.9 0') + actor('-5 0.9 0', CHASE, 'id="foe"'),
    );
    const touches = listen(foe, 'collision-start');
    const steps = stepUntil(stage, () => touches.details.some(({ other }) => other === hero));
    // The shortest way is 13.5 m, at 5 m/s.
    expect(steps).to.be.within(155, 175);
  });

  it('measures `reach` along the way, and not through a wall', async () => {
    const rule = '<steer-chase reach="3"></steer-chase>';
    const { stage, foe, hero } = await level(
      NAV + YARD + wallWithGap(2) + HERO('1 0.9 0') + actor('-1 0.9 0', rule, 'id="foe"'),
    );
    stage.step(200);
    expect(foe.position.x).to.be.above(0);
    expect(gap(foe.position, hero.position)).to.be.closeTo(3, 0.02);
  });

  const stairs = Array.from({ length: 10 }, (_, i) =>
    block(`${-2.75 + i / 2} ${(i + 1) * 0.15} 4`, `0.5 ${(i + 1) * 0.3} 2`),
  );
  const ramp = block('-0.55 1.41 4', '6 0.2 2', 'rotation="0 0 30"');
  for (const [name, way] of Object.entries({ stairs: stairs.join(''), 'a ramp': ramp }))
    it(`climbs ${name} to the floor above, and comes back under it`, async () => {
      const route = goTo('5 3 -3') + goTo('5 0 -3');
      const { stage, foe } = await level(NAV + YARD + DECK + way + actor('5 0.9 -3', route, 'id="foe"'));
      const ends = listen(stage, 'path-end', 'path-blocked');
      stepUntil(stage, () => ends.length === 1);
      expectNear(foe.position, [5, 3.9, -3], 0.55);
      stepUntil(stage, () => ends.length === 2);
      expectNear(foe.position, [5, 0.9, -3], 0.55);
      expect(ends.types).to.eql(['path-end', 'path-end']);
      expect(ends.details[0].other).to.equal(foe);
    });

  it('carries a kinematic body up a ramp, and a dynamic one round a wall', async () => {
    const body = (id, more, point) =>
      `<rigid-body id="${id}" size="0.5" ${more}><actor-brain>${goTo(point)}</actor-brain></rigid-body>`;
    const { stage, cart, ball } = await level(
      NAV +
        YARD +
        DECK +
        ramp +
        block('-6 1 -4', '4 2 0.5') +
        body('cart', 'type="kinematic" position="5 0.25 -3"', '5 3 -3') +
        body('ball', 'shape="sphere" position="-6 0.25 -2"', '-6 0 -6'),
    );
    stage.step(420);
    expectNear(cart.position, [5, 3.25, -3], 0.55);
    expectNear(ball.position, [-6, 0.25, -6], 0.8);
  });

  it('goes as near as it can to a target that it cannot reach, keeps off the edge, and says so once', async () => {
    const isles = block('-4 -0.5 0', '6 1 10') + block('4 -0.5 3', '4 1 2');
    const { stage, foe, hero, rule } = await level(
      NAV + isles + HERO('4 0.9 3') + actor('-5 0.9 -3', CHASE, 'id="foe"'),
    );
    const events = listen(stage, 'path-blocked');
    stage.step(180);
    expectNear(foe.position, [-1.25, 0.9, 3], 0.15);
    expect(foe.velocity.x).to.equal(0);
    expect([events.length, events.targets[0], events.details[0].other, rule.blocked]).to.eql([1, rule, foe, true]);
    hero.position = '-6 0.9 3';
    stage.step();
    expect(rule.blocked).to.equal(false);
  });

  it('does not count a target as out of reach while it jumps, or stands in a corner', async () => {
    const corner = block('3.25 1 0', '0.5 2 7') + block('0 1 3.25', '7 2 0.5');
    const { stage, hero } = await level(NAV + YARD + corner + HERO('2.69 0.9 2.69') + actor('-8 0.9 -8', CHASE));
    const events = listen(stage, 'path-blocked');
    const touches = listen(hero, 'collision-start');
    stage.step(5);
    hero.jump();
    stepUntil(stage, () => touches.details.some(({ other }) => other.localName === 'character-body'));
    expect(events).to.have.length(0);
  });

  it('patrols round a wall, and passes over a point that it cannot reach', async () => {
    const patrol = '<steer-patrol points="3 0; 30 0; -3 0"></steer-patrol>';
    const { stage, foe } = await level(NAV + YARD + wallWithGap(2) + actor('-3 0.9 0', patrol, 'id="foe"'));
    for (const x of [3, 9.5, -3]) stepUntil(stage, () => gap(foe.position, { x, z: 0 }) < 0.8);
    expect(foe.grounded).to.equal(true);
  });

  it('flees along an edge, and not over it', async () => {
    const { stage, foe } = await level(
      NAV + YARD + HERO('6 0.9 0') + actor('8 0.9 0', '<steer-flee></steer-flee>', 'id="foe"'),
    );
    stage.step(200);
    expect(foe.grounded).to.equal(true);
    expect(Math.abs(foe.position.z)).to.be.above(9);
    expect(gap(foe.velocity, { x: 0, z: 0 })).to.equal(0);
  });

  it("keeps a page's own rule off edges, and gives it the way round walls", async () => {
    const { SteerRule } = await import('../../src/index.js');
    customElements.define(
      'steer-east',
      class extends SteerRule {
        steer(actor) {
          return actor.position.x < 2 ? this.wayTo(actor, { x: 3, y: 0, z: 0 }).direction : { x: 1, y: 0, z: 0 };
        }
      },
    );
    const { stage, foe } = await level(
      NAV + YARD + wallWithGap(2) + actor('-3 0.9 0', '<steer-east></steer-east>', 'id="foe"'),
    );
    stage.step(300);
    expect(foe.position.x).to.be.within(9.5, 9.9);
  });

  it('lets a ghost and a flier steer straight', async () => {
    const ghost = actor('-3 0.9 0', goTo('3 0.9 0'), 'id="ghost" collides-with="nothing" gravity-scale="0"', 'no-path');
    const flier = actor('-3 4 -3', goTo('3 5 -3'), 'id="flier" gravity-scale="0"');
    const cart = `<rigid-body id="cart" type="kinematic" position="-3 0.5 -6"><actor-brain no-path>${goTo('3 0.5 -6')}</actor-brain></rigid-body>`;
    const found = await level(NAV + YARD + wallWithGap(2) + ghost + flier + cart);
    found.stage.step(75);
    expectNear(found.ghost.position, [3, 0.9, 0], 0.55);
    expectNear(found.flier.position, [3, 5, -3], 0.55);
    expectNear(found.cart.position, [3, 0.5, -6], 0.55);
  });
});

describe('<nav-link>', () => {
  const ISLES = block('-4 -0.5 0', '6 1 6') + block('5 0.5 0', '6 1 6');

  it('has an actor jump a gap, one way unless it is two-way', async () => {
    const link = '<nav-link id="link" from="-1.5 0 2" to="2.5 1 2"></nav-link>';
    const route = goTo('6 1 -2') + goTo('-5 0 -2', 'id="back"');
    const found = await level(NAV + ISLES + link + actor('-5 0.9 -2', route, 'id="foe"'));
    const { stage, foe, back } = found;
    expect(stage.findPath('-5 0 2', '6 1 2').map(({ x }) => x)).to.eql([-5, -1.5, 2.5, 6]);
    const ends = listen(stage, 'path-end');
    stepUntil(stage, () => ends.length === 1);
    stage.step(90);
    expect([back.blocked, foe.position.x > 2]).to.eql([true, true]);
    found.link.twoWay = true;
    stepUntil(stage, () => ends.length === 2);
    expectNear(foe.position, [-5, 0.9, -2], 0.55);
  });

  it('drops from a floor above, and is exact across a restore and a save in the air', async () => {
    const link = '<scene-group position="2 0 0"><nav-link from="0.5 3 0" to="-1 0 0"></nav-link></scene-group>';
    const { stage, foe } = await level(NAV + YARD + DECK + link + actor('6 3.9 0', goTo('6 0 0'), 'id="foe"'));
    stepUntil(stage, () => stage.tick > 5 && !foe.grounded);
    stage.step(5);
    const [snapshot, file] = [stage.snapshot(), await stage.save()];
    const finish = () => (stage.step(150), foe.position);
    const end = finish();
    expectNear(end, [6, 0.9, 0], 0.55);
    stage.restore(snapshot);
    expect(finish()).to.eql(end);
    await stage.load(file);
    expect(finish()).to.eql(end);
  });

  it('reports a missing end, and a missing mesh', async () => {
    await level(`${NAV}${YARD}<nav-link from="0 0 0"></nav-link>`);
    await level(`${YARD}<nav-link from="0 0 0" to="1 0 0"></nav-link>`);
    expectWarnings('needs two points', 'needs a <nav-mesh>');
  });
});

describe('rules with or without a mesh', () => {
  it('<steer-to> goes to a point or an element once, and again when that is changed', async () => {
    const flag = '<scene-group id="flag" position="0 0 4"></scene-group>';
    const { stage, foe, rule } = await level(YARD + flag + actor('0 0.9 0', goTo('3 0', 'id="rule"'), 'id="foe"'));
    const ends = listen(stage, 'path-end');
    stage.step(60);
    expectNear(foe.position, [2.5, 0.9, 0], 0.1);
    foe.position = '0 0.9 0';
    stage.step(10);
    expect([ends.length, foe.position.x]).to.eql([1, 0]);
    Object.assign(rule, { point: null, target: 'flag' });
    stage.step(60);
    expectNear(foe.position, [0, 0.9, 3.5], 0.1);
    expect(ends).to.have.length(2);
  });

  it('`sight` takes the nearest target in view, past other actors, and within its angle', async () => {
    const prey = (id, position) => `<character-body id="${id}" class="prey" position="${position}"></character-body>`;
    const rule = '<steer-chase id="rule" target=".prey" sight speed="0"></steer-chase>';
    const found = await level(
      YARD +
        wallWithGap(2) +
        prey('hidden', '1 0.9 0') +
        prey('seen', '-1 0.9 -6') +
        '<character-body position="-1 0.9 -3"></character-body>' +
        actor('-1 0.9 0', rule, 'id="foe"'),
    );
    const { stage, foe, seen } = found;
    stage.step();
    expect(found.rule.nearestTarget(foe)).to.equal(seen);
    found.rule.sight = 120;
    expect(found.rule.nearestTarget(foe)).to.equal(null);
    foe.rotation = '0 150 0';
    expect(found.rule.nearestTarget(foe)).to.equal(seen);
  });

  it('<steer-wander> roams within its radius, on its own side of a wall, the same way for one seed', async () => {
    const wander = '<steer-wander radius="4" wait="0.1"></steer-wander>';
    const { stage, foe } = await level(NAV + YARD + wallWithGap(1) + actor('-2 0.9 -6', wander, 'id="foe"'));
    const roam = () => Array.from({ length: 60 }, () => (stage.step(10), foe.position));
    const points = roam();
    const gaps = points.map((point) => gap(point, { x: -2, z: -6 }));
    expect(Math.max(...gaps)).to.be.within(2.5, 4.05);
    expect(Math.max(...points.map(({ x }) => x))).to.be.below(0);
    expect(new Set(points.map(({ x, z }) => `${Math.floor(x)} ${Math.floor(z)}`)).size).to.be.above(10);
    stage.restart();
    expect(roam()).to.eql(points);
  });
});
