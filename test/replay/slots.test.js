import { expect } from '@open-wc/testing';
import { expectWarnings, listen } from '../support/page.js';
import { gameOf } from './save-world.js';
import { clearStorage, replacing } from './storage.js';

const MARKUP = `
  <flow-var name="n" value="0"></flow-var>
  <flow-activator id="checkpoint">
    <flow-do target="hybrid-stage" action="save-slot" args="'gate'"></flow-do>
    <flow-set name="n" value="n + 1"></flow-set>
  </flow-activator>
  <flow-activator id="fall">
    <flow-do target="hybrid-stage" action="load-slot" args="'gate'"></flow-do>
    <flow-wait></flow-wait>
    <flow-set name="n" value="-1"></flow-set>
  </flow-activator>
  <button id="keep" commandfor="game" command="--save-slot" value="mine"></button>
  <button id="back" commandfor="game" command="--load-slot" value="mine"></button>`;

const gameWithSlots = (attributes = '') => gameOf(MARKUP, `id="game" ${attributes}`);
const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

describe('save slots', () => {
  beforeEach(clearStorage);

  it('are a checkpoint with no script, whose load ends the flow that asked for it', async () => {
    const { stage, checkpoint, fall } = await gameWithSlots();
    const saved = listen(stage, 'slot-save');
    checkpoint.activate();
    stage.step(10);
    stage.vars.n = 5;
    fall.activate();
    expect(stage.step(10)).to.equal(1);
    expect(await stage.slots()).to.eql(['gate']);
    expect([stage.tick, stage.step(10), stage.vars.n]).to.eql([1, 10, 1]);
    expect(saved.details).to.eql([{ name: 'gate' }]);
  });

  it('let a flow continue when its slot is empty', async () => {
    const { stage, fall } = await gameWithSlots();
    fall.activate();
    stage.step();
    expect(await stage.slots()).to.eql([]);
    expectWarnings('loadSlot("gate"): nothing is saved in that slot; the game goes on.');
    expect([stage.step(), stage.vars.n]).to.eql([1, -1]);
  });

  it('are listed when the one asked for is empty', async () => {
    const { stage } = await gameWithSlots();
    for (const name of ['cave', 'boss']) await stage.saveSlot(name);
    expect(await stage.loadSlot('bos')).to.equal(false);
    expectWarnings('loadSlot("bos"): nothing is saved in that slot, only in "boss", "cave"; the game goes on.');
  });

  it("take a button's value for their name, also while paused, and outlast the stage", async () => {
    const old = await gameWithSlots('paused');
    old.stage.vars.n = 3;
    old.keep.click();
    await next(old.stage, 'slot-save');
    old.stage.remove();
    const { stage, back } = await gameWithSlots('paused');
    back.click();
    await next(stage, 'state-load');
    expect([stage.vars.n, stage.paused, await stage.slots()]).to.eql([3, false, ['mine']]);
  });

  it('are used in the order asked, are cleared, and belong to one game', async () => {
    const { stage } = await gameWithSlots();
    const calls = [1, 2].map((n) => ((stage.vars.n = n), stage.saveSlot()));
    stage.vars.n = 3;
    calls.push(stage.loadSlot(), stage.saveSlot(2));
    expect([await Promise.all(calls), stage.vars.n]).to.eql([[true, true, true, true], 2]);
    expect(await (await gameOf('', 'save-key="other"')).stage.slots()).to.eql([]);
    expect([await stage.clearSlot(), await stage.slots()]).to.eql([true, ['2']]);
    expect(await stage.saveSlot({})).to.equal(false);
    expectWarnings('expected a name');
  });

  it('keep the earlier save when the store is full or blocked', async () => {
    const { stage } = await gameWithSlots();
    await stage.saveSlot();
    stage.vars.n = 9;
    const failing = (owner, name, replacement) => replacing(owner, name, replacement, () => stage.saveSlot());
    // A full store takes the request, and then aborts its transaction.
    const full = function (put) {
      const request = put();
      Object.defineProperty(this.transaction, 'error', { value: new DOMException('', 'QuotaExceededError') });
      request.onsuccess = () => this.transaction.abort();
      return request;
    };
    const denied = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
    expect(await failing(IDBObjectStore.prototype, 'put', full)).to.equal(false);
    expect(await failing(IDBFactory.prototype, 'open', denied)).to.equal(false);
    const { setTimeout: later } = window;
    const silent = (open) =>
      Object.assign(open(), { onsuccess: (event) => (event.stopImmediatePropagation(), event.target.result.close()) });
    const hurried = () => failing(IDBFactory.prototype, 'open', silent);
    window.setTimeout = (callback) => later(callback);
    expect(await hurried().finally(() => (window.setTimeout = later))).to.equal(false);
    expectWarnings(
      `saveSlot("default"): the browser's storage is full; the slot is as it was.`,
      'is blocked (SecurityError: Access is denied)',
      'no answer in 5 seconds',
    );
    expect([await stage.loadSlot(), stage.vars.n]).to.eql([true, 0]);
  });

  it('do not mistake a busy page for blocked storage', async () => {
    const { stage } = await gameWithSlots();
    await stage.saveSlot();
    // After a long task every timer that was set before it is due, ahead of the storage's answer.
    const timers = [];
    const collect = (set, callback) => (timers.push(callback), set());
    const busy = (open) => (timers.splice(0).forEach((callback) => callback()), open());
    const load = () => replacing(IDBFactory.prototype, 'open', busy, () => stage.loadSlot());
    expect(await replacing(window, 'setTimeout', collect, load)).to.equal(true);
  });

  it('ask the browser to keep its storage, where that shows no prompt', async () => {
    const { stage } = await gameWithSlots();
    let asked = 0;
    // WebKitGTK has no `navigator.storage` of its own.
    Object.defineProperty(navigator, 'storage', { value: { persist: async () => ++asked }, configurable: true });
    await stage.saveSlot().finally(() => delete navigator.storage);
    expect(asked).to.equal(navigator.userAgent.includes('Firefox') ? 0 : 1);
  });
});
