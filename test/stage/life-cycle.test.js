import { expect } from '@open-wc/testing';
import { byId, expectNear, expectWarnings, listen, mount, nextTask, stageOf } from '../support/page.js';

const FALLING = '<ground-plane></ground-plane><rigid-body id="box" position="0 4 0"></rigid-body>';

describe('the life of a stage', () => {
  it('carries on when it is moved, and starts afresh when it comes back later', async () => {
    const stage = await stageOf(FALLING);
    const { box } = byId(stage);
    stage.step(20);
    const hash = stage.hash();
    mount('').append(stage);
    await nextTask();
    expect(stage.hash()).to.equal(hash);
    box.mass = 4;
    box.despawn();
    stage.remove();
    await nextTask();
    expect(stage.step()).to.equal(0);
    mount('').append(stage);
    await stage.ready;
    stage.step(20);
    expect(stage.hash()).to.equal(hash);
  });

  it('leaves no listener, observer or frame request behind', async () => {
    const open = new Set();
    const { addEventListener } = EventTarget.prototype;
    const { requestAnimationFrame, cancelAnimationFrame } = window;
    EventTarget.prototype.addEventListener = function (type, listener, options) {
      if (this === window || this === document) {
        const entry = { type };
        open.add(entry);
        if (options?.signal) addEventListener.call(options.signal, 'abort', () => open.delete(entry));
      }
      return addEventListener.call(this, type, listener, options);
    };
    let asked = 0;
    window.requestAnimationFrame = (callback) => (asked++, requestAnimationFrame(callback));
    try {
      const stage = await stageOf(`${FALLING}<flow-activator event="click"></flow-activator><mini-map></mini-map>`);
      expect(open.size).to.be.above(2);
      stage.remove();
      await nextTask();
      expect([...open]).to.eql([]);
      asked = 0;
      for (let i = 0; i < 2; i++) await new Promise((resolve) => requestAnimationFrame(resolve));
      expect(asked).to.equal(0);
    } finally {
      Object.assign(window, { requestAnimationFrame, cancelAnimationFrame });
      EventTarget.prototype.addEventListener = addEventListener;
    }
  });

  it('waits for a model that provides a collider, and not for one that is only drawn', async () => {
    const stage = await stageOf(FALLING);
    stage.insertAdjacentHTML('beforeend', '<gltf-model src="/missing-a.glb"></gltf-model>');
    expect(stage.step()).to.equal(1);
    await stage.settled;
    stage.insertAdjacentHTML('beforeend', '<rigid-body id="late" position="3 4 0" src="/missing-b.glb"></rigid-body>');
    const errors = listen(byId(stage).late, 'error');
    expect(stage.step()).to.equal(0);
    await stage.settled;
    expect([stage.step(200), errors.length]).to.eql([200, 1]);
    expectNear(byId(stage).late.position, [3, 0.5, 0], 0.01);
    expectWarnings('404', '404');
  });

  it('moves a body to another stage', async () => {
    const [from, to] = [await stageOf(FALLING), await stageOf('<ground-plane position="0 1 0"></ground-plane>')];
    const { box } = byId(from);
    from.step(100);
    const ends = listen(from, 'collision-end');
    to.append(box);
    to.step(200);
    from.step();
    expect([from.stats.bodies, to.stats.bodies, ends.length]).to.eql([0, 1, 1]);
    expect(box.position.y).to.be.closeTo(1.5, 0.01);
  });

  it('runs tags inside the shadow root of a component', async () => {
    const stage = await stageOf('<ground-plane></ground-plane><scene-group position="5 0 0"><div></div></scene-group>');
    const root = stage.querySelector('div').attachShadow({ mode: 'open' });
    const events = listen(stage, 'collision-start');
    root.innerHTML = '<rigid-body position="0 2 0"></rigid-body>';
    await stage.settled;
    stage.step(120);
    expectNear(root.firstElementChild.worldPosition, [5, 0.5, 0], 0.02);
    expect(events.length).to.equal(2);
  });

  it('turns HUD text white on a dark background, unless the page has chosen', async () => {
    const stage = await stageOf('<p>Score</p>', 'background="navy"');
    const ink = () => getComputedStyle(stage.firstElementChild).color;
    expect(ink()).to.equal('rgb(255, 255, 255)');
    stage.style.color = 'red';
    expect(ink()).to.equal('rgb(255, 0, 0)');
  });

  it('takes everything out of the game while it is disabled', async () => {
    const stage = await stageOf(FALLING, 'disabled');
    expect(stage.stats.bodies).to.equal(0);
    stage.enable();
    await stage.settled;
    expect(stage.stats.bodies).to.equal(1);
  });

  it('lays ordinary HTML over the picture as the HUD, where it can be clicked', async () => {
    const stage = await stageOf(`${FALLING}<p>Score</p>`);
    stage.draw();
    const box = stage.querySelector('p').getBoundingClientRect();
    expect([stage.clientWidth, stage.clientHeight]).to.eql([320, 180]);
    expect(box.top - stage.getBoundingClientRect().top).to.be.within(0, 24);
    expect(document.elementFromPoint(box.left + 2, box.top + 2)).to.equal(stage.querySelector('p'));
    expect(document.elementFromPoint(box.right + 50, box.top + 2)).to.equal(stage);
  });
});
