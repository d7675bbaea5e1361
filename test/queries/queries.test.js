import { expect } from '@open-wc/testing';
import { GROUND, SPACE } from '../support/bodies.js';
import { byId, expectNear, expectWarnings, listen, stageOf } from '../support/page.js';

const ids = (elements) => elements.map(({ id }) => id).join(' ');
const fixed = (id, position, more = '') =>
  `<rigid-body id="${id}" type="fixed" position="${position}" ${more}></rigid-body>`;

describe('stage.overlap', () => {
  const YARD = `${GROUND}${fixed('far', '4 0.5 0')}${fixed('near', '0 0.5 2')}${fixed('wall', '-1.5 0.5 9', 'size="1 1 20"')}
    ${fixed('corner', '4 0.5 4')}<trigger-zone id="zone" position="0 0.5 -3"></trigger-zone>`;

  it('lists the bodies with any part in a ball, by their nearest points, and no plane', async () => {
    const stage = await stageOf(YARD);
    const { near, wall } = byId(stage);
    for (const steps of [0, 1]) {
      stage.step(steps);
      expect(ids(stage.overlap('0 0.5 0', 4))).to.equal('wall near far');
      expect(ids(stage.overlap('0 0.5 0', 4, { zones: true, ignore: wall }))).to.equal('near zone far');
      expect(ids(stage.overlap('0 0.5 0', 4, { match: '#far' }))).to.equal('far');
      expect(ids(stage.overlap(near, 1.1))).to.equal('wall');
    }
  });

  it('sees changes at once between steps, and gives equal bodies in one order after a restore', async () => {
    const stage = await stageOf(fixed('a', '2 0 0') + fixed('b', '-2 0 0') + fixed('c', '0 0 2') + fixed('d', '0 9 0'));
    const { a, d } = byId(stage);
    stage.step();
    const before = stage.snapshot();
    a.despawn();
    d.position = '0 1 0';
    expect(ids(stage.overlap(0, 3))).to.equal('d b c');
    stage.restore(before);
    expect(ids(stage.overlap(0, 3))).to.equal('a b c');
  });

  it('reports a bad argument, and finds nothing', async () => {
    const stage = await stageOf(YARD);
    expect([stage.overlap(0), stage.overlap('here', 2), stage.overlap(0, 0.1, { mach: 'a' })].flat()).to.eql([]);
    expect([stage.nearest('[', 0), stage.nearest('#far', 0, -1), stage.sweep(0, '1 0 0', { radius: 'x' })]).to.eql([
      null,
      null,
      null,
    ]);
    expectWarnings('overlap(', 'overlap(here)', 'did you mean "match"', 'nearest([)', 'nearest(-1)', 'sweep(x)');
  });
});

describe('stage.nearest', () => {
  const POSTS = [3, -1, 1, 8]
    .map((x, i) => `<mesh-shape id="p${i}" class="post" position="${x} 0 0"></mesh-shape>`)
    .join('');

  it('needs no physics, prefers the first of equals, and skips what is out of the game', async () => {
    const stage = await stageOf(`${POSTS}<mesh-shape class="post" cosmetic></mesh-shape><p class="post"></p>`);
    const { p0, p1, p2, p3 } = byId(stage);
    expect(stage.nearest('.post', 0)).to.equal(p1);
    expect(stage.nearest('.post', 0, 0.9)).to.equal(null);
    expect(stage.nearest('mesh-shape', p3)).to.equal(p0);
    expect(stage.nearest('p3', 0)).to.equal(p3);
    p1.despawn();
    expect(stage.nearest('.post', 0)).to.equal(p2);
  });

  it('follows what a step changes, and what physics moves', async () => {
    const stage = await stageOf(
      `${POSTS}<rigid-body id="shot" class="post" position="0 4 0" velocity="0 -120 0"></rigid-body>
`,
      SPACE,
    );
    const { p1, p2, p3 } = byId(stage);
    const found = [];
    const look = (at = 0) => found.push(stage.nearest('.post', at));
    stage.addEventListener(
      'step',
      () => {
        look();
        p1.className = '';
        look();
        p2.disable();
        look();
        p3.position = '2.5 0 0';
        look();
      },
      { once: true },
    );
    stage.step();
    stage.addEventListener('step', () => look(), { once: true });
    stage.step();
    expect(ids(found)).to.equal('p1 p2 p0 p3 shot');
  });

  it('is an expression function, which measures from its own element by default', async () => {
    const stage = await stageOf(`${POSTS}<scene-group position="7 0 0"><flow-activator event="step" from="hybrid-stage">
      <flow-set name="found" value="[nearest('.post').id, nearest('.post', '#p3').id, nearest('.post', [0, 5, 0], 2)]"></flow-set>
    </flow-activator></scene-group>`);
    stage.step();
    expect(stage.vars.found).to.eql(['p3', 'p0', null]);
  });
});

describe('stage.sweep', () => {
  it('stops at what a ray passes by, before and after Rapier has indexed it', async () => {
    const stage = await stageOf(fixed('ball', '0.6 0 -5', 'shape="sphere"') + fixed('wall', '0 0 -9', 'size="9 9 1"'));
    const { ball, wall } = byId(stage);
    for (const steps of [0, 1]) {
      stage.step(steps);
      expect(stage.raycast(0, '0 0 -1').element).to.equal(wall);
      const hit = stage.sweep(0, '0 0 -1', { radius: 0.5 });
      expect(hit.element).to.equal(ball);
      expect(hit.distance).to.be.closeTo(4.2, 1e-3);
      expectNear(hit.normal, [-0.6, 0, 0.8], 0.01);
      expectNear(hit.point, [0.3, 0, -4.6], 0.01);
      expect(stage.sweep(0, '0 0 -1', { maxDistance: 4 })).to.equal(null);
      expect(stage.sweep(0, '0 0 -1', { ignore: ball }).distance).to.be.closeTo(8, 1e-3);
      expect(stage.sweep('0 0 -8.4', '1 0 0').distance).to.equal(0);
    }
  });

  it('lands on a ground with or without physics, and on a fixed mesh', async () => {
    const ring = fixed('ring', '20 2 0', 'shape="torus" size="4 1 4"');
    for (const more of ['', ring]) {
      const stage = await stageOf(GROUND + more);
      stage.step();
      const hit = stage.sweep('3 4.25 0', '3 -4 0', { radius: 0.25 });
      expect(hit.distance).to.be.closeTo(5, 1e-3);
      expectNear(hit.point, [6, 0, 0], 1e-3);
      if (!more) continue;
      expect(stage.sweep('20 9 0', '0 -1 0', { radius: 0.5 }).element.localName).to.equal('ground-plane');
      expect(stage.sweep('20 9 0', '0 -1 0', { radius: 1.4 }).element.id).to.equal('ring');
    }
  });
});

describe('<ray-cast>', () => {
  const range = (attributes = '') =>
    stageOf(
      `<rigid-body id="turret" type="fixed" rotation="0 90 0"><ray-cast id="gun" ${attributes}></ray-cast></rigid-body>
      <rigid-body id="crate" position="5 0 0" mass="2"><hit-points id="life" max="9"></hit-points></rigid-body>
      ${fixed('wall', '9 0 0', 'size="1 20 20"')}`,
      SPACE,
    );

  it('pushes and hurts what is along its nose, through its own body', async () => {
    const stage = await range('damage="2" push="6" event="action-press" from="hybrid-stage"');
    const { crate, life, gun } = byId(stage);
    const events = listen(stage, 'damage', 'ray-hit');
    stage.input.set('fire', true);
    stage.step();
    expect(events.types).to.eql(['damage', 'ray-hit']);
    const [wound, { other, point, normal, distance }] = events.details;
    expect([wound.other, other, life.value]).to.eql([gun, crate, 7]);
    expect(distance).to.be.closeTo(4.5, 1e-4);
    expectNear(point, [4.5, 0, 0], 1e-4);
    expectNear(normal, [-1, 0, 0], 1e-4);
    expectNear(crate.velocity, [3, 0, 0], 1e-3);
  });

  it('misses past its range, and passes through what does not match', async () => {
    const stage = await range('range="4" match="#wall" event="action-press" from="hybrid-stage"');
    const { gun, wall } = byId(stage);
    const events = listen(stage, 'ray-hit', 'ray-miss');
    gun.cast();
    gun.range = 20;
    stage.input.set('fire', true);
    stage.step();
    gun.disable();
    gun.cast();
    expect(events.types).to.eql(['ray-miss', 'ray-hit']);
    expectNear(events.details[0].point, [4, 0, 0]);
    expect(events.details[1].other).to.equal(wall);
  });

  it('scatters within its spread, alike after a restore', async () => {
    const stage = await range('spread="20" match="#wall"');
    const hits = listen(stage, 'ray-hit');
    const before = stage.snapshot();
    const volley = () => {
      for (let i = 0; i < 60; i++) byId(stage).gun.cast();
      return hits
        .splice(0)
        .map(({ detail: { point } }) => (Math.atan2(Math.hypot(point.y, point.z), point.x) * 180) / Math.PI);
    };
    const angles = volley();
    expect(Math.max(...angles)).to.be.within(18, 20.001);
    expect(Math.min(...angles)).to.be.below(8);
    stage.restore(before);
    expect(volley()).to.eql(angles);
  });
});
