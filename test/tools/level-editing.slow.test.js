// What the editors' commands do to the markup and to the game. test/pages/level-editor drives them with a real pointer.
import { expect } from '@open-wc/testing';
import { relativeUrl } from '../../src/devtools/editing/files.js';
import { suggesterFor } from '../../src/devtools/editing/suggestions.js';
import { isUnresolved } from '../../src/devtools/editing/unresolved.js';
import { paletteItems } from '../../src/devtools/inspector/building/palette-items.js';
import { startGizmoDrag } from '../../src/devtools/inspector/viewport/gizmo-drag.js';
import { Random } from '../../src/math/random.js';
import { byId, expectNear, frames, mount, nextTask, stageOf, takeWarnings } from '../support/page.js';
import { forgetDrafts } from './forget-drafts.js';

const GROUND =
  '<stage-camera position="0 8 12" rotation="-34 0 0"></stage-camera><ground-plane size="30 30"></ground-plane>';
const COINS = `<flow-var name="score" value="0"></flow-var>
  <template id="coin" data-tint="gold"><trigger-zone color="{tint}"><flow-activator>
    <flow-set name="score" value="score + 1"></flow-set><flow-do action="despawn"></flow-do>
  </flow-activator></trigger-zone></template>
  <prefab-copy id="row" template="coin" position="1 1 0" count="3" spacing="2 0 0"></prefab-copy>`;

async function editorOf(markup, mode = '') {
  const stage = await stageOf(markup, `inspect="${mode}"`);
  while (!stage.shadowRoot.querySelector('hybrid-inspector')) await nextTask();
  await stage.settled;
  stage.draw();
  const { store } = stage.shadowRoot.querySelector('hybrid-inspector');
  return { stage, store, level: store.level, ...byId(stage) };
}

const openProblems = (stage) => stage.problems.filter(isUnresolved).map(({ element }) => element.id);
const partsOf = ({ x, y, z }) => [x, y, z];

describe('editing a level', () => {
  afterEach(forgetDrafts);

  it('holds the start in Edit mode, and plays the same run from it each time', async () => {
    const { stage, store, level, crate } = await editorOf(
      `${GROUND}<rigid-body id="crate" position="0 3 0"></rigid-body>`,
      'edit',
    );
    stage.resume();
    expect([stage.step(5), stage.tick]).to.eql([0, 0]);
    store.setAttribute(crate, 'position', '1 4 0');
    const runs = [0, 1].map(() => {
      store.play();
      stage.step(40);
      const hash = stage.hash();
      expect(crate.position.y).to.be.below(3);
      level.stop();
      expectNear(crate.position, [1, 4, 0]);
      return hash;
    });
    expect(runs[0]).to.equal(runs[1]);
    store.close();
    await nextTask();
    expect([stage.paused, stage.step(5)]).to.eql([false, 5]);
  });

  it('writes only the dragged number for a body that has moved, and leaves the rest where the game has it', async () => {
    const { stage, store, crate } = await editorOf(
      `${GROUND}<rigid-body id="crate" position="0 3.00 1.23456" velocity="1 0 2"></rigid-body>`,
    );
    stage.step(90);
    stage.draw();
    const fallen = crate.position;
    const pointerAt = (dx) => {
      const [{ left, top }, { x, y }] = [stage.getBoundingClientRect(), stage.project({ ...fallen, x: fallen.x + dx })];
      return { clientX: left + x, clientY: top + y };
    };
    const { projector } = store;
    const drag = startGizmoDrag('move', {
      elements: [crate],
      handle: 'x',
      projector,
      press: pointerAt(1),
      alignment: null,
    });
    expect(drag(pointerAt(3), true).attributes).to.eql([{ position: '2 3.00 1.23456' }]);
    store.setAttribute(crate, 'position', '2 3.00 1.23456');
    expectNear(crate.position, [2, fallen.y, fallen.z]);
  });

  it('moves a platform that a tween is moving', async () => {
    const { stage, store, lift } = await editorOf(`<scene-group id="lift" position="0 1 0">
      <pose-tween to-position="4 0 0" relative duration="2" autoplay></pose-tween></scene-group>`);
    stage.step(30);
    store.setAttribute(lift, 'position', '0 3 0');
    expectNear(lift.position, [1, 3, 0]);
    stage.step(30);
    expectNear(lift.position, [2, 3, 0]);
  });

  it('drops a problem once it is fixed, wherever the cure was, and keeps the others', async () => {
    const { stage, store, level, show, sum, far, guard } = await editorOf(`${GROUND}
      <character-body position="0 1 0"><actor-brain><steer-patrol id="guard"></steer-patrol></actor-brain></character-body>
      <scene-group id="far"></scene-group><mesh-shape id="bad" size="big"></mesh-shape>
      <flow-script><flow-start>
        <flow-do id="show" target="#door" action="show"></flow-do>
        <flow-set id="sum" name="total" value="lives + 1"></flow-set>
      </flow-start></flow-script>`);
    const run = () => (stage.restart(), stage.step(2), openProblems(stage));
    expect(run()).to.have.members(['bad', 'guard', 'show', 'sum']);
    store.setAttribute(guard, 'points', '1 1; 2 2');
    store.setAttribute(far, 'id', 'door');
    expect(openProblems(stage)).to.have.members(['bad', 'sum']);
    const lives = Object.assign(document.createElement('flow-var'), { name: 'lives', value: 3 });
    level.edit('Add', () => level.move(lives, level.endOf(stage)));
    expect(run()).to.eql(['bad']);
    for (let i = 0; i < 3; i++) store.undo();
    expect(run()).to.have.members(['bad', guard.id, show.id, sum.id]);
    takeWarnings();
  });

  it('has a flow go on as the script now stands, when its node is edited or deleted', async () => {
    const { stage, store, level, first, second, last } = await editorOf(`<flow-script><flow-start>
      <flow-wait id="first" seconds="100"></flow-wait><flow-set name="n" value="1"></flow-set>
      <flow-steps><flow-wait id="second" seconds="100"></flow-wait></flow-steps><flow-set id="last" name="n" value="2"></flow-set>
      </flow-start></flow-script>`);
    stage.step(5);
    store.setAttribute(first, 'seconds', '0.1');
    stage.step(10);
    expect(stage.vars.n).to.equal(1);
    const block = second.parentElement;
    level.edit('Delete', () => level.move(second, null));
    const added = Object.assign(document.createElement('flow-set'), { name: 'added', value: 'n' });
    level.edit('Add', () => level.move(added, level.endOf(block)));
    stage.step();
    expect([stage.vars.added, stage.vars.n, second.running, last.running]).to.eql([1, 2, false, false]);
  });

  it('changes every copy of a template in play, and what was taken stays taken', async () => {
    const { stage, store, level, coin, row } = await editorOf(COINS);
    const zones = () => [...row.querySelectorAll('trigger-zone')];
    zones()[0].firstElementChild.activate();
    stage.step();
    const [source] = coin.content.children;
    store.setAttribute(coin, 'data-tint', 'blue');
    expect(zones().map(({ color }) => color)).to.eql(['blue', 'blue', 'blue']);
    store.setAttribute(source, 'color', 'red');
    level.edit('Add', () => level.move(document.createElement('mesh-shape'), level.endOf(source)));
    stage.step();
    expect(zones().map((zone) => [zone.color, zone.gone, zone.childElementCount])).to.eql(
      [true, false, false].map((gone) => ['red', gone, 2]),
    );
    expect(stage.vars.score).to.equal(1);

    store.setAttribute(row, 'count', '4');
    expect([stage.vars.score, stage.tick, zones().length]).to.eql([0, 0, 4]);
    expect(store.status).to.contain('restarted');
  });

  it('says how many copies a row takes with it, and splits a row into single copies', async () => {
    const { stage, store, row } = await editorOf(COINS, 'edit');
    const places = () => [...stage.querySelectorAll('trigger-zone')].map(({ worldPosition }) => partsOf(worldPosition));
    const before = places();
    store.select(row);
    store.arranging.delete();
    expect(store.status).to.equal('Deleted prefab-copy#row, with 3 copies.');
    store.undo();
    store.arranging.split(row);
    expect(store.selection).to.equal(stage.querySelector('scene-group#row'));
    expect(places()).to.eql(before);
    store.select(stage.querySelector('#row > :nth-child(2)'));
    store.arranging.delete();
    expect(places()).to.eql([before[0], before[2]]);
  });

  it('has references follow a renamed id, and refuses an id that is taken or in use', async () => {
    const { stage, store, bad, other, own } = await editorOf(`
      <mesh-shape id="bad" color="#bad"></mesh-shape><mesh-shape id="other"></mesh-shape>
      <stage-camera target="bad"></stage-camera>
      <trigger-zone match="#bad, #bad-guy"></trigger-zone>
      <hud-value value="get('#bad', 'hidden')"></hud-value>
      <template id="outside"><flow-activator from="#bad"></flow-activator></template>
      <template id="own"><scene-group id="bad"></scene-group><flow-activator from="#bad"></flow-activator></template>
      <prefab-copy template="own"></prefab-copy>`);
    const markup = store.markup();
    const first = stage.querySelector('mesh-shape');
    expect(bad).not.to.equal(first);
    expect(store.setAttribute(other, 'id', 'bad')).to.equal('mesh-shape#bad already has this id.');
    expect(store.setAttribute(first, 'id', null)).to.equal('stage-camera refers to this id.');
    expect(store.setAttribute(first, 'id', 'boss')).to.equal('');
    expect(store.markup().match(/\w+="[^"]*(bad|boss)[^"]*"/g)).to.eql([
      ...['id="boss"', 'color="#bad"', 'target="boss"', 'match="#boss, #bad-guy"', `value="get('#boss', 'hidden')"`],
      ...['from="#boss"', 'id="bad"', 'from="#bad"'],
    ]);
    store.setAttribute(own, 'id', 'mine');
    expect(stage.querySelector('prefab-copy').template).to.equal('mine');
    store.undo();
    store.undo();
    expect(store.markup()).to.equal(markup);
  });

  it('keeps poses and routes in the world through a group, a new parent and a template', async () => {
    const { stage, store, raft, guard, arm } = await editorOf(
      `${GROUND}
      <scene-group id="arm" position="1 2 3" rotation="0 90 0" scale="2"></scene-group>
      <rigid-body id="raft" type="kinematic" position="4 1 0" rotation="0 30 0">
        <pose-tween to-position="4 1 -6" autoplay></pose-tween></rigid-body>
      <character-body id="guard" position="-3 0.9 2"><actor-brain>
        <steer-patrol points="-3 0 6; 2 0 6"></steer-patrol></actor-brain></character-body>`,
      'edit',
    );
    const outcome = () => {
      store.play();
      stage.step(90);
      const { raft, guard } = byId(stage);
      const numbers = [raft.worldPosition, raft.forward, guard.worldPosition].flatMap(partsOf);
      store.level.stop();
      return numbers;
    };
    const expected = outcome();
    const expectSame = () =>
      outcome().forEach((value, i) => expect(value, store.markup()).to.be.closeTo(expected[i], 0.02));
    store.select(raft, guard);
    store.arranging.group();
    expect([...store.selection.children]).to.eql([raft, guard]);
    expectSame();
    store.arranging.ungroup();
    store.arranging.moveTo(arm, 'inside');
    expect(raft.getAttribute('scale')).to.equal('0.5');
    expectSame();
    store.arranging.makeTemplate();
    expect(store.selection).to.equal(stage.querySelector('#arm > prefab-copy'));
    expect(stage.querySelectorAll('#arm > prefab-copy > *').length).to.equal(2);
    expectSame();
    expect(paletteItems(store.level).map(({ title }) => title)).to.contain('raft-prefab');
  });

  it('drops a selection to the floor as a stack, and edits one number of each', async () => {
    const { store, low, high, lost } = await editorOf(
      `${GROUND}
      <mesh-shape id="high" position="0.6 7 0"></mesh-shape><mesh-shape id="low" position="0 3 0" size="1 2 1"></mesh-shape>
      <mesh-shape id="lost" position="40 3 0"></mesh-shape>`,
      'edit',
    );
    const positions = () => [low, high, lost].map((each) => each.getAttribute('position'));
    store.select(high, lost, low);
    store.arranging.dropToFloor();
    expect([positions(), store.status]).to.eql([['0 1 0', '0.6 2.5 0', '40 3 0'], 'Nothing is under mesh-shape#lost.']);
    store.setAttribute(low, 'position', '0 1 5');
    expect(positions()).to.eql(['0 1 5', '0.6 2.5 5', '40 3 5']);
  });

  it('pastes with new ids and no code, and refuses what is not markup', async () => {
    const { stage, store, door } = await editorOf(
      `<scene-group id="door"><flow-activator from="#door"></flow-activator></scene-group>`,
      'edit',
    );
    store.select(door);
    store.placing.paste(`${store.placing.copy()}<p onclick="alert(1)">Hi</p><script>alert(2)</script>`);
    expect(store.selected.map(({ outerHTML }) => outerHTML.replace(/\n\s*/g, ''))).to.eql([
      '<scene-group id="door-2"><flow-activator from="#door-2"></flow-activator></scene-group>',
      '<p>Hi</p>',
    ]);
    store.placing.paste('some words');
    expect([stage.childElementCount, store.status]).to.eql([
      3,
      'The clipboard holds no markup that can go into a stage.',
    ]);
  });

  it('adds each piece of the palette with no problem, and can add and take back every tag', async function () {
    this.timeout(30_000);
    const { stage, store, level } = await editorOf(GROUND, 'edit');
    const items = paletteItems(level);
    for (const item of items.filter(({ group }) => group === 'Pieces')) store.placing.add(item);
    await stage.settled;
    store.play();
    stage.step(30);
    expect(stage.problems).to.eql([]);
    const markup = store.markup();
    // A session would open a socket.
    for (const item of items.filter(({ group, title }) => group === 'Tags' && !/^net-/.test(title))) {
      store.select(stage.querySelector('#hero'));
      store.placing.add(item);
      expect(store.selection.localName).to.equal(item.title);
      store.undo();
    }
    await stage.settled;
    expect(store.markup()).to.equal(markup);
    takeWarnings();
  });

  it("lists the target's commands, the source's events and the page's materials", async () => {
    const { level, act, on, box } =
      await editorOf(`<stage-material id="brick"></stage-material><mesh-shape id="box"></mesh-shape>
      <trigger-zone><pose-tween id="slide"></pose-tween><flow-activator id="on">
        <flow-do id="act" target="#slide" action="play"></flow-do><flow-emit type="ring"></flow-emit></flow-activator></trigger-zone>`);
    const list = (element, name) => suggesterFor(level, element, name)().map(({ value }) => value);
    expect(list(act, 'action')).to.include.members(['play', 'reverse']).and.not.include('despawn');
    expect(list(on, 'event')).to.include.members(['zone-enter', 'ring', 'click']).and.not.include('jump');
    expect(list(document.createElement('flow-do'), 'action')).to.include.members(['play', 'despawn']);
    expect(list(box, 'material')).to.eql(['#brick']);
  });

  it('shares one history between the inspector and the flow editor', async () => {
    const { stage, store, box, story } = await editorOf(
      '<mesh-shape id="box"></mesh-shape><flow-script id="story"></flow-script>',
    );
    const graph = mount('<flow-graph for="story" editable></flow-graph>').firstElementChild;
    await new Promise((resolve) => graph.addEventListener('load', resolve));
    const flow = graph.shadowRoot.querySelector('hybrid-flow-editor').store;
    store.setAttribute(box, 'color', 'red');
    flow.edits.add(document.createElement('flow-wait'));
    store.undo();
    expect([story.childElementCount, box.color]).to.eql([0, 'red']);
    flow.undo();
    expect([box.color, stage.problems.length]).to.eql([null, 0]);
  });

  it('keeps a fetched level like a fresh copy of its file through random edits, and undoes them all', async () => {
    const file = `<scene-group id="a" position="1 0 0"><mesh-shape id="b"></mesh-shape></scene-group>
      <template id="lamp"><mesh-shape color="red"></mesh-shape></template>
      <prefab-copy id="c" template="lamp" position="0 2 0" count="2"></prefab-copy><mesh-shape id="d"></mesh-shape>`;
    const src = URL.createObjectURL(new Blob([file]));
    const { stage, store, level, copy } = await editorOf(`<prefab-copy id="copy" src="${src}"></prefab-copy>`, 'edit');
    const shown = () => copy.innerHTML;
    const [random, original] = [new Random(7), shown()];
    const pick = (list) => list[Math.floor(random.next() * list.length)];
    for (let i = 0; i < 80; i++) {
      const all = [...copy.querySelectorAll(':not(template)')].filter((each) => !level.lockOf(each));
      const [element, other] = [pick(all), pick(all)];
      store.select(element);
      pick([
        () => store.setAttribute(element, 'position', `${i} 1 0`),
        () => store.setAttribute(copy.querySelector('#lamp').content.firstElementChild, 'size', `${i + 1}`),
        () => all.length < 12 && store.arranging.duplicate(),
        () => all.length > 8 && store.arranging.delete(),
        () => other.matches('prefab-copy') || store.arranging.moveTo(other, pick(['before', 'inside', 'after'])),
        () => store.arranging.group(),
        () => store.undo(),
      ])();
      if (i % 8) continue;
      const edited = shown();
      copy.restamp();
      stage.draw();
      expect(shown(), `after ${i} edits`).to.equal(edited);
    }
    expect(shown()).not.to.equal(original);
    while (level.history.undoLabel) store.undo();
    expect(shown()).to.equal(original);
  });

  it('withdraws its question about a draft when the stage goes, and keeps the draft', async () => {
    const questions = () => document.querySelectorAll('hybrid-stage-question').length;
    for (const color of ['red', 'blue', 'blue']) {
      const { stage, store, box } = await editorOf(`<mesh-shape id="box" color="${color}"></mesh-shape>`);
      if (color === 'red') store.setAttribute(box, 'color', 'green');
      else while (!questions()) await nextTask();
      stage.remove();
      await frames(2);
      expect(questions()).to.equal(0);
    }
  });

  it('writes addresses relative to the file that holds them', () => {
    const from = (base) => relativeUrl('http://localhost/game/art/tree.glb', `http://localhost/${base}`);
    expect(['game/index.html', 'game/levels/1.html', 'game/art/', 'index.html'].map(from)).to.eql([
      ...['art/tree.glb', '../art/tree.glb', 'tree.glb', 'game/art/tree.glb'],
    ]);
  });
});
