import { expect } from '@open-wc/testing';
import { Hasher, isBlank } from '../../src/core/snapshots/hash.js';
import { runtimeOf } from '../../src/core/runtime/runtime.js';
import { pack } from '../../src/state/files/container.js';
import { unpack } from '../../src/state/files/unpack.js';
import { byId, listen, stageOf } from '../support/page.js';
import { refusal } from './envelope.js';

export const WORLD = await (await fetch('/test/replay/fixtures/world.html')).text();

/** A stage that is not drawn, with its elements by id. Its page keeps an inventory of its own. */
export async function gameOf(markup = WORLD, attributes = '') {
  const stage = await stageOf(markup, `no-input ${attributes}`);
  const game = { ...byId(stage), stage, bag: new Map() };
  stage.addEventListener('state-save', ({ detail }) => (detail.data.bag = game.bag));
  stage.addEventListener('state-load', ({ detail }) => (game.bag = detail.data.bag));
  return game;
}

/** Plays one page, and opens its save in another. */
export async function carried(before, play, after) {
  const old = await gameOf(before);
  play(old);
  const file = await old.stage.save();
  old.stage.remove();
  const game = await gameOf(after);
  await game.stage.load(file);
  return game;
}

/** The world after one second, with all kinds of things under way. */
export async function playedWorld() {
  const game = await gameOf();
  const { stage } = game;
  stage.step(10);
  game.stairs.activate();
  stage.step();
  await stage.settled;
  const coins = ['gold', 'silver'].map((color, i) => stage.spawn('coin', { color, position: [i, 3, 0] }));
  coins[1].firstElementChild.opacity = 0.5;
  coins[0].querySelector('.take').activate();
  game.hero.hurt(2);
  game.vase.break();
  game.nail.break();
  game.charge.blast();
  game.smoke.stop();
  game.close.activate();
  game.belt.velocity = '1 0 0';
  game.ball.color = 'tomato';
  game.sign.layer = 'signs';
  stage.gravity = '0 -5 0';
  stage.vars.friend = game.guard;
  game.bag.set('keys', new Set(['brass']));
  stage.input.set('use', true);
  stage.step(49);
  return game;
}

/** A hash of each part of the state, except what a save omits: which bodies sleep, and Rapier's contacts. */
export function partsOf(stage) {
  stage.hash();
  const runtime = runtimeOf(stage);
  const elements = runtime.commitQueue.simulated();
  const parts = { clock: [stage.tick, stage.time, runtime.random.state] };
  parts.elements = elements.map(({ elementRecord }) => [elementRecord.gone, elementRecord.properties.digest()]);
  for (const [{ id }, system] of runtime.systems) parts[id] = system.digest ? system.digest() : system.save?.();
  const [bodies = new Map(), pairs = []] = parts.physics ?? [];
  const place = (element) => elements.indexOf(element);
  const touching = pairs.filter((pair) => pair[4]).map(([a, b]) => [place(a), place(b)].sort().join());
  parts.physics = [
    new Map([...bodies].map(([element, state]) => [element, state.with(0, state[0].with(6, null))])),
    touching.sort(),
  ];
  const hashOf = (part) => {
    const hasher = new Hasher(elements);
    hasher.add(part);
    return hasher.toString();
  };
  return Object.fromEntries(Object.entries(parts).flatMap(([id, part]) => (isBlank(part) ? [] : [[id, hashOf(part)]])));
}

export async function contentsOf(file) {
  return JSON.parse(new TextDecoder().decode((await unpack(file, 'save', 1)).contents));
}

export function fileOf(contents) {
  return pack('save', 1, new TextEncoder().encode(JSON.stringify(contents)));
}

/** Loads a file. If it is refused, asserts that the game is unchanged and returns the cause. */
export async function attempt(stage, file) {
  const before = [stage.hash(), stage.innerHTML];
  const events = listen(stage, 'stage-start', 'state-load');
  const cause = await refusal(stage.load(file));
  if (cause === 'it was not refused') return null;
  expect([stage.hash(), stage.innerHTML, events.length], cause).to.eql([...before, 0]);
  return cause;
}
