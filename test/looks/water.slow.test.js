import { expect } from '@open-wc/testing';
import { pageRenderer } from '../../src/render/renderer/page-renderer.js';
import { byId, stageOf } from '../support/page.js';
import { brightness, colorAt, isRed, region } from '../support/pixels.js';
import { rollBack } from './roll-back.js';
import { isWater, sceneOf } from './scene.js';

async function poolOf(bodies, attributes = '') {
  const stage = await stageOf(`<water-surface id="water" size="100 10 100" ${attributes}></water-surface>
    <ground-plane position="0 -6 0" size="200 200"></ground-plane>${bodies}`);
  return { stage, ...byId(stage) };
}

describe('floating', () => {
  it('brings each body to rest at the draught of its density', async () => {
    const draughts = [
      ['size="2 1 2" mass="1000"', 0.25],
      ['', 0.499],
      ['size="3 0.02 3" mass="0.1" rotation="20 0 10"', 0.01],
      ['size="0.4 3 0.1" mass="60"', 0],
      ['size="0.4 3 0.1"', 0.049],
      ['shape="cylinder" size="2 0.4 2" mass="314.16"', 0.1],
      ['shape="sphere" mass="81.81"', 0.25],
      ['size="0.3" mass="70"', -5.85],
    ];
    const { stage } = await poolOf(
      draughts.map(([body], i) => `<rigid-body ${body} position="${8 * i - 30} 2 0"></rigid-body>`).join(''),
    );
    stage.step(800);
    stage.querySelectorAll('rigid-body').forEach((body, i) => {
      expect(body.position.y, draughts[i][0]).to.be.closeTo(draughts[i][1], 0.01);
      expect(body.sleeping, draughts[i][0]).to.equal(true);
    });
  });

  it('lets a light raft carry what it displaces, and a light ball come up without a leap', async () => {
    const { stage, raft, load, ball } = await poolOf(`
      <rigid-body id="raft" position="0 0.3 0" size="4 0.5 4" mass="5"></rigid-body>
      <rigid-body id="load" position="0 1.1 0" size="2 0.3 2" mass="3995"></rigid-body>
      <rigid-body id="ball" shape="sphere" position="9 -5 0"></rigid-body>`);
    let highest = -Infinity;
    stage.addEventListener('step', () => (highest = Math.max(highest, ball.position.y)));
    stage.step(500);
    expect(raft.position.y).to.be.closeTo(0, 0.01);
    expect(load.position.y).to.be.closeTo(0.4, 0.01);
    expect(raft.up.y).to.be.above(0.9995);
    expect(highest).to.be.within(0.4, 1.2);
  });

  it('wakes what rests in it when it rises, changes its density or goes', async () => {
    const { stage, water, raft } = await poolOf(
      '<rigid-body id="raft" size="2 1 2" mass="2000"></rigid-body>',
      'match="character-body"',
    );
    for (const [change, y] of [
      [{}, 0],
      [{ position: [0, 2, 0] }, 2],
      [{ density: 2000 }, 2.25],
      [{ position: [0, -2, 0] }, -1.75],
      [{ disabled: true }, -5.5],
    ]) {
      Object.assign(water, change);
      stage.step(800);
      expect(raft.position.y, JSON.stringify(change)).to.be.closeTo(y, 0.015);
      expect(raft.sleeping, JSON.stringify(change)).to.equal(true);
    }
  });

  it('carries bodies on its swell and its current', async () => {
    const { stage, water, ball } = await poolOf(
      '<rigid-body id="ball" shape="sphere" mass="261.8"></rigid-body>',
      'swell="1" current="1 0 0"',
    );
    stage.step(400);
    const heights = Array.from({ length: 20 }, () => {
      stage.step(15);
      const { x, y, z } = ball.position;
      expect(y).to.be.closeTo(water.heightAt(x, z), 0.25);
      return y;
    });
    expect(Math.max(...heights) - Math.min(...heights)).to.be.above(0.4);
    expect(ball.position.x).to.be.within(7, 13);
    expect(water.heightAt(51, 0)).to.equal(null);
  });

  it('is exact after a rollback, a restart and a load, whatever its look', async () => {
    const { stage, water } = await poolOf(
      `<rigid-body position="0 2 0" size="0.4 3 0.1" mass="60"></rigid-body>
      <rigid-body position="9 1 0" shape="torus" size="2 0.5 2" collider="convex-parts" mass="400"></rigid-body>
      <rigid-body position="-9 1 0" shape="ramp" mass="200"></rigid-body>`,
      'swell="0.3"',
    );
    stage.step(50);
    const [snapshot, file] = [stage.snapshot(), await stage.save()];
    stage.step(100);
    const hash = stage.hash();
    rollBack(stage, snapshot, 100);
    expect(stage.hash()).to.equal(hash);
    stage.restart();
    Object.assign(water, { waves: 1, color: 'red' });
    stage.step(150);
    expect(stage.hash()).to.equal(hash);
    const heights = () => [...stage.querySelectorAll('rigid-body')].map(({ position }) => position.y);
    const unsaved = heights();
    await stage.load(file);
    stage.step(100);
    heights().forEach((y, i) => expect(y).to.be.closeTo(unsaved[i], 1e-3));
  });
});

describe('the look of water', () => {
  const BED = '<mesh-shape position="0 -5.5 0" size="90 1 90" color="red"></mesh-shape>';
  const camera = (position, target = '0') =>
    `<stage-camera id="camera" position="${position}" look-at="${target}"></stage-camera>`;

  it('has foam at a shore, glints toward the sun, and moves only while it has waves', async () => {
    const { stage, water } = await sceneOf(
      `<water-surface id="water" size="60" waves="0"></water-surface>
      <mesh-shape position="3 -0.5 -5" rotation="0 0 5" size="12 1 3" color="red"></mesh-shape>`,
      camera('5.5 8 -4', '0 0 0'),
    );
    const white = () => region(stage.capture(), (pixel) => Math.min(...pixel) > 170).count;
    water.position = [0, 0.05, 0];
    const foamy = white();
    water.foam = 0;
    const glints = white();
    expect(glints).to.be.above(5);
    expect(foamy).to.be.above(glints + 50);
    const framesIn = (count, { frames } = stage.stats) => {
      for (let i = 0; i < count; i++) stage.advance(1 / 60);
      return stage.stats.frames - frames;
    };
    framesIn(2);
    expect(framesIn(2)).to.equal(0);
    water.waves = 0.2;
    expect(framesIn(2)).to.equal(2);
  });

  it('mirrors the sky and what stands in it, and tints all that a diver sees', async () => {
    const { stage, camera: eye } = await sceneOf(
      `<stage-sky color="white"></stage-sky><water-surface size="200" waves="0"></water-surface>
      <mesh-shape position="0 0 -6" size="3 8 1" color="black" emissive="red"></mesh-shape>`,
      camera('0 1 10'),
    );
    expect(colorAt(stage, [0, 0, 0])[0]).to.be.above(colorAt(stage, [0, 0, 0])[2]);
    expect(brightness(colorAt(stage, [12, 0, -30]))).to.be.above(brightness(colorAt(stage, [1.5, 0, 7])) + 30);
    eye.position = [0, -3, 30];
    expect(region(stage.capture(), isWater).count).to.be.above(0.8 * 320 * 180);
  });

  it('leaves text above it as it is', async () => {
    const { stage } = await sceneOf(
      '<water-surface position="0 2 0" size="60"></water-surface><mesh-text position="0 3 0" size="2" color="red" billboard>█</mesh-text>',
      camera('0 9 6'),
    );
    expect(colorAt(stage, [0, 3, 0])).to.eql([255, 0, 0, 255]);
  });

  it('is warmed up by a template, looks the same with effects, and leaves nothing behind', async () => {
    const { stage } = await sceneOf(
      `${BED}<template id="pond"><water-surface size="60"></water-surface></template>`,
      camera('0 8 8'),
    );
    for (let i = 0; i < 3; i++) stage.capture();
    const shaders = pageRenderer().three.info.programs.length;
    const pond = stage.spawn('pond');
    const plain = colorAt(stage, [3, 0, 2]);
    expect(isWater(plain)).to.equal(true);
    expect(pageRenderer().three.info.programs).to.have.length(shaders);
    const { textures } = stage.stats;
    pond.remove();
    expect(isRed(colorAt(stage, [3, 0, 2]))).to.equal(true);
    expect(stage.stats.textures).to.equal(textures - 4);
    stage.spawn('pond');
    stage.insertAdjacentHTML('beforeend', '<stage-effects vignette="0.01"></stage-effects>');
    await stage.settled;
    colorAt(stage, [3, 0, 2]).forEach((channel, i) => expect(channel).to.be.closeTo(plain[i], 4));
  });
});
