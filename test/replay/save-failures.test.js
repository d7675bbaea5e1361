import { expect } from '@open-wc/testing';
import { reactive, ref } from 'vue/dist/vue.runtime.esm-browser.prod.js';
import { FlowNode } from '../../src/index.js';
import { Room } from '../net/stages.js';
import { expectWarnings, listen, nextTask, takeWarnings } from '../support/page.js';
import { refusal } from './envelope.js';
import { contentsOf, gameOf } from './save-world.js';
import { clearStorage, replacing, toleratingErrors } from './storage.js';

const CELLAR = '/test/replay/fixtures/cellar.html';
const GAME = `<flow-var name="gold" value="0"></flow-var><mesh-shape id="post"></mesh-shape>
  <prefab-copy id="level" src="${CELLAR}"></prefab-copy>`;

let fresh = 0;
/** An address that no cache has seen. */
const attic = () => `/test/replay/fixtures/attic.html?failures=${fresh++}`;

/** A long Retry-After makes the download give up at once. */
const unavailable = () => new Response('', { status: 503, headers: { 'Retry-After': '60' } });
const whileDown = (pattern, work) =>
  replacing(window, 'fetch', async (fetch, url) => (pattern.test(url) ? unavailable() : fetch()), work);

/** A game that has 2 gold, and whose default slot has 1. */
async function savedGame(markup = GAME) {
  const game = await gameOf(markup);
  game.stage.vars.gold = 1;
  expect(await game.stage.saveSlot()).to.equal(true);
  game.stage.vars.gold = 2;
  return game;
}

async function expectFirstSave({ stage }) {
  expect([await stage.loadSlot(), stage.vars.gold]).to.eql([true, 1]);
}

describe('a save that would lose part of the game', () => {
  beforeEach(clearStorage);

  it("stores Vue's proxies of plain data, and elements", async () => {
    const game = await gameOf(GAME);
    game.bag = reactive({ items: [{ name: 'key' }], counts: new Map([['arrows', [3]]]), held: game.post });
    const snapshot = game.stage.snapshot();
    await game.stage.saveSlot();
    for (const goBack of [() => game.stage.restore(snapshot), () => game.stage.loadSlot()]) {
      game.bag = null;
      await goBack();
      expect([game.bag.items, game.bag.counts]).to.eql([[{ name: 'key' }], new Map([['arrows', [3]]])]);
      expect(game.bag.held).to.equal(game.post);
    }
  });

  class Sword {
    edge = 3;
  }

  for (const [what, value, cause] of [
    ['a class instance', [new Sword()], /data\.bag\.0 should be .* but is an instance of Sword/],
    ['a ref', { hp: ref(3) }, /data\.bag\.hp should be .* but is an instance of/],
    ['a function', new Map([['use', () => 1]]), /data\.bag\.use should be .* but is a function/],
    ['a promise', { later: Promise.resolve(1) }, /data\.bag\.later should be .* but is an instance of Promise/],
  ]) {
    it(`fails for ${what}, names the key, and leaves the slot`, async () => {
      const game = await savedGame();
      game.bag = value;
      expect(await game.stage.saveSlot()).to.equal(false);
      expectWarnings(cause, new RegExp(`saveSlot.*${cause.source}.*the slot is as it was`));
      game.bag = null;
      await expectFirstSave(game);
    });
  }

  it('keeps the rest of such data in a snapshot', async () => {
    const game = await gameOf(GAME);
    game.bag = { gold: 3, use() {} };
    game.stage.restore(game.stage.snapshot());
    expect(game.bag).to.eql({ gold: 3, use: undefined });
    expectWarnings('data.bag.use should be');
  });

  it('fails when a state-save listener throws', async () => {
    const game = await savedGame();
    game.stage.addEventListener('state-save', () => JSON.parse('{'), { once: true });
    expect(await toleratingErrors(() => game.stage.saveSlot())).to.equal(false);
    expect(takeWarnings().at(-1)).to.match(/saveSlot.*a state-save listener threw an error \(.*JSON/);
    await expectFirstSave(game);
  });

  it("fails when a node's state is not plain data", async () => {
    class KeepsASword extends FlowNode {
      finished({ state }) {
        state.sword = new Sword();
        return false;
      }
    }
    customElements.define('keeps-a-sword', KeepsASword);
    const game = await savedGame(`${GAME}<flow-activator id="go"><keeps-a-sword></keeps-a-sword></flow-activator>`);
    game.go.activate();
    game.stage.step();
    expect(await game.stage.saveSlot()).to.equal(false);
    expect(takeWarnings().at(-1)).to.contain('in <keeps-a-sword>, flow.state must hold only');
    await expectFirstSave(game);
  });

  for (const [how, replace] of Object.entries({
    restarted: ({ stage }) => stage.restart(),
    restored: ({ stage }, snapshot) => stage.restore(snapshot),
  })) {
    it(`fails when the game is ${how} while its level downloads`, async () => {
      const game = await savedGame();
      const snapshot = game.stage.snapshot();
      game.level.src = attic();
      const saved = game.stage.saveSlot();
      replace(game, snapshot);
      expect(await saved).to.equal(false);
      expectWarnings('while the save waited for a download; the slot is as it was');
      await expectFirstSave(game);
    });
  }

  it('fails when its level could not be downloaded, and asks for the level again', async () => {
    const game = await savedGame();
    await whileDown(/attic/, async () => {
      game.level.src = attic();
      expect(await game.stage.saveSlot()).to.equal(false);
      await game.stage.settled;
    });
    expectWarnings('could not be loaded: the server answered 503', /saveSlot.*could not load ".*attic.*503/);
    expect(await game.stage.saveSlot('retry')).to.equal(false);
    takeWarnings();
    expect([await game.stage.saveSlot('retry'), game.level.children.length > 0]).to.eql([true, true]);
    await expectFirstSave(game);
  });

  it('stores the loaded game when it is requested during a load, and fails if that load does', async () => {
    const game = await savedGame();
    const { stage } = game;
    expect(await Promise.all([stage.loadSlot(), stage.saveSlot()])).to.eql([true, true]);
    stage.vars.gold = 2;
    stage.addEventListener('state-load', () => JSON.parse('{'), { once: true });
    expect(await toleratingErrors(() => Promise.all([stage.loadSlot(), stage.saveSlot()]))).to.eql([false, false]);
    expect(takeWarnings().at(-1)).to.contain('the load before it has failed');
    await expectFirstSave(game);
    expect(await Promise.all([stage.loadSlot('new'), stage.saveSlot('new')])).to.eql([false, true]);
    expectWarnings('nothing is saved');
  });

  it('stores no setting and no credential', async () => {
    const session = '<net-session disabled url="nats+wss://ann:secret@relay.invalid" room="den"></net-session>';
    const { stage } = await gameOf(session, 'volume="0.25"');
    stage.firstElementChild.room = 'lair';
    stage.firstElementChild.setAttribute('url', 'wss://relay.invalid/?token=hush');
    expect(JSON.stringify(await contentsOf(await stage.save()))).not.to.match(
      /secret|relay|\bden\b|lair|hush|volume|quality/,
    );
  });
});

describe('a load that cannot restore everything', () => {
  beforeEach(clearStorage);

  const floor = (src) => `<rigid-body type="fixed" src="${src}"></rigid-body>`;
  const script = '/test/flow/fixtures/intro.html';

  for (const [what, template, pattern] of [
    ['level', (query) => `<prefab-copy src="/test/replay/fixtures/attic.html${query}"></prefab-copy>`, /attic/],
    ['floor', (query) => floor(`/demo/terminal/hero.glb${query}`), /hero/],
    ['script', (query) => `<flow-script manual src="${script}${query}"></flow-script>`, /intro/],
  ]) {
    it(`fails while its ${what} answers 503, leaves the game untouched, and works later`, async () => {
      const markup = `${GAME}${template('').replace('src=', 'id="part" data-src=')}`;
      const old = await gameOf(markup);
      old.part.src = `${old.part.dataset.src}?down=${fresh++}`;
      old.stage.vars.gold = 1;
      expect(await old.stage.saveSlot()).to.equal(true);
      old.stage.remove();
      const game = await gameOf(markup);
      const { stage } = game;
      stage.step(20);
      takeWarnings();
      const before = stage.hash();
      const events = listen(stage, 'state-load', 'stage-start');
      expect(await whileDown(pattern, () => stage.loadSlot())).to.equal(false);
      expect(takeWarnings().at(-1)).to.match(/loadSlot.*could not load.*503.*the game goes on/);
      expect([stage.hash(), events.length, stage.step()]).to.eql([before, 0, 1]);
      await expectFirstSave(game);
      takeWarnings();
    });
  }

  it('fails when a state-load listener throws, and gives the page its own state back', async () => {
    const game = await savedGame();
    game.bag = 'later';
    game.stage.step(5);
    const before = game.stage.hash();
    game.stage.addEventListener('state-load', () => JSON.parse('{'), { once: true });
    expect(await toleratingErrors(() => game.stage.loadSlot())).to.equal(false);
    expect(takeWarnings().at(-1)).to.contain('a state-load listener threw an error');
    expect([game.stage.hash(), game.bag]).to.eql([before, 'later']);
  });
});

describe('storage or a network that fails at any point', () => {
  beforeEach(clearStorage);

  const denied = () => {
    throw new DOMException('Access is denied.', 'SecurityError');
  };
  const abortedAfter = function (call) {
    const request = call();
    request.addEventListener('success', () => this.transaction.abort());
    return request;
  };
  const FAULTS = [
    [IDBFactory.prototype, 'open', denied],
    [IDBDatabase.prototype, 'transaction', denied],
    ...['get', 'getAllKeys', 'put', 'delete'].flatMap((name) =>
      [denied, abortedAfter].map((fault) => [IDBObjectStore.prototype, name, fault]),
    ),
    ...['getItem', 'setItem'].map((name) => [Storage.prototype, name, denied]),
    [window, 'fetch', async () => unavailable()],
  ];

  /** Runs `trial` once for each call of each of those methods, with that call failing. Returns how many failed. */
  async function eachFault(trial) {
    let faults = 0;
    for (const [owner, name, fault] of FAULTS) {
      for (let failing = 0, calls = 1; failing < calls; failing++) {
        calls = 0;
        const once = function (call) {
          if (calls++ !== failing) return call();
          faults++;
          return fault.call(this, call);
        };
        await trial((work) => replacing(owner, name, once, work), `call ${failing} of ${name}`);
        takeWarnings();
        calls += Number(calls > failing);
      }
    }
    return faults;
  }

  it('leaves the new save in the slot if saveSlot resolves to true, and otherwise the old one', async () => {
    const { stage, level } = await savedGame();
    const outcomes = new Set();
    let [stored, gold] = [1, 1];
    const faults = await eachFault(async (withFault, what) => {
      stage.vars.gold = ++gold;
      const saved = await withFault(() => ((level.src = attic()), stage.saveSlot()));
      outcomes.add(saved);
      if (saved) stored = gold;
      expect([await stage.loadSlot(), stage.vars.gold, level.children.length > 0], what).to.eql([true, stored, true]);
    });
    expect([faults >= 15, outcomes.size]).to.eql([true, 2]);
  });

  it('restores everything if loadSlot resolves to true, and otherwise nothing', async () => {
    const { stage, level } = await savedGame();
    const outcomes = new Set();
    const faults = await eachFault(async (withFault, what) => {
      level.src = attic();
      await stage.saveSlot();
      await stage.loadSlot();
      const whole = stage.hash();
      stage.restart();
      await stage.settled;
      stage.step(3);
      const before = stage.hash();
      const loaded = await withFault(() => stage.loadSlot());
      outcomes.add(loaded);
      expect(stage.hash(), what).to.equal(loaded ? whole : before);
    });
    expect([faults >= 12, outcomes.size]).to.eql([true, 2]);
  });
});

describe('a checkpoint in a session', () => {
  beforeEach(clearStorage);

  /** Two peers on a slow connection, whose page saves in each step in which `reached` is true. */
  async function playing(reached) {
    const room = await Room.playing('<input-action name="use" keys="KeyE"></input-action>', { line: { delay: 0.1 } });
    const [stage] = room.stages;
    const calls = [];
    stage.addEventListener('step', () => {
      if (reached(stage)) calls.push({ tick: stage.tick, again: stage.resimulating, saved: stage.saveSlot() });
    });
    return { room, stage, calls, peer: room.stages[1] };
  }

  it('is saved once it is confirmed, also if only a rollback reaches it', async () => {
    const { room, stage, calls, peer } = await playing(({ input }) => input.pressed('use', 2));
    const saves = listen(stage, 'slot-save');
    peer.input.set('use', true);
    room.run(60);
    expect(calls.every(({ again }) => again)).to.equal(true);
    expect((await Promise.all(calls.map(({ saved }) => saved))).filter(Boolean)).to.eql([true]);
    expect(saves).to.have.length(1);
    expect(await refusal(stage.load(stage.save()))).to.contain('would split the game');
    for (const session of room.sessions) session.leave();
    peer.remove();
    await nextTask();
    expect([await stage.loadSlot(), stage.tick]).to.eql([true, calls.at(-1).tick]);
  });

  it('is not saved if only a misprediction reached it', async () => {
    let at = 0;
    const { room, stage, calls, peer } = await playing(({ input, tick }) => tick === at && !input.down('use', 2));
    at = stage.tick + 5;
    peer.input.set('use', true);
    room.run(60);
    expect([await Promise.all(calls.map(({ saved }) => saved)), await stage.slots()]).to.eql([[false], []]);
  });
});
