import { expect } from '@open-wc/testing';
import { hear, tap, tone } from '../effects/ears.js';
import { keyDown, keyPress, keyUp, plugGamepad, touch, within } from '../support/devices.js';
import { byId, expectWarnings, stageOf } from '../support/page.js';
import { region } from '../support/pixels.js';
import { GROUND, headingOf } from './fleet.js';

const taps = tap(window);

async function carWith(inside = '<player-control></player-control>', more = '', attributes = '') {
  const stage = await stageOf(
    `${GROUND}<vehicle-body id="car" position="0 0.91 0" ${attributes}>${inside}</vehicle-body>${more}`,
  );
  const elements = byId(stage);
  const controls = () => {
    stage.step();
    return ['throttle', 'steering', 'brake', 'handbrake'].map((name) => Math.round(elements.car[name] * 10) / 10 + 0);
  };
  return { stage, controls, ...elements };
}

describe('driving a vehicle', () => {
  it('by keys: two at once give full throttle and full lock, whatever the view', async () => {
    const { stage, car, controls } = await carWith(
      undefined,
      '<stage-camera position="9 3 0" look-at="0"></stage-camera>',
    );
    await keyDown('KeyW', 'KeyD');
    expect(controls()).to.eql([1, 1, 0, 0]);
    stage.step(45);
    expect([car.forwardSpeed > 4, car.position.x < 0, headingOf(car) < -15]).to.eql([true, true, true]);
    await keyUp('KeyW', 'KeyD');
    await keyDown('KeyS', 'Space');
    expect(controls()).to.eql([-1, 0, 0, 1]);
    car.firstElementChild.remove();
    expect(controls()).to.eql([0, 0, 0, 0]);
    await keyUp('KeyS', 'Space');
  });

  it('by a stick with triggers, which only a stage with a vehicle binds', async () => {
    const { stage, controls } = await carWith();
    const pad = plugGamepad();
    try {
      stage.focus();
      pad.axes = [-1, 0.2, 0, 0];
      expect(controls()).to.eql([0, -1, 0, 0]);
      pad.axes = [0, 1, 0, 0];
      pad.push(7, 0.5);
      expect(controls()[0]).to.be.within(0.3, 0.5);
      pad.axes = [0, 0, 0, 0];
      pad.push(7, 1);
      pad.push(6, 1);
      expect(controls()).to.eql([1, 0, 1, 0]);
      pad.push(7, 0);
      pad.push(0);
      expect(controls()).to.eql([-1, 0, 0, 1]);
    } finally {
      pad.unplug();
    }
    const names = ({ input }) => input.bindings.actions.map(({ name }) => name);
    expect(names(stage)).to.include('throttle');
    expect(names(await stageOf())).not.to.include('throttle');
  });

  it('by touch, with a stick alone or with a pedal', async () => {
    const { stick, pedal, controls } = await carWith(
      undefined,
      '<touch-stick id="stick" always></touch-stick><touch-button id="pedal" action="throttle" always></touch-button>',
    );
    await touch.down(0, within(stick));
    await touch.move(0, within(stick, 0.5, -0.1));
    expect(controls()).to.eql([1, 0, 0, 0]);
    await touch.move(0, within(stick, 1.5, 0.5));
    await touch.down(1, within(pedal));
    expect(controls()).to.eql([1, 1, 0, 0]);
    await touch.cancel();
    expect(controls()).to.eql([0, 0, 0, 0]);
  });

  it('by its attributes, which a restart brings back, and not at all with a speed of 0', async () => {
    const { stage, car, controls } = await carWith('', '', 'throttle="0.4" speed="0"');
    stage.step(60);
    expect(Math.abs(car.position.z)).to.be.below(0.001);
    car.speed = 25;
    stage.step(120);
    expect(car.forwardSpeed).to.be.closeTo(10, 0.05);
    Object.assign(car, { throttle: 0, brake: 1, steering: 7 });
    expectWarnings('steering');
    stage.step(50);
    expect(car.forwardSpeed).to.be.closeTo(0, 0.1);
    stage.restart();
    expect(controls()).to.eql([0.4, 0, 0, 0]);
  });

  it('by left and right in a side view', async () => {
    const stage = await stageOf(`<backdrop-plane></backdrop-plane><rigid-body type="fixed" size="99 1 9"></rigid-body>
      <vehicle-body planar position="0 1.5 0" rotation="0 90 0"><player-control></player-control></vehicle-body>`);
    stage.input.set('move', { x: 1, y: 0 });
    stage.step(90);
    expect(stage.lastElementChild.velocity.x).to.be.above(10);
  });

  it('by any steering rule, even to a target just beside it', async () => {
    const { stage, car } = await carWith(
      '<actor-brain><steer-chase target="#goal" reach="1.5"></steer-chase></actor-brain>',
      '<mesh-shape id="goal" position="3.5 1 -1"></mesh-shape>',
      'speed="8"',
    );
    const gaps = Array.from(
      { length: 600 },
      () => (stage.step(), Math.hypot(car.position.x - 3.5, car.position.z + 1)),
    );
    expect(Math.min(...gaps)).to.be.below(1.5);
  });

  it('bends an engine’s pitch from markup', async () => {
    await keyPress('KeyQ');
    const { stage, car } = await carWith(
      `<stage-sound flat loop autoplay src="${tone(5)}" pitch-by="0.5 + get('#car', 'revs')"></stage-sound>`,
    );
    const hertz = async () => (stage.draw(), (await hear(taps.at(-1))).hertz);
    expect(await hertz()).to.be.closeTo(500, 50);
    car.throttle = 1;
    stage.step(300);
    expect(await hertz()).to.be.closeTo(1500, 50);
  });

  it('leaves marks and raises dust from markup, only while it skids', async () => {
    const skids = `"get('#car', 'skidding')"`;
    const wheel = (x, z) => `<vehicle-wheel position="${x} -0.55 ${z}" radius="0.36">
      ${z < 0 ? `<mesh-trail flat position="0 -0.33 0" width="1" life="60" color="blue" end-color="blue" test=${skids}></mesh-trail>` : ''}</vehicle-wheel>`;
    const { stage, car, dust } = await carWith(
      `${wheel(0.9, 1.3)}${wheel(-0.9, 1.3)}${wheel(0.9, -1.3)}${wheel(-0.9, -1.3)}
       <particle-emitter id="dust" rate="20" while=${skids}></particle-emitter>`,
      '<stage-camera position="0 60 30" look-at="0 0 31"></stage-camera>',
    );
    const marks = () => region(stage.capture(), ([red, , blue]) => blue > 200 && red < 90).count;
    car.throttle = 1;
    stage.step(150);
    expect([marks(), dust.playing]).to.eql([0, false]);
    Object.assign(car, { handbrake: true, steering: 1 });
    stage.step(50);
    expect(dust.playing).to.equal(true);
    Object.assign(car, { handbrake: false, steering: 0 });
    stage.step(60);
    expect([marks() > 60, dust.playing]).to.eql([true, false]);
  });
});
