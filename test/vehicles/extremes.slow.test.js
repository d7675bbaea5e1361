import { expect } from '@open-wc/testing';
import { byId, expectWarnings, stageOf, takeWarnings } from '../support/page.js';
import { GROUND } from './fleet.js';

const ROAD = '<scene-path id="road" closed points="0 0 0; 0 0 60; 40 0 30"></scene-path>';
const BRAIN = '<actor-brain><steer-follow path="road"></steer-follow></actor-brain>';
const wheel = (attributes) => `<vehicle-wheel ${attributes}></vehicle-wheel>`;

describe('an odd vehicle', () => {
  for (const conditions of ['', 'gravity="0"', 'gravity="0 9 0"'])
    it(`keeps all its numbers finite ${conditions}`, async () => {
      const odd = [
        ...[
          'scale="0"',
          'scale="-1 1 1"',
          'scale="1 1 -1"',
          'size="1e-6"',
          'size="300"',
          'shape="plane"',
          'shape="sphere"',
        ],
        ...['speed="1e-200"', 'speed="1e9"', 'acceleration="1e9"', 'grip="100"', 'grip="1e-9"', 'steer-angle="0"'],
        ...['mass="1e-9"', 'mass="1e9"', 'type="fixed"', 'type="kinematic"', 'lock="rotation"', 'gravity-scale="-1"'],
      ].map((attributes) => [attributes, '']);
      for (const each of [
        '',
        'radius="1e-9"',
        'radius="500"',
        'travel="1e-9"',
        'travel="1e6"',
        'damping="0"',
        'steers',
      ])
        odd.push(['', wheel(each)]);
      const markup = odd.map(
        ([attributes, inside]) =>
          `<vehicle-body ${attributes} layer="cars" collides-with="default" position="0 1 0">${inside}${BRAIN}</vehicle-body>`,
      );
      const stage = await stageOf(GROUND + ROAD + markup.join(''), conditions);
      stage.step(120);
      stage.draw();
      stage.querySelectorAll('vehicle-body').forEach(({ position, velocity, revs, throttle, steering }, i) => {
        const numbers = [...Object.values(position), ...Object.values(velocity), revs, throttle, steering];
        expect(numbers.every(Number.isFinite), `${odd[i]}: ${numbers}`).to.equal(true);
      });
      await stage.load(await stage.save());
      expect(takeWarnings().filter((text) => !/the limit of|is flat/.test(text))).to.eql([]);
    });

  it('with too many wheels gives one problem, and drives', async () => {
    const wheels = Array.from({ length: 500 }, (_, i) =>
      wheel(`position="${i % 2 ? 1 : -1} -0.5 ${i % 4 < 2 ? 1 : -1}"`),
    );
    const stage = await stageOf(
      `${GROUND}<vehicle-body position="0 1 0" throttle="1">${wheels.join('')}</vehicle-body>`,
    );
    stage.step(60);
    expectWarnings('more than 32 wheels');
    expect(stage.lastElementChild.forwardSpeed).to.be.above(5);
  });

  it('that is spawned, disabled or removed comes back exactly from a snapshot, and leaves nothing drawn', async () => {
    const stage = await stageOf(`${GROUND}${ROAD}<stage-camera position="0 40 -40" look-at="0"></stage-camera>
      <template id="rival"><vehicle-body>${BRAIN}</vehicle-body></template>`);
    const triangles = () => (stage.draw(), stage.stats.triangles);
    const empty = triangles();
    const play = () => {
      stage.step(20);
      stage.querySelector('vehicle-body').disabled = true;
      stage.step(5);
      stage.querySelector('vehicle-body').disabled = false;
      stage.step(20);
      return stage.hash();
    };
    const car = stage.spawn(byId(stage).rival, { position: '0 1 0' });
    stage.step(40);
    const snapshot = stage.snapshot();
    const hash = play();
    expect(triangles()).to.be.above(empty);
    car.despawn();
    stage.step(2);
    expect(triangles()).to.equal(empty);
    stage.restore(snapshot);
    expect(play()).to.equal(hash);
    expect(stage.querySelector('vehicle-body').forwardSpeed).to.be.above(5);
  });
});
