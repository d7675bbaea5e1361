import { expect } from '@open-wc/testing';
import { expectWarnings, mount, nextTask, stageOf } from '../support/page.js';
import { clearStorage, withStore } from './storage.js';

const SLOTS_1 = await (await fetch('/test/replay/fixtures/slots-1.json')).json();
const GAME = '<flow-var name="gold" value="0"></flow-var><mesh-shape position="1 0 0"></mesh-shape>';
const OTHER_GAME = '<flow-var name="laps" value="0"></flow-var><mesh-shape position="1 0 0"></mesh-shape>';
const TEST_PAGE = location.href;

const goTo = (address) => history.replaceState(null, '', address);

/** Puts a stage on the page at an address, for as long as `work` takes. */
async function visit(address, work, { markup = GAME, attributes = '' } = {}) {
  goTo(address);
  const stage = await stageOf(markup, attributes);
  const result = await work(stage);
  stage.remove();
  await nextTask();
  return result;
}

const saving = (gold) => async (stage) => {
  stage.vars.gold = gold;
  expect(await stage.saveSlot()).to.equal(true);
};

/** The gold in the default slot, or null if the stage has no such slot. */
async function savedGold(stage) {
  if (!(await stage.slots()).includes('default')) return null;
  expect(await stage.loadSlot()).to.equal(true);
  return stage.vars.gold;
}

describe("a slot's owner", () => {
  beforeEach(clearStorage);
  afterEach(() => goTo(TEST_PAGE));

  it('is still known after the stage gains a save-key or an id, and then moves with the key', async () => {
    await visit('/cave/', saving(1));
    expect(await visit('/cave/index.html', savedGold, { attributes: 'id="game"' })).to.equal(1);
    const keyed = { attributes: 'save-key="cave"' };
    expect(await visit('/cave/', savedGold, keyed)).to.equal(1);
    expect(await visit('/moved/', savedGold, keyed)).to.equal(1);
    expect(await visit('/moved/', savedGold)).to.equal(null);
  });

  it("leaves a save from before the save-key as it was, and hides it once the key's is cleared", async () => {
    const keyed = { attributes: 'save-key="ann"' };
    await visit('/cave/', saving(1));
    await visit('/cave/', saving(2), keyed);
    expect([await visit('/cave/', savedGold, keyed), await visit('/cave/', savedGold)]).to.eql([2, 1]);
    await visit('/cave/', (stage) => stage.clearSlot(), keyed);
    expect([await visit('/cave/', savedGold, keyed), await visit('/cave/', savedGold)]).to.eql([null, 1]);
  });

  it('is still known after pushState, also when the page is opened again at the new address', async () => {
    await visit('/cave/', async (stage) => {
      await saving(1)(stage);
      goTo('/cave/level-2?door=3');
      expect(await savedGold(stage)).to.equal(1);
      dispatchEvent(new Event('pagehide'));
    });
    expect(await visit('/cave/level-2?door=3', savedGold)).to.equal(1);
    await visit('/cave/level-2', saving(2));
    expect(await visit('/cave/', savedGold)).to.equal(2);
  });

  it('follows a query that names a game, and no other', async () => {
    await visit('/play?game=one&utm_source=mail', saving(1));
    expect(await visit('/play?game=two', savedGold)).to.equal(null);
    await visit('/play?game=two', saving(2));
    await visit('/play', saving(3));
    const golds = [];
    for (const query of ['session=5&game=one', 'game=two', 'v=7']) golds.push(await visit(`/play?${query}`, savedGold));
    expect(golds).to.eql([1, 2, 3]);
  });

  it('tells games apart by any query if they start with different levels', async () => {
    const level = (name) => ({
      markup: `${GAME}<prefab-copy id="level" src="/test/replay/fixtures/${name}.html"></prefab-copy>`,
    });
    await visit('/play?which=a', saving(1), level('attic'));
    expect(await visit('/play?which=b', savedGold, level('cellar'))).to.equal(null);
    await visit('/play?which=b', saving(2), level('cellar'));
    expect(await visit('/play?which=a', savedGold, level('attic'))).to.equal(1);
  });

  it('tells two games at one address apart by their elements, and neither replaces the other', async () => {
    await visit('/arcade', saving(1));
    expect(await visit('/arcade', savedGold, { markup: OTHER_GAME })).to.equal(null);
    await visit('/arcade', saving(2), { markup: OTHER_GAME });
    await visit('/arcade', (stage) => stage.clearSlot(), { markup: OTHER_GAME });
    expect(await visit('/arcade', savedGold)).to.equal(1);
  });

  it('tells equal stages without ids apart by their order, and others wherever they stand', async () => {
    const stages = [await stageOf(GAME), await stageOf(GAME)];
    await saving(1)(stages[0]);
    expect(await savedGold(stages[1])).to.equal(null);
    await saving(2)(stages[1]);
    expect([await savedGold(stages[0]), await savedGold(stages[1])]).to.eql([1, 2]);
    for (const stage of stages) stage.remove();
    await clearStorage();
    const [mine, alike] = [`${GAME}<mesh-shape id="a"></mesh-shape>`, `${GAME}<scene-group id="b"></scene-group>`];
    await visit(TEST_PAGE, saving(3), { markup: mine });
    const [first, second] = [await stageOf(alike), await stageOf(mine)];
    expect([await savedGold(first), await savedGold(second)]).to.eql([null, 3]);
  });

  it('changes when a router fills the stage with another game at another address', async () => {
    await visit('/one', async (stage) => {
      await saving(1)(stage);
      goTo('/two');
      stage.innerHTML = GAME.replace('1 0 0', '2 0 0');
      await stage.settled;
      expect(await savedGold(stage)).to.equal(null);
      await saving(2)(stage);
    });
    expect(await visit('/one', savedGold)).to.equal(1);
  });

  it('keeps one record for a slot, however often it is saved', async () => {
    for (const gold of [1, 2, 3]) await visit(`/cave/?visit=${gold}`, saving(gold));
    expect([await withStore((store) => store.count()), localStorage.length]).to.eql([1, 0]);
  });

  describe('in version 1 of the storage', () => {
    beforeEach(async () => {
      for (const { key, file } of SLOTS_1.slots)
        await withStore((store) =>
          store.put(
            Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0)),
            key,
          ),
        );
    });

    /** The page that the slots were saved in. A script gave its gems their positions as properties. */
    async function cave(address, { attributes = '', gems = [1, 2, 3], markup = SLOTS_1.markup } = {}) {
      goTo(address);
      const stage = mount(`<hybrid-stage manual ${attributes}>${markup}</hybrid-stage>`).firstElementChild;
      for (const x of gems)
        stage.append(Object.assign(document.createElement('mesh-shape'), { className: 'gem', position: [x, 5, 0] }));
      await stage.ready;
      return stage;
    }

    const taken = (stage, selector) =>
      [...stage.querySelectorAll(selector)].filter(({ gone }) => gone).map(({ worldPosition: { x, z } }) => [x, z]);

    for (const [address, attributes, name, gold] of [
      ['/games/cave/index.html?game=one', '', 'default', 1],
      ['/games/cave/', 'save-key="new"', 'default', 1],
      ['/games/cave/', 'id="game"', 'boss', 2],
      ['/elsewhere', 'save-key="cave #2"', 'default', 3],
    ]) {
      it(`opens whole at ${address} in <hybrid-stage ${attributes}>, and is replaced by the next save`, async () => {
        const stage = await cave(address, { attributes });
        expect(await stage.slots()).to.include(name);
        expect(await stage.loadSlot(name)).to.equal(true);
        expect([stage.tick, stage.vars.gold, taken(stage, '.coin'), taken(stage, '.gem')]).to.eql([
          10,
          gold,
          [[1, 1]],
          [[2, 0]],
        ]);
        stage.vars.gold = 9;
        expect([await stage.saveSlot(name), await stage.loadSlot(name), stage.vars.gold]).to.eql([true, true, 9]);
        await stage.clearSlot(name);
        expect(await stage.slots()).not.to.include(name);
      });
    }

    it('finds its cells in a wider grid, and reports the elements that it cannot tell apart', async () => {
      const stage = await cave('/games/cave/', {
        gems: [0, 1, 2, 3],
        markup: SLOTS_1.markup.replace('3 1 2', '4 1 2'),
      });
      expect(await stage.loadSlot()).to.equal(true);
      expect([taken(stage, '.coin'), taken(stage, '.gem')]).to.eql([[[1, 1]], []]);
      expectWarnings('no element of the page is clearly the same one');
    });
  });
});
