import { expect } from '@open-wc/testing';
import { byId, expectNear, expectWarnings, listen, mount, stageOf } from '../support/page.js';
import { colorAt, isGreen, isRed } from '../support/pixels.js';

const LEVELS = '/test/scene/levels';
const fileOf = (...parts) => URL.createObjectURL(new Blob(parts, { type: 'text/html' }));
const positionsOf = (elements) => [...elements].map(({ worldPosition }) => Object.values(worldPosition).join(' '));

describe('<prefab-copy>', () => {
  it('instantiates a template in its own frame, with parameters and their defaults', async () => {
    const stage = await stageOf(`
      <prefab-copy template="lamp" position="-1 0 0" data-light-color="lime"></prefab-copy>
      <prefab-copy template="#lamp" position="1 0 0"></prefab-copy>
      <template id="lamp" data-light-color="red"><mesh-shape position="0 1 0" color="{lightColor}"></mesh-shape></template>`);
    expect(isGreen(colorAt(stage, [-1, 1, 0]))).to.equal(true);
    expect(isRed(colorAt(stage, [1, 1, 0]))).to.equal(true);
  });

  it('keeps parameters as text, and leaves other braces alone', async () => {
    const stage = await stageOf(`
      <template id="t"><p id="p" title="{a}">{a} {b} {score + 1} {unknown} {constructor}</p>
        <a id="link" href="{link}" onclick="{b}">x</a></template>
      <prefab-copy template="t" data-a='<b>"$&amp;"</b>' data-b="{a}" data-link=" Java&#9;Script:void 0"></prefab-copy>`);
    const { p, link } = byId(stage);
    expect(p.textContent).to.equal('<b>"$&"</b> {a} {score + 1} {unknown} {constructor}');
    expect([p.title, p.children.length]).to.eql(['<b>"$&"</b>', 0]);
    expect(link.getAttributeNames()).to.eql(['id']);
    expectWarnings('it is a javascript: address', 'it is an event handler');
  });

  it('lays instances out in a line or a grid, and counts them', async () => {
    const stage = await stageOf(`
      <template id="t"><mesh-shape class="n{index}"></mesh-shape></template>
      <prefab-copy id="line" template="t" count="3" spacing="2 0 1" position="0 5 0"></prefab-copy>
      <prefab-copy id="grid" template="t" grid="2 2 2" count="5" spacing="3"></prefab-copy>
      <prefab-copy id="full" template="t" grid="2 3 4"></prefab-copy>
      <prefab-copy id="none" template="t" count="0"></prefab-copy>`);
    const [line, grid, full, none] = Object.values(byId(stage))
      .slice(1)
      .map((copy) => copy.querySelectorAll('mesh-shape'));
    expect(positionsOf(line)).to.eql(['0 5 0', '2 5 1', '4 5 2']);
    expect([...line].map(({ className }) => className)).to.eql(['n0', 'n1', 'n2']);
    expect(positionsOf(grid)).to.eql(['0 0 0', '3 0 0', '0 0 3', '3 0 3', '0 3 0']);
    expect([full.length, positionsOf(full).at(-1), none.length]).to.eql([24, '1 2 3', 0]);
  });

  it('gives each instance its own references', async () => {
    const stage = await stageOf(`
      <template id="t">
        <mesh-shape id="lamp"></mesh-shape>
        <flow-activator><flow-do target="#lamp" action="hide"></flow-do></flow-activator>
      </template>
      <prefab-copy template="t" count="3"></prefab-copy>`);
    stage.querySelectorAll('flow-activator')[1].activate();
    stage.step();
    expect([...stage.querySelectorAll('mesh-shape')].map(({ hidden }) => hidden)).to.eql([false, true, false]);
  });

  it("does not let an instance's id hide the page's own, or its template's", async () => {
    const stage = await stageOf(`
      <prefab-copy template="door"></prefab-copy><template id="door"><mesh-shape id="door"></mesh-shape></template>
      <mesh-shape id="door"></mesh-shape>
      <flow-activator id="go"><flow-do target="door" action="hide"></flow-do></flow-activator>`);
    stage.spawn('door');
    byId(stage).go.activate();
    stage.step();
    expect([...stage.querySelectorAll('mesh-shape')].map(({ hidden }) => hidden)).to.eql([false, true, false]);
  });

  it("instantiates again for a new source or a parameter that it uses, and keeps the page's own children", async () => {
    const stage = await stageOf(`
      <template id="a"><p>a{n}</p></template><template id="b"><p>b{n}</p></template>
      <prefab-copy id="copy" template="a" data-n="1"><i>!</i></prefab-copy>`);
    const { copy } = byId(stage);
    const first = copy.lastChild;
    copy.dataset.unused = 'x';
    copy.position = '1 2 3';
    stage.step();
    expect(copy.lastChild).to.equal(first);
    copy.dataset.n = '2';
    stage.step();
    expect(copy.textContent).to.equal('!a2');
    copy.template = 'b';
    stage.step();
    const second = copy.lastChild;
    copy.restamp();
    stage.step();
    expect([copy.textContent, copy.lastChild === second]).to.eql(['!b2', false]);
    stage.restart();
    expect(copy.textContent).to.equal('!a2');
  });

  it('keeps its content when it is moved, or the stage is added again', async () => {
    const stage = await stageOf(`
      <template id="t"><rigid-body></rigid-body></template><scene-group id="group"></scene-group>
      <prefab-copy id="copy" template="t"></prefab-copy>`);
    const { copy, group } = byId(stage);
    const body = copy.firstChild;
    group.append(copy);
    stage.spawn('t');
    stage.step();
    const holder = stage.parentElement;
    stage.remove();
    await stage.settled;
    holder.append(stage);
    await stage.ready;
    expect([...stage.querySelectorAll('rigid-body')]).to.eql([body]);
  });

  it('has one problem for a missing template, and instantiates it if it comes', async () => {
    const stage = await stageOf(`
      <template id="row"><prefab-copy template="crat"></prefab-copy></template><template id="crate"></template>
      <prefab-copy template="row" count="4"></prefab-copy><rigid-body id="rest"></rigid-body>`);
    stage.step(5);
    expectWarnings('template="crat": no <template> has that id or matches that selector (did you mean "crate"?)');
    expect(byId(stage).rest.position.y).to.be.below(0);
    stage.insertAdjacentHTML('beforeend', '<template id="crat"><mesh-shape></mesh-shape></template>');
    stage.step();
    expect(stage.querySelectorAll('mesh-shape')).to.have.length(4);
  });

  it('names a cycle, and stops at 32 levels or 50,000 elements', async () => {
    const chain = Array.from(
      { length: 40 },
      (_, i) => `<template id="t${i}"><u></u><prefab-copy template="t${i + 1}"></prefab-copy></template>`,
    );
    const stage = await stageOf(`
      <template id="a"><prefab-copy template="b" count="2"></prefab-copy></template>
      <template id="b"><prefab-copy template="a"></prefab-copy></template>
      <prefab-copy template="t0" grid="1000"></prefab-copy>
      <prefab-copy template="a"></prefab-copy><prefab-copy template="t0"></prefab-copy>${chain.join('')}`);
    expectWarnings('more than 50000 elements', 'form a cycle: a → b → a', 'more than 32 deep: t0 → t1');
    expect(stage.querySelectorAll('u')).to.have.length(32);
  });

  it('swaps levels exactly across restore and restart', async () => {
    const stage = await stageOf(`
      <ground-plane></ground-plane>
      <template id="ball"><rigid-body shape="sphere" size="0.3"></rigid-body></template>
      <template id="pile"><rigid-body shape="ramp" rotation="{index}0 5 0" spin="0 90 0"></rigid-body></template>
      <template id="one">
        <prefab-copy template="pile" count="3" spacing="0.1 1.2 0" position="0 1 0"></prefab-copy>
        <prefab-spawner template="ball" every="0.2" position="0 5 0" spread="1"></prefab-spawner>
        <rigid-body type="kinematic" position="-3 0.5 0"><pose-tween to-position="1 0.5 0" duration="2" autoplay></pose-tween></rigid-body>
        <rigid-body type="kinematic" id="drifter" position="9 3 0"></rigid-body>
        <character-body position="3 1 0" velocity="-1 0 0"></character-body><trigger-zone size="3"></trigger-zone>
      </template>
      <template id="two"><rigid-body position="0 2 0"></rigid-body></template>
      <prefab-copy id="level" template="one"></prefab-copy>`);
    const { level, drifter } = byId(stage);
    const events = listen(stage, 'collision-start', 'collision-end', 'zone-enter', 'zone-exit');
    const begin = () => {
      drifter.velocity = '1 0 0';
      stage.step(50);
      return stage.hash();
    };
    const carryOn = () => {
      events.length = 0;
      stage.step(30);
      const before = stage.hash();
      drifter.velocity = '0';
      level.template = 'two';
      stage.step(30);
      return [before, stage.hash(), events.types];
    };
    const begun = begin();
    const early = stage.snapshot();
    const first = carryOn();
    const late = stage.snapshot();
    expect(stage.querySelectorAll('rigid-body')).to.have.length(1);
    for (let i = 0; i < 2; i++) {
      stage.restore(early);
      expect(stage.hash()).to.equal(begun);
      expect(carryOn()).to.eql(first);
    }
    stage.restore(early);
    stage.restore(late);
    expect(stage.hash()).to.equal(first[1]);
    stage.restart();
    expect(begin()).to.equal(begun);
    expect(carryOn()).to.eql(first);
  });
});

describe('<prefab-copy src>', () => {
  it('loads a level whose addresses are relative to its file, and blocks the stage meanwhile', async () => {
    const stage = await stageOf(
      `<ground-plane></ground-plane><prefab-copy id="level" src="${LEVELS}/one.html" data-greeting="Hello"></prefab-copy>`,
    );
    const { level, note, exit, crate } = byId(stage);
    expect([note.textContent, note.pathname]).to.eql(['Hello', `${LEVELS}/about.html`]);
    const loads = listen(level, 'load');
    stage.step(50);
    const snapshot = stage.snapshot();
    stage.step(20);
    const later = stage.hash();
    exit.activate();
    expect(stage.step(10)).to.equal(1);
    expect(level.matches(':state(loading)')).to.equal(true);
    await stage.settled;
    expect([crate.isConnected, loads.length]).to.eql([false, 1]);
    expectNear(byId(stage).ball.position, [1, 2, 0]);
    stage.step(10);
    stage.restore(snapshot);
    expect(stage.step(20)).to.equal(20);
    expect(stage.hash()).to.equal(later);
  });

  it('goes back exactly to a level whose model has been freed meanwhile', async () => {
    const model = new URL('/demo/meteor-yard/art/rock.glb', location.href);
    const src = fileOf(`<rigid-body src="${model}" position="0 1 0" velocity="3 0 0"></rigid-body>`);
    const stage = await stageOf(`<ground-plane></ground-plane><prefab-copy id="level" src="${src}"></prefab-copy>`);
    stage.step(40);
    const snapshot = stage.snapshot();
    stage.step(40);
    const later = stage.hash();
    byId(stage).level.src = null;
    stage.step();
    stage.restore(snapshot);
    expect(stage.step()).to.equal(0);
    await stage.settled;
    stage.step(40);
    expect(stage.hash()).to.equal(later);
  });

  it('runs no script or handler from the file', async () => {
    const src =
      fileOf(`<mesh-shape></mesh-shape><script>window.ran = true</script><a id="a" href="javascript:void 0"></a>
      <template id="inner"><button onclick="window.ran = true"></button></template><prefab-copy template="inner"></prefab-copy>`);
    const stage = await stageOf(`<prefab-copy src="${src}"></prefab-copy>`);
    stage.querySelector('button').click();
    expect([window.ran, stage.querySelector('script'), byId(stage).a.href]).to.eql([undefined, null, '']);
    expectWarnings('left out: <script>, href on <a>, onclick on <button>');
  });

  it('reads whole pages and byte order marks, and lets the last src win', async () => {
    const utf16 = fileOf(Uint16Array.from('\ufeff<p>Größe</p>', (letter) => letter.charCodeAt(0)));
    const stage = await stageOf(
      `<prefab-copy id="a"></prefab-copy><prefab-copy id="b" src="${fileOf('\ufeff<!doctype html><meta charset=utf-8><title>Two</title><body><mesh-shape>é</mesh-shape>')}"></prefab-copy>`,
    );
    const { a, b } = byId(stage);
    a.src = `${LEVELS}/one.html`;
    stage.step();
    a.src = utf16;
    await stage.settled;
    expect([a.textContent, b.textContent]).to.eql(['Größe', 'é']);
  });

  it('starts without a file that is missing, wrong or includes itself', async () => {
    const wrong = {
      [`${LEVELS}/none.html`]: 'the server answered 404',
      [fileOf('<!doctype html><h1>Not found</h1>')]: "a web page with none of the kit's tags",
      [fileOf('{"level": "<b>1</b>"}')]: 'not an HTML file',
      [`${LEVELS}/loop.html`]: 'cycle: loop.html → loop.html',
    };
    for (const [src, cause] of Object.entries(wrong)) {
      const stage = await stageOf(`<prefab-copy src="${src}"></prefab-copy>`);
      expect(stage.step()).to.equal(1);
      expectWarnings(cause);
    }
  });

  it('preloads what a template needs, so that a spawn does not block the stage', async () => {
    const stage = mount(`
      <template id="t"><prefab-copy src="${LEVELS}/deep/props.html" template="rock"></prefab-copy></template>
      <hybrid-stage manual engine="plain"></hybrid-stage>`).lastElementChild;
    await stage.ready;
    const copy = stage.spawn('t');
    expect(stage.step(5)).to.equal(5);
    expect(copy.querySelector('rigid-body').position.y).to.be.below(0);
  });
});
