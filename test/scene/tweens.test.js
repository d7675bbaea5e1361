import { expect } from '@open-wc/testing';
import { byId, expectNear, expectWarnings, listen, stageOf } from '../support/page.js';
import { colorAt, isBlue, isRed } from '../support/pixels.js';

async function tweened(tween, shape = '') {
  const stage = await stageOf(
    `<mesh-shape id="box" ${shape}><pose-tween id="tween" ${tween}></pose-tween></mesh-shape>`,
  );
  return { stage, ...byId(stage), ends: listen(stage, 'tween-end') };
}

describe('<pose-tween>', () => {
  it('waits for play, arrives exactly on time, and goes back with reverse', async () => {
    const { stage, box, tween, ends } = await tweened('to-position="4 0.3 0" to-scale="3"', 'position="2 0.1 0"');
    stage.step(10);
    expectNear(box.position, [2, 0.1, 0]);
    tween.play();
    stage.step(30);
    expectNear(box.position, [3, 0.2, 0]);
    expectNear(box.scale, [2, 2, 2]);
    expect(tween.matches(':state(playing)')).to.equal(true);
    stage.step(29);
    expect(ends).to.have.length(0);
    stage.step();
    expect(box.position).to.eql({ x: 4, y: 0.3, z: 0 });
    tween.reverse();
    stage.step(60);
    expect(box.position).to.eql({ x: 2, y: 0.1, z: 0 });
    expect(ends.details).to.eql([{ reversed: false }, { reversed: true }]);
    expect(tween.playing).to.equal(false);
  });

  it('opens a relative door once, however often it is played, and goes further with replay', async () => {
    const { stage, box, tween, ends } = await tweened(
      'to-position="0 3 0" relative duration="0.5"',
      'position="1 1 1"',
    );
    for (let i = 0; i < 3; i++) {
      tween.play();
      stage.step(30);
    }
    expectNear(box.position, [1, 4, 1]);
    expect(ends).to.have.length(3);
    tween.replay();
    stage.step(30);
    expectNear(box.position, [1, 7, 1]);
  });

  it('makes a full turn of 0 360 0, each time that it is played', async () => {
    const stage = await stageOf(`
      <scene-group><pose-tween id="tween" to-rotation="0 360 0"></pose-tween>
        <scene-group id="nose" position="0 0 1"></scene-group></scene-group>`);
    const { tween, nose } = byId(stage);
    for (let turn = 0; turn < 2; turn++) {
      tween.play();
      for (const expected of [
        [1, 0, 0],
        [0, 0, -1],
        [-1, 0, 0],
        [0, 0, 1],
      ]) {
        stage.step(15);
        expectNear(nose.worldPosition, expected);
      }
    }
  });

  it('loops, alternates and waits out a delay', async () => {
    const xsOf = async (attributes) => {
      const { stage, box, ends } = await tweened(`to-position="4 0 0" autoplay ${attributes}`);
      const xs = Array.from({ length: 4 }, () => (stage.step(45), Math.round(box.position.x * 1e6) / 1e6));
      return [...xs, ends.length];
    };
    expect(await xsOf('loop')).to.eql([3, 2, 1, 4, 0]);
    expect(await xsOf('alternate')).to.eql([3, 2, 0, 0, 1]);
    expect(await xsOf('loop alternate')).to.eql([3, 2, 1, 4, 0]);
    expect(await xsOf('delay="1"')).to.eql([0, 2, 4, 4, 1]);
    expect(await xsOf('duration="0"')).to.eql([4, 4, 4, 4, 1]);
  });

  it("eases as the browser's own animations do", async () => {
    for (const easing of ['ease', 'ease-in', 'ease-out', 'ease-in-out', 'cubic-bezier(0.2, -1, 0.7, 2)']) {
      const { stage, box } = await tweened(`to-position="1 0 0" autoplay ease="${easing}"`);
      const animation = new Animation(new KeyframeEffect(null, [], { duration: 60, easing }));
      for (let step = 10; step < 60; step += 10) {
        stage.step(10);
        animation.currentTime = step;
        expect(box.position.x, easing).to.be.closeTo(animation.effect.getComputedTiming().progress, 1e-4);
      }
    }
  });

  it('overshoots with back and elastic, and never with bounce', async () => {
    for (const [name, overshoots] of Object.entries({ back: true, Elastic: true, bounce: false, 'in-out': false })) {
      const { stage, box } = await tweened(`to-position="1 0 0" autoplay ease="${name}"`);
      const xs = Array.from({ length: 60 }, () => (stage.step(), box.position.x));
      expect(Math.max(...xs) > 1, name).to.equal(overshoots);
      expect(xs.at(-1)).to.equal(1);
    }
  });

  it('tints and fades, and a restart undoes it', async () => {
    const { stage, box, tween } = await tweened('to-color="blue" to-opacity="0.9"', 'color="red"');
    tween.play();
    stage.step(15);
    expect(box.color).to.equal('#bf0040');
    stage.step(45);
    expect([box.color, box.opacity]).to.eql(['blue', 0.9]);
    expect(isBlue(colorAt(stage, [0, 0, 0]))).to.equal(true);
    stage.restart();
    expect(isRed(colorAt(stage, [0, 0, 0]))).to.equal(true);
    expect(tween.progress).to.equal(0);
  });

  it('carries what stands on a kinematic parent, and pushes what is in its way', async () => {
    const stage = await stageOf(`
      <ground-plane></ground-plane>
      <rigid-body type="kinematic" position="0 0.25 0" size="4 0.5 4" friction="1">
        <pose-tween to-position="3 0 0" relative duration="3" delay="0.5" ease="ease-in-out" autoplay></pose-tween>
      </rigid-body>
      <rigid-body id="rider" position="0 1 0"></rigid-body>
      <rigid-body id="ahead" position="3 0.25 0" size="0.5"></rigid-body>`);
    const { rider, ahead } = byId(stage);
    stage.step(240);
    expectNear(rider.position, [3, 1, 0], 0.1);
    expect(ahead.position.x).to.be.above(5.2);
  });

  it('reports a listener on its parent or on a copy around it, which would never hear it end', async () => {
    const stage = await stageOf(`
      <template id="door"><mesh-shape>
        <pose-tween to-scale="2" duration="0.1" autoplay></pose-tween><flow-activator event="tween-end"></flow-activator>
      </mesh-shape></template>
      <prefab-copy id="level" template="door"></prefab-copy>
      <flow-activator event="tween-end" from="#level"></flow-activator>
      <flow-activator id="heard" event="tween-end" from="hybrid-stage"></flow-activator>`);
    const fired = listen(stage, 'activate');
    stage.step(10);
    expect(fired.length).to.equal(1);
    expectWarnings('<mesh-shape> never fires that', '<prefab-copy> never fires that. Set "from" to the <pose-tween>');
  });

  it('plays on an event, and is waited for by <flow-do wait>', async () => {
    const stage = await stageOf(`
      <mesh-shape id="door">
        <pose-tween id="slide" to-position="0 3 0" duration="0.5"></pose-tween>
        <flow-activator id="go">
          <flow-do target="slide" action="play" wait></flow-do>
          <flow-do target="slide" action="reverse" wait></flow-do>
          <flow-do action="hide"></flow-do>
        </flow-activator>
      </mesh-shape>
      <mesh-shape id="flag"><pose-tween to-scale="2" duration="0.1" event="tween-end" from="slide"></pose-tween></mesh-shape>`);
    const { door, go, flag } = byId(stage);
    go.activate();
    stage.step(30);
    expect(flag.scale.x).to.equal(1);
    stage.step(30);
    expect([door.hidden, flag.scale.x]).to.eql([false, 2]);
    stage.step(2);
    expect([door.hidden, door.position.y]).to.eql([true, 0]);
  });

  it('stands still while stopped or disabled', async () => {
    const { stage, box, tween } = await tweened('to-position="6 0 0" autoplay');
    for (const [halt, go] of [
      ['stop', 'play'],
      ['disable', 'enable'],
    ]) {
      stage.step(10);
      tween[halt]();
      stage.step(10);
      tween[go]();
    }
    expectNear(box.position, [2, 0, 0]);
  });

  it('is covered by snapshot, restart and hash', async () => {
    const { stage, tween } = await tweened(
      'to-position="4 0 0" to-rotation="10 200 0" ease="ease" loop alternate autoplay',
    );
    stage.step(70);
    const [snapshot, then] = [stage.snapshot(), stage.hash()];
    stage.step(70);
    const later = stage.hash();
    stage.restore(snapshot);
    stage.step(70);
    expect(stage.hash()).to.equal(later);
    stage.restart();
    stage.step(70);
    expect(stage.hash()).to.equal(then);
    tween.reverse();
    expect(stage.hash()).not.to.equal(then);
  });

  it('names what is wrong', async () => {
    await stageOf(`
      <pose-tween></pose-tween>
      <scene-group><pose-tween ease="bonce" to-color="red"></pose-tween></scene-group>`);
    expectWarnings('must be inside a scene element', 'did you mean "bounce"', '<scene-group> has no color');
  });
});
