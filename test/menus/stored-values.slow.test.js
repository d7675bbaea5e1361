import { expect } from '@open-wc/testing';
import { Room } from '../net/stages.js';
import { replacing } from '../replay/storage.js';
import { expectWarnings, listen, nextTask } from '../support/page.js';
import { gameOf, revisit, score, scoring, stored } from './games.js';

const KEYED = 'save-key="fixture"';
const BEST = 'hybrid-stage:setting:["fixture","var/best"]';
const record = (value) => JSON.stringify({ version: 1, value });
const storedBest = () => JSON.parse(localStorage.getItem(BEST))?.value;
const fixture = (name) => fetch(`/test/menus/fixtures/${name}`);

/** As another tab's write arrives. */
function writeElsewhere(value) {
  localStorage.setItem(BEST, record(value));
  dispatchEvent(new StorageEvent('storage', { key: BEST }));
}

describe('stored values', () => {
  beforeEach(() => localStorage.clear());
  afterEach(() => localStorage.clear());

  it('reads version 1', async () => {
    Object.assign(localStorage, await (await fixture('settings-1.json')).json());
    const { stage, music, rules } = await gameOf(
      `${scoring()}<flow-script id="rules"><flow-var name="opened" persist></flow-var></flow-script>
      <sound-bus id="music" name="music"></sound-bus><game-menu></game-menu>`,
      KEYED,
    );
    const { keys } = stage.input.bindings.actions.find(({ name }) => name === 'jump');
    expect([stage.vars.best, rules.vars.opened, keys]).to.eql([50, ['cave', 'tower'], ['KeyJ']]);
    expect([stage.volume, music.volume, stage.quality]).to.eql([0.5, 0.25, 'auto']);
  });

  it('keeps games apart by key, id, position and content, and follows a game that gains a key', async () => {
    const level = (shape) => `${scoring()}<mesh-shape id="${shape}"></mesh-shape>`;
    const first = await gameOf(level('hero'), '');
    score(first.stage, 2);
    for (const attributes of ['', 'id="other"']) {
      const { stage } = await gameOf(level('hero'), attributes);
      expect(stage.vars.best).to.equal(0);
    }
    for (const stage of document.querySelectorAll('hybrid-stage')) stage.remove();
    const visits = [
      [
        '<flow-var name="best" persist></flow-var><scene-group id="a"></scene-group><scene-group id="b"></scene-group><scene-group id="c"></scene-group>',
        '',
        0,
      ],
      [`${level('hero')}<scene-group id="new"></scene-group>`, '', 20],
      [level('hero'), KEYED, 20],
    ];
    let { stage } = first;
    for (const [markup, attributes, best] of visits) {
      ({ stage } = await revisit(stage, markup, attributes));
      expect(stage.vars.best, markup).to.equal(best);
    }
  });

  it("does not undo another tab's best score, whether or not it has heard of it", async () => {
    const [a, b] = [(await gameOf(scoring(), KEYED)).stage, (await gameOf(scoring(), KEYED)).stage];
    score(a, 5);
    score(b, 3);
    expect([b.vars.best, storedBest()]).to.eql([50, 50]);
    localStorage.setItem(BEST, record(90));
    score(b, 4);
    expect(storedBest()).to.equal(90);
    score(b, 3);
    expect([a.vars.best, storedBest()]).to.eql([100, 100]);
  });

  it('gives each level its own value, which outlasts the level and a load', async () => {
    const levels = ['cave', 'tower'].map(
      (id) => `<template id="${id}"><flow-var name="best" persist></flow-var></template>`,
    );
    const { stage } = await gameOf(levels.join(''), KEYED);
    const enter = (level) => stage.spawn(`#${level}`).querySelector('flow-var');
    const cave = enter('cave');
    stage.step();
    const save = await stage.save();
    cave.value = 8;
    await stage.load(save);
    expect(stage.querySelector('flow-var').value).to.equal(8);
    stage.restart();
    const again = ['cave', 'tower'].map(enter);
    stage.step();
    expect(again.map(({ value }) => value)).to.eql([8, 0]);
  });

  it('takes only a better number with max or min, and no element', async () => {
    const { stage } = await gameOf(
      '<flow-var name="low" persist="min"></flow-var><flow-var name="any" persist></flow-var>',
    );
    const seen = [40, 55, 35].map((time) => ((stage.vars.low = time), stage.vars.low));
    expect(seen).to.eql([40, 40, 35]);
    stage.vars.any = [stage];
    expectWarnings('an element cannot be stored');
    expect(stage.vars.any).to.equal(0);
  });

  for (const [text, cause] of [
    ['{"vers', 'it is damaged'],
    ['{"version":2,"value":70}', 'it is from a newer release'],
  ]) {
    it(`plays on with one problem and leaves the record alone if ${cause}`, async () => {
      localStorage.setItem(BEST, text);
      const { stage } = await gameOf(scoring(), KEYED);
      score(stage, 2);
      stage.restart();
      expectWarnings(cause);
      expect([stage.vars.best, stored()]).to.eql([20, { [BEST]: text }]);
    });
  }

  for (const [method, error, cause] of [
    ['setItem', new DOMException('', 'QuotaExceededError'), 'storage is full'],
    ['getItem', new DOMException('Access is denied', 'SecurityError'), 'Access is denied'],
  ]) {
    it(`plays on with one problem when ${method} fails`, async () => {
      localStorage.setItem(BEST, record(10));
      const fail = () => {
        throw error;
      };
      await replacing(Storage.prototype, method, fail, async () => {
        const { stage } = await gameOf(`${scoring()}<game-menu></game-menu>`, KEYED);
        score(stage, 3);
        stage.restart();
        expect(stage.vars.best).to.equal(30);
      });
      expectWarnings(cause);
      expect(storedBest()).to.equal(10);
    });
  }

  it('restores exactly, and the earlier value does not replace the stored one', async () => {
    const { stage } = await gameOf(scoring(), KEYED);
    score(stage, 1);
    const [snapshot, hash] = [stage.snapshot(), stage.hash()];
    score(stage, 4);
    stage.restore(snapshot);
    expect(stage.hash()).to.equal(hash);
    score(stage, 1);
    expect([stage.vars.best, storedBest()]).to.eql([20, 50]);
  });

  it("replays with the recording's values, through restarts and another tab's write, and stores none", async () => {
    localStorage.setItem(BEST, record(20));
    const { stage } = await gameOf(scoring(), KEYED);
    stage.addEventListener('stage-start', () => stage.vars.best++);
    const recording = stage.record();
    await stage.settled;
    score(stage, 4);
    stage.restart();
    score(stage, 2);
    writeElsewhere(300);
    score(stage, 40);
    const [file, hash] = [await recording.stop(), stage.hash()];

    writeElsewhere(7);
    const playback = await stage.replay(file);
    expect(stage.vars.best).to.equal(21);
    await playback.seek(Infinity);
    await playback.seek(3);
    await playback.seek(Infinity);
    expect([stage.hash(), playback.desync, storedBest()]).to.eql([hash, null, 7]);
    playback.stop();
    stage.step();
    expect(stage.vars.best).to.equal(7);
  });

  it('plays a recording of version 2', async () => {
    const { stage } = await gameOf(scoring(), KEYED);
    const playback = await stage.replay(fixture('recording-2.rec'));
    expect(stage.vars.best).to.equal(20);
    await playback.seek(Infinity);
    expect([{ ...stage.vars }, playback.desync, stored()]).to.eql([{ score: 30, best: 30 }, null, {}]);
  });

  it('starts a session from the markup, and stores only what is confirmed and better', async () => {
    const keyOf = (game) => BEST.replace('fixture', game);
    localStorage.setItem(keyOf('a'), record(500));
    localStorage.setItem(keyOf('b'), record(10));
    const room = new Room({ delay: 0.07 });
    const markup = `${scoring('persist="max"')}<button commandfor="game" command="--restart"></button>`;
    for (const game of 'ab') await room.add(markup, { attributes: `id="game" save-key="${game}"` });
    const [a, b] = room.stages;
    const desyncs = listen(document.body, 'desync');
    room.runUntil(() => room.sessions.every(({ state }) => state === 'playing'));
    expect([a.vars.best, b.vars.best]).to.eql([0, 0]);
    score(a, 3, () => room.run(3));
    b.restart();
    room.run(130);
    await nextTask();
    expect([{ ...a.vars }, { ...b.vars }, desyncs.length]).to.eql([...Array(2).fill({ score: 0, best: 30 }), 0]);
    expect(room.sessions.some(({ stats }) => stats.rollbacks > 0)).to.equal(true);
    expect(stored()).to.eql({ [keyOf('a')]: record(500), [keyOf('b')]: record(30) });
    room.sessions[0].leave();
    a.step();
    expect(a.vars.best).to.equal(500);
  });
});
