import { expect } from '@open-wc/testing';
import { keyPress, mouse, within } from '../support/devices.js';
import { byId, expectWarnings, listen, mount, nextTask, stageOf, stepUntil } from '../support/page.js';
import { hear, recentPeak, tap, tone, until } from './ears.js';

const taps = tap(window);
const [LONG, SHORT] = [tone(30), tone(0.05)];
const CAMERA = '<stage-camera id="camera" position="0 0 10" look-at="0"></stage-camera>';
const SILENT = 0.002;

const sound = (attributes = '') => `<stage-sound id="sound" ${attributes} src="${LONG}"></stage-sound>`;

async function sceneOf(markup, attributes) {
  await keyPress('KeyQ');
  const stage = await stageOf(markup + CAMERA, attributes);
  stage.draw();
  return { stage, ...byId(stage), heard: () => hear(taps.at(-1)) };
}

describe('<stage-sound>', () => {
  it('makes no context before the first gesture, then starts its loops and not what it missed', async () => {
    // A new frame has had no gesture, whatever this page has had.
    const frame = mount('<iframe></iframe>').firstChild;
    frame.srcdoc = `<script type="module" src="/src/index.ts"></script><hybrid-stage manual quality="low">
      ${sound('flat loop autoplay volume="0.5"')}<stage-sound id="bang" flat src="${LONG}"></stage-sound></hybrid-stage>`;
    await new Promise((resolve) => (frame.onload = resolve));
    const { contentWindow: view, contentDocument: page } = frame;
    const inside = tap(view);
    const stage = page.querySelector('hybrid-stage');
    await stage.ready;
    await stage.settled;
    byId(stage).bang.play();
    page.dispatchEvent(new view.KeyboardEvent('keydown'));
    stage.step();
    await nextTask();
    expect(inside).to.have.length(0);
    await mouse.click(within(frame));
    await until(() => inside.length);
    expect((await hear(inside[0])).level).to.be.closeTo(0.125, 0.015);
  });

  it('plays as recorded, follows volume, pitch and the stage, and stops', async () => {
    const { stage, sound: music, heard } = await sceneOf(sound('flat position="90 0 0" pitch="2"'));
    music.play();
    const { left, right, hertz } = await heard();
    expect(left).to.be.closeTo(0.25, 0.02).and.closeTo(right, 0.001);
    expect(hertz).to.be.closeTo(2000, 50);
    music.volume = 0.5;
    stage.volume = 0.5;
    expect((await heard()).level).to.be.closeTo(0.0625, 0.01);
    expect(music.matches(':state(playing)')).to.equal(true);
    music.stop();
    expect((await heard()).level).to.be.below(SILENT);
    expect(music.playing || music.matches(':state(playing)')).to.equal(false);
  });

  it('is heard from the camera, as either moves', async () => {
    const { stage, camera, cart, heard } = await sceneOf(
      `<scene-group id="cart" position="-8 0 8">${sound('loop autoplay')}</scene-group>`,
    );
    const after = (element, position) => {
      element.position = position;
      stage.draw();
      return heard();
    };
    const first = await heard();
    expect(first.left).to.be.above(3 * first.right);
    const behind = await after(camera, '0 0 -1');
    expect(behind.right).to.be.above(2 * behind.left);
    const [near, far] = [await after(cart, '0 0 9'), await after(cart, '0 0 47')];
    expect(far.level / near.level).to.be.closeTo(0.25, 0.03);
  });

  it('is not faint under a high orthographic camera', async () => {
    const { heard } = await sceneOf(
      `<stage-camera projection="orthographic" view-height="20" position="0 200 0" look-at="0"></stage-camera>
      ${sound('loop autoplay')}`,
    );
    expect((await heard()).level).to.be.above(0.15);
  });

  it('is louder for a harder hit, and comes from the contact', async () => {
    const drop = async (height) => {
      const { stage, heard } = await sceneOf(
        `<ground-plane>${sound('event="collision-start"')}</ground-plane>
        <rigid-body position="6 ${height + 0.5} 8"></rigid-body>`,
      );
      const hits = listen(stage, 'collision-start');
      stepUntil(stage, () => hits.length);
      return { speed: hits[0].detail.speed, ...(await heard()) };
    };
    const [soft, hard] = [await drop(0.2), await drop(2)];
    expect(hard.level / soft.level)
      .to.be.closeTo(hard.speed / soft.speed, 0.3)
      .and.above(2);
    expect(hard.right).to.be.above(2 * hard.left);
  });

  it('is paused with the stage', async () => {
    const { stage, heard } = await sceneOf(sound('autoplay flat'));
    await heard();
    const { context } = taps.at(-1);
    stage.pause();
    await until(() => context.state === 'suspended');
    await keyPress('KeyQ');
    expect(context.state).to.equal('suspended');
    stage.resume();
    expect((await heard()).level).to.be.above(0.2);
  });

  it('outlives its element, unless it loops; a restart ends it', async () => {
    const { stage, heard } = await sceneOf(sound('autoplay flat') + sound('autoplay flat loop'));
    await heard();
    for (const element of stage.querySelectorAll('stage-sound')) element.remove();
    expect((await heard()).level).to.be.closeTo(0.25, 0.02);
    stage.restart();
    expect((await heard()).level).to.be.below(SILENT);
  });

  it('ends by itself, or loops; a new src or a restore changes the loop', async () => {
    const { stage, sound: blip, heard } = await sceneOf(sound(`src="${SHORT}" flat`));
    blip.play();
    await until(() => !blip.playing);
    expect(recentPeak(taps.at(-1))).to.be.above(0.05);
    blip.loop = true;
    blip.play();
    blip.play();
    await heard();
    expect((await heard()).level).to.be.closeTo(0.25, 0.02);
    const snapshot = stage.snapshot();
    blip.src = null;
    expect((await heard()).level).to.be.below(SILENT);
    stage.restore(snapshot);
    await stage.settled;
    expect((await heard()).level).to.be.closeTo(0.25, 0.02);
  });

  it('caps its voices, and keeps the loudest', async () => {
    const quiet = sound('flat volume="0.02"');
    const { stage, heard } = await sceneOf(quiet.repeat(40) + sound('flat volume="1"'));
    const sounds = [...stage.querySelectorAll('stage-sound')];
    for (const each of sounds.slice(0, 40)) each.play();
    expect(sounds.filter(({ playing }) => playing)).to.have.length(8);
    expect((await heard()).level).to.be.within(SILENT, 8.5 * 0.005);
    sounds[40].play();
    expect((await heard()).level).to.be.above(0.2);
    expect(sounds.filter(({ playing }) => playing)).to.have.length(8);
  });

  it('gives its voices for loops to the nearest', async () => {
    const far = sound('loop autoplay position="5000 0 10"').repeat(30);
    const { heard } = await sceneOf(far + sound('loop autoplay position="-5 0 10"'));
    const { left, right } = await heard();
    expect(left).to.be.above(0.2);
    expect(right).to.be.below(0.008);
  });

  it("has a template's file ready when the template is instantiated", async () => {
    const src = tone(20);
    const { stage, heard } = await sceneOf(`<template id="shell">${sound(`src="${src}" autoplay flat`)}</template>`);
    URL.revokeObjectURL(src);
    const copy = stage.spawn('shell');
    stage.step();
    copy.despawn();
    stage.step();
    expect((await heard()).level).to.be.above(0.2);
  });

  it('changes no hash, and is freed with the stage', async () => {
    const { stage } = await sceneOf(sound('loop autoplay pitch="0.5..2"'));
    const { context } = taps.at(-1);
    const { stage: plain } = await sceneOf('');
    for (const each of [stage, plain]) each.step(5);
    expect(stage.hash()).to.equal(plain.hash());
    stage.remove();
    await until(() => context.state === 'closed');
  });

  it('reports a file that is missing or is no sound, and a missing src', async () => {
    const { stage } = await sceneOf('<stage-sound autoplay></stage-sound>');
    expectWarnings('has no src');
    for (const [src, cause] of [
      ['/nothing.wav', '404'],
      ['data:text/plain,words', 'not a sound'],
    ]) {
      const element = Object.assign(document.createElement('stage-sound'), { src });
      const errors = listen(element, 'error');
      stage.appendChild(element).play();
      await stage.settled;
      await nextTask();
      expectWarnings(cause);
      expect([errors.length, element.playing]).to.eql([1, false]);
    }
  });

  it("plays the demos' sounds", async () => {
    for (const name of ['break', 'hit', 'boom', 'shot', 'coin']) {
      const { stage } = await sceneOf(sound(`src="/demo/sounds/${name}.wav" autoplay flat loop`));
      await until(() => recentPeak(taps.at(-1)) > 0.2);
      stage.remove();
    }
  });
});
