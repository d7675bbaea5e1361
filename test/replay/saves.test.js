import { expect } from '@open-wc/testing';
import { declarationsOf } from '../../src/core/attributes/attribute.js';
import { kitTags } from '../../src/core/elements/define.js';
import { runtimeOf } from '../../src/core/runtime/runtime.js';
import { sections } from '../../src/state/saves/section.js';
import { expectNear, expectWarnings, listen, mount, stepUntil } from '../support/page.js';
import { refusal } from './envelope.js';
import { contentsOf, fileOf, gameOf, partsOf, playedWorld } from './save-world.js';

/** Asserts the state of `playedWorld`, and that everything in progress runs to its end. */
function expectPlayedWorld(game) {
  const { stage, ball, door, box, bob } = game;
  const all = (selector) => [...stage.querySelectorAll(selector)];
  expect([stage.tick, stage.time, stage.gravity.y, ball.color]).to.eql([60, 1, -5, 'tomato']);
  expect([game.health.value, game.health.immune, game.vase.broken, game.nail.broken]).to.eql([3, true, true, true]);
  expect([game.banner.className, game.porch.occupants, game.smoke.playing]).to.eql(['lit', [game.hero], false]);
  expect([stage.vars.friend, game.story.vars.laps]).to.eql([game.guard, 2]);
  expect(game.bag).to.eql(new Map([['keys', new Set(['brass'])]]));
  expect(all('.coin').map(({ color, opacity }) => [color, opacity])).to.eql([['silver', 0.5]]);
  expect(all('.shot').map(({ dataset }) => dataset.n)).to.eql(['0', '1', '2']);
  expect(game.gun.copies).to.have.length(3);
  expect(all('.box')).to.have.length(3);
  expect(game.level.querySelector('#crate').position.y).to.be.within(18, 18.6);
  expectNear(ball.velocity, [0, -5.88, 0], 0.02);
  expectNear(door.position, [2, 1, -5], 0.1);
  expect(box.line.text).to.equal('Which way?');

  const events = listen(stage, 'zone-enter', 'zone-exit', 'blast', 'blend-end');
  box.choose(1);
  stage.step(140);
  expect(events.targets.map(({ id }) => id)).to.eql(['charge', 'close']);
  expect({ ...stage.vars }).to.include({ score: 17, way: 'right', climbed: true });
  expectNear(door.position, [4, 1, -5]);
  expectNear(game.belt.position, [3.15, 9, -9], 0.01);
  expect(Math.hypot(bob.position.x - 5, bob.position.y - 5)).to.be.closeTo(2, 0.02);
  expect(game.guard.position.z).to.be.below(-4);
  expect(all('.shot').map(({ dataset }) => dataset.n)).to.eql(['7', '8', '9', '10']);
}

async function reopened(game, markup) {
  const file = await game.stage.save();
  game.stage.remove();
  const fresh = await gameOf(markup);
  await fresh.stage.load(file);
  return fresh;
}

describe('a save', () => {
  it('is compared with a world that reaches the expected state without any save', async () =>
    expectPlayedWorld(await playedWorld()));

  it('opens in a fresh page with all of its state', async () => {
    const game = await playedWorld();
    const parts = partsOf(game.stage);
    const fresh = await reopened(game);
    expect(partsOf(fresh.stage)).to.eql(parts);
    expectPlayedWorld(fresh);
  });

  it('of format version 1 opens', async () => {
    const game = await gameOf();
    await game.stage.load(fetch('/test/replay/fixtures/save-1.save'));
    expectPlayedWorld(game);
  });

  it('returns a game that has moved on to the same run each time, and leaves the start as it was', async () => {
    const game = await playedWorld();
    const { stage } = game;
    const file = await stage.save();
    const events = listen(stage, 'stage-start', 'state-load');
    const hashes = [];
    for (const steps of [100, 0]) {
      stage.step(steps);
      await stage.load(file);
      stage.input.set('use', null);
      expectPlayedWorld(game);
      hashes.push(stage.hash());
    }
    expect(hashes[1]).to.equal(hashes[0]);
    expect(events.types).to.eql(['state-load', 'state-load']);
    stage.restart();
    await stage.settled;
    const restarted = partsOf(stage);
    stage.remove();
    expect(restarted).to.eql(partsOf((await gameOf()).stage));
  });

  it('has a section for each system with state', async () => {
    const { stage } = await playedWorld();
    stage.insertAdjacentHTML(
      'beforeend',
      `<nav-mesh></nav-mesh><scene-path id="lap" points="0 0; 0 60"></scene-path>
      <vehicle-body position="9 1 0"><path-progress path="#lap"></path-progress></vehicle-body>`,
    );
    while (!stage.step()) await stage.settled;
    await stage.settled;
    const withState = runtimeOf(stage).systems.filter(([, system]) => system.save);
    const ids = withState.filter(([type]) => !type.savedAsElements).map(([{ id }]) => id);
    expect(ids).to.have.members(sections().map(({ system }) => system.id));
  });

  it('can store every property, since each accepts the value that it returns', () => {
    const samples = ['', '2', '1..3', '1 2', '1 2 3', '0 0 1 1', 'red', 'hull: red', '1 0; 2 1; 0 3', '1 0 0; 2 1 0'];
    for (const tag of kitTags) {
      for (const { name, parser, setting } of declarationsOf(customElements.get(tag)).values()) {
        for (const value of setting ? [] : samples.map((sample) => parser.parse(sample)).filter(Boolean)) {
          const rounded = (each) => JSON.stringify(each, (_, n) => (typeof n === 'number' ? +n.toFixed(9) : n));
          expect(rounded(parser.parse(JSON.parse(JSON.stringify(value)))), `${tag} ${name}`).to.equal(rounded(value));
        }
      }
    }
  });

  it('captures the moment of the call or, from inside a step, the end of that step', async () => {
    const { stage } = await gameOf('<template id="dot"><mesh-shape></mesh-shape></template>');
    stage.vars.n = 1;
    const dot = stage.spawn('dot');
    const files = [stage.save()];
    dot.despawn();
    const inStep = () => {
      files.push(stage.save());
      stage.vars.n = 2;
      stage.restart();
    };
    stage.addEventListener('step', inStep, { once: true });
    stage.step();
    const seen = [];
    for (const file of files) {
      await stage.load(file);
      seen.push([stage.tick, stage.vars.n, stage.querySelectorAll('mesh-shape').length]);
    }
    expect(seen).to.eql([
      [0, 1, 1],
      [1, 2, 0],
    ]);
  });

  it('waits for a level that is loading, and takes no step first', async () => {
    const game = await gameOf();
    game.level.src = '/test/replay/fixtures/attic.html?late';
    const { stage } = await reopened(game);
    expect([stage.tick, stage.querySelector('#crate').position.y]).to.eql([0, 20]);
  });

  it('may be made and opened before the stage has started', async () => {
    const staged = () => mount('<hybrid-stage manual><rigid-body></rigid-body></hybrid-stage>').firstElementChild;
    const first = staged();
    first.vars.n = 1;
    const early = first.save();
    await early;
    first.step(5);
    const second = staged();
    await second.load(first.save());
    expect(second.tick).to.equal(5);
    expect((await contentsOf(await early)).tick).to.equal(0);
  });

  it('keeps what the page wrote as attributes, and what it wrote after the save is undone', async () => {
    const markup = `<template id="t"><mesh-shape color="{color}"></mesh-shape></template>
      <prefab-copy id="copy" template="t" data-color="red"></prefab-copy><mesh-shape id="post"></mesh-shape>`;
    const game = await gameOf(markup);
    const look = ({ copy, post }) => [copy.firstElementChild.color, post.position.x, post.color];
    const early = await game.stage.save();
    game.copy.dataset.color = 'blue';
    game.post.setAttribute('position', '3 0 0');
    game.post.setAttribute('color', 'green');
    const late = await game.stage.save();
    await game.stage.load(early);
    expect(look(game)).to.eql(['red', 0, null]);
    const fresh = await gameOf(markup);
    await fresh.stage.load(late);
    expect(look(fresh)).to.eql(['blue', 3, 'green']);
  });

  it("leaves a camera's attributes to the page, which fits them to the screen, and keeps its properties", async () => {
    const { stage, lens } = await gameOf('<stage-camera id="lens"></stage-camera>');
    lens.setAttribute('fov', 30);
    lens.smoothing = 2;
    const file = await stage.save();
    lens.setAttribute('fov', 90);
    lens.smoothing = 3;
    await stage.load(file);
    expect([lens.fov, lens.smoothing]).to.eql([90, 2]);
  });

  it('restores a copy whose template has left the page, and fires the end of a contact that ended', async () => {
    const markup = `<trigger-zone id="zone" size="9"></trigger-zone>
      <template id="enemy"><rigid-body gravity-scale="0">
        <prefab-spawner position="0 20 0"><template data-size="2"><mesh-shape id="shot" size="{size}"></mesh-shape></template></prefab-spawner>
      </rigid-body></template>`;
    const game = await gameOf(markup);
    const enemy = game.stage.spawn('enemy');
    stepUntil(game.stage, () => game.zone.occupied);
    enemy.querySelector('prefab-spawner').spawn();
    enemy.despawn();
    const { stage } = await reopened(game, markup);
    const exits = listen(stage, 'zone-exit');
    stage.step(2);
    expect(exits).to.have.length(1);
    expect(stage.querySelector('rigid-body')).to.equal(null);
    expect([stage.querySelector('#shot').size.x, stage.querySelector('#shot').worldPosition.y]).to.eql([2, 20]);
  });

  it('undoes and redoes what a flow wrote on HTML outside the stage', async () => {
    const outside = mount('<p></p><p class="note"></p>').lastElementChild;
    const markup =
      '<flow-activator id="go"><flow-attr target=".note" name="title" value="done"></flow-attr></flow-activator>';
    const game = await gameOf(markup);
    game.go.activate();
    game.stage.step();
    const file = await game.stage.save();
    game.stage.restart();
    expect(outside.title).to.equal('');
    await game.stage.load(file);
    expect(outside.title).to.equal('done');
  });

  it('keeps any plain data of the page, and refuses data that it cannot keep', async () => {
    const game = await gameOf('');
    game.bag = {
      ...{ none: undefined, nan: NaN, far: -Infinity, big: 2n ** 70n, when: new Date(5), text: '\ud800 é' },
      ...{ bytes: Uint8Array.of(1, 2), buffer: new ArrayBuffer(2), price: { $: 'Map' }, ['__proto__']: [1] },
    };
    const { bag } = game;
    await game.stage.load(game.stage.save());
    expect(game.bag).to.eql(bag).and.not.to.equal(bag);
    game.bag = { pattern: /a/ };
    expect(await refusal(game.stage.save())).to.contain(
      'could not be saved: the state-save data.bag.pattern should be',
    );
    game.bag.pattern = game.bag;
    expect(await refusal(game.stage.save()))
      .to.contain('no cycle')
      .and.to.have.length.below(300);
    expectWarnings('an instance of RegExp', 'inside itself');
    game.bag = null;
  });

  it('is superseded by a restart, a later load or the removal of the stage', async () => {
    const game = await playedWorld();
    const { stage } = game;
    const file = await stage.save();
    stage.step();
    let arrive;
    const slow = refusal(stage.load(new Promise((resolve) => (arrive = resolve))));
    await stage.load(stage.save());
    arrive(file);
    expect(await slow).to.contain('a later load');
    expect(stage.tick).to.equal(61);

    const contents = await contentsOf(file);
    contents.elements.find(({ properties }) => properties?.src).properties.src += '?slow';
    stage.addEventListener('load', () => stage.restart(), { capture: true, once: true });
    expect(await refusal(stage.load(fileOf(contents)))).to.contain('restarted');
    await stage.settled;
    expect([stage.step(2), stage.tick]).to.eql([2, 2]);

    const orphan = refusal(stage.load(file));
    stage.remove();
    expect(await orphan).to.contain('not on the page');
    expect(await refusal(stage.save())).to.contain('not on the page');
  });
});
