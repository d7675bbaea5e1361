import { expect } from '@open-wc/testing';
import { Lifetimes } from '../../src/features/particles/lifetimes.js';
import { pageRenderer } from '../../src/render/renderer/page-renderer.js';
import { byId, expectWarnings, nextTask, stageOf } from '../support/page.js';
import { brightness, colorAt, isBlue, isGreen, isRed, pixelAt, region } from '../support/pixels.js';

/** Ten pixels a metre, with the origin at (160, 90). */
const CAMERA = '<stage-camera projection="orthographic" view-height="18" position="0 0 20" look-at="0"></stage-camera>';
/** Red dots that never move or change. If an attribute is repeated, HTML uses the first. */
const PLAIN = 'color="red" life="2" speed="0" size="1" end-size="1" end-opacity="1" drag="0"';

const emitter = (attributes) => `<particle-emitter id="dust" ${attributes} ${PLAIN}></particle-emitter>`;

async function sceneOf(markup, attributes = '') {
  const stage = await stageOf(CAMERA + markup, `background="black" ${attributes}`);
  return { stage, ...byId(stage) };
}

/** Where the red is, in metres. */
function red(stage) {
  const { count, x, y, width, height } = region(stage.capture(), isRed);
  return { count, x: (x - 160) / 10, y: (90 - y) / 10, width: width / 10, height: height / 10 };
}

function expectRedAt(stage, x, y) {
  const found = red(stage);
  expect(found.x).to.be.closeTo(x, 0.25);
  expect(found.y).to.be.closeTo(y, 0.25);
}

describe('<particle-emitter>', () => {
  it('draws a burst in one call, and costs no call and no frame before or after', async () => {
    const { stage, dust } = await sceneOf(emitter('burst="500" position="3 2 0" life="1"'));
    stage.draw();
    const idle = stage.stats;
    const { programs } = pageRenderer().three.info;
    const compiled = programs.length;
    dust.play();
    expectRedAt(stage, 3, 2);
    expect(programs, 'shaders').to.have.length(compiled);
    expect(stage.stats).to.include({ particles: 500, drawCalls: idle.drawCalls + 1 });
    stage.step(59);
    expect(stage.stats.particles).to.equal(500);
    stage.step();
    expect(stage.stats.particles).to.equal(0);
    expect(red(stage).count).to.equal(0);
    stage.step();
    const { frames } = stage.stats;
    for (let i = 0; i < 5; i++) stage.advance(1 / 60);
    expect(stage.stats).to.include({ frames, drawCalls: idle.drawCalls, geometries: idle.geometries });
  });

  it('draws each particle of a large burst at its own position, and no more than were emitted', async () => {
    const { stage, dust } = await sceneOf(emitter('burst="250" radius="8" size="0.2"'));
    for (let i = 0; i < 4; i++) dust.play();
    const apart = red(stage).count;
    stage.restart();
    dust.burst = 1000;
    dust.play();
    expect(stage.stats.particles).to.equal(1000);
    expect(red(stage).count).to.be.within(0.85 * apart, 1.15 * apart);
    stage.restart();
    Object.assign(dust, { position: '100 0 0', burst: 1000 }).play();
    Object.assign(dust, { position: '0', burst: 1, size: 1 }).play();
    const { width, height } = red(stage);
    expect(Math.max(width, height)).to.be.within(0.4, 1.1);
  });

  it('makes soft round dust with no attributes', async () => {
    const { stage, dust } = await sceneOf('<particle-emitter id="dust" scale="5"></particle-emitter>');
    dust.play();
    expect(stage.stats.particles).to.equal(24);
    const image = stage.capture();
    const [bright, all] = [130, 10].map((level) => region(image, (pixel) => brightness(pixel) > level));
    expect(bright.count).to.be.within(30, 0.8 * all.count);
    expect(all.count).to.be.below(0.9 * all.width * all.height);
  });

  it('follows the analytic path for speed, gravity and drag', async () => {
    const markup = emitter('burst="1" direction="1 0 0" spread="0" speed="6" gravity-scale="0.5"');
    const { stage, dust } = await sceneOf(markup, 'gravity="0 -10 0"');
    dust.play();
    stage.step(60);
    expectRedAt(stage, 6, -2.5);
    dust.drag = 2;
    const coast = (1 - Math.exp(-2)) / 2;
    expectRedAt(stage, 6 * coast, (-5 * (1 - coast)) / 2);
  });

  it('runs on game time', async () => {
    const markup = emitter('burst="1" autoplay rotation="0 0 90" direction="1 0 0" spread="0" speed="6"');
    const { stage } = await sceneOf(markup, 'time-scale="0.5"');
    for (let i = 0; i < 20; i++) stage.advance(0.05);
    expectRedAt(stage, 0, 3);
    stage.pause();
    stage.advance(0.05);
    const { frames } = stage.stats;
    for (let i = 0; i < 20; i++) stage.advance(0.05);
    expect(stage.stats.frames).to.equal(frames);
    expectRedAt(stage, 0, 3);
  });

  it('streams at its rate, leaves a trail, and stops', async () => {
    const { stage, dust } = await sceneOf(
      `<rigid-body type="kinematic" position="0 4 0" size="0.1" velocity="5 0 0">${emitter('rate="90" life="1"')}</rigid-body>`,
    );
    for (let i = 0; i < 4; i++) {
      stage.step(30);
      stage.draw();
    }
    expect(stage.stats.particles).to.be.closeTo(90, 1);
    expectRedAt(stage, 7.5, 4);
    expect(red(stage).width).to.be.closeTo(5.6, 0.5);
    expect(dust.matches(':state(playing)')).to.equal(true);
    dust.stop();
    stage.step(30);
    expect(stage.stats.particles).to.be.closeTo(45, 1);
    expect(dust.playing).to.equal(false);
  });

  it('starts a stream only on its event or on play(), and ends it after its duration', async () => {
    const { stage, dust, smoke } = await sceneOf(
      emitter('rate="60" event="go" duration="0.5"') +
        '<particle-emitter id="smoke" rate="60" life="9" manual></particle-emitter>',
    );
    stage.step(10);
    expect(stage.stats.particles).to.equal(0);
    stage.dispatchEvent(new CustomEvent('go'));
    stage.step(60);
    expect([stage.stats.particles, dust.playing]).to.eql([30, false]);
    smoke.play();
    stage.step(10);
    expect(stage.stats.particles).to.equal(40);
  });

  it('starts when it is given a rate, and is still smooth after a long time', async () => {
    const { stage, dust } = await sceneOf(emitter('direction="1 0 0" spread="0" speed="4"'), 'rate="4"');
    dust.rate = 4;
    stage.step(4 * 513);
    expect(stage.stats.particles).to.equal(8);
    expectRedAt(stage, 4, 0);
  });

  it('changes size, colour and opacity over the lifetime', async () => {
    const { stage, dust } = await sceneOf(emitter('burst="1" size="3" end-size="3" end-color="blue"'));
    dust.play();
    const young = red(stage).width;
    stage.step(119);
    expect(region(stage.capture(), isBlue).width / 10).to.be.closeTo(3 * young, 1);
    stage.step();
    Object.assign(dust, { endColor: 'red', endOpacity: 0 });
    dust.play();
    const [born] = colorAt(stage, '0');
    stage.step(60);
    expect(colorAt(stage, '0')[0] / born).to.be.closeTo(0.5, 0.1);
  });

  it('spins ever more slowly, with a texture', async () => {
    const bar = `data:image/svg+xml,${encodeURIComponent(
      '<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32"><path d="M24 12h8v8h-8z" fill="white"/></svg>',
    )}`;
    const { stage, dust } = await sceneOf(emitter(`burst="1" size="10" spin="120" texture="${bar}"`));
    dust.play();
    const turn = (steps) => {
      const from = red(stage);
      stage.step(steps);
      const to = red(stage);
      return (Math.atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y) * 180) / Math.PI;
    };
    expect(turn(60)).to.be.closeTo(90, 3);
    expect(turn(59)).to.be.closeTo(30, 3);
  });

  it('swirls, erodes and streaks', async () => {
    const { stage, dust } = await sceneOf(emitter('burst="40" radius="1"'));
    const after = (steps, properties) => {
      stage.restart();
      Object.assign(dust, properties);
      dust.play();
      stage.step(steps);
      return red(stage);
    };
    const [calm, windy] = [after(90, {}), after(90, { turbulence: 3 })];
    expect(windy.width * windy.height).to.be.above(2.5 * calm.width * calm.height);
    const puff = { burst: 1, size: 8 };
    expect(after(80, { ...puff, erode: true }).count).to.be.below(0.6 * after(80, puff).count);
    const spark = after(30, { burst: 1, radius: 0, direction: '0 1 0', spread: 0, speed: 10, stretch: 0.4, glow: 1 });
    expect(spark.height).to.be.above(3.5 * spark.width);
    expect(spark.y).to.be.closeTo(3, 0.25);
  });

  it('bursts from a contact, away from the surface, if the test is true', async () => {
    const { stage } = await sceneOf(`<ground-plane hidden></ground-plane>
      <rigid-body position="4 4 0" size="2" opacity="0">
        ${emitter('event="collision-start" origin="contact" burst="1" spread="0" speed="3"')}
        <particle-emitter event="collision-start" test="event.speed > 50"></particle-emitter>
      </rigid-body>`);
    for (let i = 0; i < 120 && !stage.stats.particles; i++) stage.step();
    expect(stage.stats.particles).to.equal(1);
    stage.step(60);
    const { x, y } = red(stage);
    expect(x).to.be.within(2.9, 5.1);
    expect(y).to.be.closeTo(3, 0.3);
  });

  it('bursts from the vertices or the surface of a prop as it breaks, and outlives it', async () => {
    const { stage, prop, dust } = await sceneOf(`<destroyable-prop id="prop" position="2 0 0" size="8 4 1">
      ${emitter('event="prop-break" origin="vertices" burst="800"')}</destroyable-prop>`);
    stage.debrisLimit = 0;
    prop.break();
    expect(isRed(colorAt(stage, '6 2 0')) && isRed(colorAt(stage, '-2 -2 0'))).to.equal(true);
    expect(isRed(colorAt(stage, '2 0 0'))).to.equal(false);
    stage.restart();
    stage.debrisLimit = 0;
    dust.origin = 'surface';
    prop.break();
    prop.remove();
    stage.step(30);
    expect(isRed(colorAt(stage, '2 0 0'))).to.equal(true);
    expect(red(stage).width).to.be.closeTo(8.7, 0.4);
    stage.step(90);
    expect(stage.stats.particles).to.equal(0);
  });

  it('plays for every element when it is a direct child of the stage, also for part-hit', async () => {
    const { stage, prop } = await sceneOf(`<ground-plane hidden position="0 -3 0"></ground-plane>
      ${emitter('event="prop-break" burst="1" life="0.1"')}
      <particle-emitter event="part-hit" origin="contact" burst="1" life="9"></particle-emitter>
      <destroyable-prop id="prop" position="-5 1 0" color="#111" opacity="0.01" part-events debris-speed="1"></destroyable-prop>`);
    prop.break();
    expectRedAt(stage, -5, 1);
    stage.step(120);
    stage.draw();
    expect(stage.stats.particles).to.be.above(3);
  });

  it('plays for every element from inside a group, when it listens to the stage', async () => {
    const { stage, bell } = await sceneOf(`<scene-group id="bell" position="4 3 0"></scene-group>
      <scene-group>${emitter('event="ring" from="hybrid-stage" origin="contact"')}</scene-group>`);
    bell.dispatchEvent(new CustomEvent('ring', { detail: { point: 'nowhere', speed: 'fast' } }));
    expectRedAt(stage, 4, 3);
  });

  it('is hidden behind things, and with its element', async () => {
    const { stage, dust } = await sceneOf(
      `${emitter('autoplay size="8"')}<mesh-shape position="0 0 6" color="lime"></mesh-shape>`,
    );
    expect(isGreen(colorAt(stage, '0'))).to.equal(true);
    expect(isRed(colorAt(stage, '1.5 0 0'))).to.equal(true);
    dust.hide();
    expect(red(stage).count).to.equal(0);
  });

  it('covers a transparent stage only where it is', async () => {
    const stage = await stageOf(CAMERA + emitter('autoplay size="4" glow'), 'background="transparent"');
    const image = stage.capture();
    expect(pixelAt(image, { x: 160, y: 90 })[3]).to.be.above(200);
    expect(pixelAt(image, { x: 178, y: 108 })[3]).to.equal(0);
  });

  it('changes neither the hash nor the random stream', async () => {
    const run = async (inside) => {
      const { stage } = await sceneOf(
        `<ground-plane></ground-plane><rigid-body position="0 2 0" spin="90 0 30">${inside}</rigid-body>`,
      );
      stage.step(50);
      stage.querySelector('particle-emitter')?.remove();
      stage.step(50);
      return [stage.hash(), stage.random()];
    };
    const effects = emitter('rate="50"') + emitter('event="collision-start" test="random() < 2"');
    expect(await run(effects)).to.eql(await run(''));
  });

  it('is cleared by a restart, and streams again as it did at a snapshot', async () => {
    const { stage, dust } = await sceneOf(emitter('rate="60" burst="5"'));
    stage.step(10);
    const snapshot = stage.snapshot();
    dust.stop();
    stage.restore(snapshot);
    stage.step(10);
    expect(stage.stats.particles).to.equal(25);
    stage.restart();
    expect(stage.stats.particles).to.equal(5);
    expect(dust.playing).to.equal(true);
  });

  it('stops at 100,000 with one problem, and has room again later', async () => {
    const { stage, dust } = await sceneOf(emitter('burst="70000"'));
    for (let i = 0; i < 3; i++) dust.play();
    expect(stage.stats.particles).to.equal(100_000);
    expectWarnings('at most 100,000 particles');
    stage.step(120);
    dust.play();
    expect(stage.stats.particles).to.equal(70_000);
  });

  it('keeps to particle-limit as that is raised and lowered, with one problem for all emitters', async () => {
    const { stage, dust } = await sceneOf(emitter('burst="1e9"').repeat(2), 'particle-limit="50"');
    const after = (limit) => {
      stage.particleLimit = limit;
      for (const each of stage.querySelectorAll('particle-emitter')) each.play();
      return stage.stats.particles;
    };
    expect([after(50), after(150_000), after(10)]).to.eql([50, 150_000, 150_000]);
    expectWarnings('at most 50 particles', 'at most 150,000 particles', 'at most 10 particles');
    stage.step(120);
    expect([after(0), after(10)]).to.eql([0, 10]);
    dust.rate = 1e9;
    stage.step(130);
    expect(stage.stats.particles).to.equal(10);
  });

  it('counts deaths in memory that does not grow with the lifetime', () => {
    const lifetimes = new Lifetimes(0);
    lifetimes.add(1e9, 2);
    lifetimes.add(1, 3);
    lifetimes.advance(1);
    expect(lifetimes.alive).to.equal(2);
  });

  it('says that a prop fires part-hit only with part-events', async () => {
    await sceneOf(`<destroyable-prop id="quiet">${emitter('event="part-hit"')}</destroyable-prop>
      <destroyable-prop part-events>${emitter('event="part-hit"')}</destroyable-prop>
      <stage-sound event="part-hit" from="quiet"></stage-sound>`);
    const text = 'event="part-hit": the prop fires that only with part-events.';
    expectWarnings(`<particle-emitter id="dust"> ${text}`, `<stage-sound> ${text}`);
  });

  it('reports bad values, and works all the same', async () => {
    const { stage } = await sceneOf(emitter('autoplay burst="3" life="3..1" erode="lots" origin="vertices"'));
    expectWarnings('life="3..1"', 'erode="lots"', 'not inside a shape');
    expect(stage.stats.particles).to.equal(3);
  });

  it('plays right after append, and is freed with the stage', async () => {
    const { stage: other } = await sceneOf('');
    other.draw();
    const { geometries } = other.stats;
    const { stage } = await sceneOf('');
    stage.appendChild(document.createElement('particle-emitter')).play();
    stage.draw();
    expect(other.stats.geometries).to.equal(geometries + 1);
    stage.remove();
    await nextTask();
    expect(other.stats.geometries).to.equal(geometries);
  });
});
