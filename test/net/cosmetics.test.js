import { expect } from '@open-wc/testing';
import { byId, listen, stageOf } from '../support/page.js';
import { Room } from './stages.js';

const FRAMES = 80;
const ON_USE = `event="action-press" from="hybrid-stage" test="event.action == 'use'"`;

/**
 * The first player taps `use`, and the second's machine receives it late. The second keeps moving its stick, so that
 * the first's machine repeatedly rolls back over the tap. `prepare` may return a callback to run after each frame.
 */
async function tapAmidRollbacks(markup, prepare) {
  const room = await Room.playing(markup, { line: { delay: 0.1 } });
  const [one, two] = room.stages;
  const afterFrame = prepare?.(room.stages);
  const presses = listen(one, 'action-press');
  for (let frame = 0; frame < FRAMES; frame++) {
    one.input.set('use', frame === 20);
    two.input.set('move', [0.1 + frame / 100, 0]);
    room.run(1);
    afterFrame?.();
  }
  expect(presses.details.filter(({ action }) => action === 'use').length, 'runs of the tap').to.be.above(3);
  return room;
}

describe('resimulated steps', () => {
  it('set stage.resimulating, and their ticks have all been seen before', async () => {
    const ticks = { false: [], true: [] };
    await tapAmidRollbacks('', ([one]) => one.addEventListener('step', () => ticks[one.resimulating].push(one.tick)));
    expect(ticks.false).to.eql(ticks.false.map((_, i) => ticks.false[0] + i));
    expect(ticks.true.length).to.be.above(100);
  });

  it('leave stage.once true once on each machine, where !resimulating misses a tap', async () => {
    const counts = [0, 1].map(() => ({ once: 0, unguarded: 0 }));
    const count = (stage, i) =>
      stage.addEventListener('action-press', ({ detail }) => {
        if (detail.action !== 'use') return;
        counts[i].once += Number(stage.once('tap'));
        counts[i].unguarded += Number(!stage.resimulating);
      });
    await tapAmidRollbacks('', (stages) => stages.forEach(count));
    expect(counts).to.eql([1, 0].map((unguarded) => ({ once: 1, unguarded })));
    const alone = await stageOf();
    expect([alone.once('tap'), alone.once('tap')]).to.eql([true, true]);
  });

  it("burst once on each machine, also for a peer's tap that only a rollback brings", async () => {
    const { stages } = await tapAmidRollbacks(`<particle-emitter ${ON_USE} burst="10" life="9"></particle-emitter>`);
    expect(stages.map(({ stats }) => stats.particles)).to.eql([10, 10]);
  });

  it('leave cosmetic elements alone, which may differ between the machines', async () => {
    const markup = `<template id="puff"><mesh-shape></mesh-shape></template>
      <scene-group id="halo" cosmetic><pose-tween id="rise" to-scale="2" duration="10"></pose-tween>
        <prefab-spawner template="puff" spread="3" ${ON_USE}></prefab-spawner></scene-group>`;
    let steps = 0;
    const { stages } = await tapAmidRollbacks(markup, ([one]) => {
      const { halo, rise } = byId(one);
      rise.play();
      one.addEventListener('step', () => (steps += Number(!one.resimulating)));
      return () => (halo.position = [halo.position.x + 1, 0, 0]);
    });
    const { halo, rise } = byId(stages[0]);
    expect(halo.position.x).to.equal(FRAMES);
    expect(rise.progress).to.be.closeTo(steps / 600, 1e-9);
    expect(stages.map((stage) => stage.querySelectorAll('prefab-copy').length)).to.eql([1, 1]);
  });

  it('play a sound once on each machine', async () => {
    const plays = [0, 0];
    const count = (stage, i) => {
      const sounds = stage.querySelector('stage-sound').runtime.systems.find(([{ id }]) => id === 'sounds')[1];
      sounds.play = () => plays[i]++;
    };
    await tapAmidRollbacks(`<stage-sound ${ON_USE} src="/demo/sounds/hit.wav"></stage-sound>`, (all) =>
      all.forEach(count),
    );
    expect(plays).to.eql([1, 1]);
  });

  it('throw debris once, and do not age it', async () => {
    const markup = `<destroyable-prop pieces="4" debris-life="0.1">
      <flow-activator ${ON_USE}><flow-do action="break"></flow-do></flow-activator></destroyable-prop>`;
    const seen = [];
    const alone = await stageOf(markup);
    alone.input.set('use', true);
    const expected = Array.from({ length: FRAMES }, () => (alone.step(), alone.stats.debris));
    alone.remove();
    await tapAmidRollbacks(
      markup,
      ([one]) =>
        () =>
          seen.push(one.stats.debris),
    );
    expect(seen.filter(Boolean)).to.eql(expected.filter(Boolean));
    expect([seen.includes(4), seen.at(-1)]).to.eql([true, 0]);
  });

  it('remove the debris of a mispredicted break', async () => {
    const seen = [];
    await tapAmidRollbacks('<destroyable-prop pieces="4"></destroyable-prop>', ([one]) => {
      one.addEventListener('action-press', ({ detail }) => {
        if (detail.action === 'use' && !one.resimulating) one.firstElementChild.break();
      });
      return () => seen.push(one.stats.debris);
    });
    expect([seen.includes(4), seen.at(-1)]).to.eql([true, 0]);
  });

  it('do not shut and reopen a panel', async () => {
    const markup = `<flow-var name="used" value="false"></flow-var>
      <flow-activator ${ON_USE}><flow-set name="used" value="true"></flow-set></flow-activator>
      <hud-panel test="used"><hud-value value="time"></hud-value></hud-panel>`;
    const open = [];
    await tapAmidRollbacks(markup, ([one]) =>
      one.addEventListener('step', () => open.push(one.querySelector('hud-panel').open)),
    );
    expect(open.indexOf(true)).to.equal(open.lastIndexOf(false) + 1);
    expect(open.at(-1)).to.equal(true);
  });

  it("keep a cosmetic attribute that this machine has set, as for its own player's camera", async () => {
    const room = await tapAmidRollbacks('<stage-camera id="camera"></stage-camera><mesh-shape id="box"></mesh-shape>');
    const { camera, box } = byId(room.stages[0]);
    camera.setAttribute('target', '#box');
    box.setAttribute('color', 'gold');
    const { color } = box;
    room.run(70);
    expect([camera.target, box.color]).to.eql(['#box', color]);
  });
});
