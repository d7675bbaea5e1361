import { expect } from '@open-wc/testing';
import { expectWarnings, mount, nextTask } from '../support/page.js';
import { carried, contentsOf, gameOf } from './save-world.js';

const DOUBT = 'no element of the page is clearly the same one';

const coin = (x, more = '') => `<mesh-shape class="coin" position="${x} 0 0" ${more}></mesh-shape>`;
const coins = (xs, more) => xs.map((x) => coin(x, more)).join('');
const all = ({ stage }, selector = '.coin') => [...stage.querySelectorAll(selector)];
const taken = (game) =>
  all(game)
    .filter(({ gone }) => gone)
    .map(({ worldPosition: { x, z } }) => (z ? [x, z] : x));
const take = (index) => (game) => all(game)[index].despawn();

describe('a save and an edited scene', () => {
  it('loads after every element is restyled', async () => {
    const xs = [1, 2, 0, 4, 5];
    for (const style of ['color="yellow"', 'color="gold" shape="sphere" size="2"', 'roughness="0" title="Coin"'])
      expect(taken(await carried(coins(xs, 'color="gold"'), take(2), coins(xs, style))), style).to.eql([0]);
  });

  it('does not mistake a new element for one that was deleted', async () => {
    const rest = '<ground-plane></ground-plane>';
    const zone = (attributes) => `<trigger-zone match="#hero" ${attributes}></trigger-zone>`;
    for (const exit of ['id="exit" position="50 1 0"', 'position="50 1 0" size="3"']) {
      const game = await carried(
        rest + zone('position="1 1 0"'),
        ({ stage }) => stage.lastElementChild.despawn(),
        rest + zone(exit),
      );
      expect(game.stage.lastElementChild.gone).to.equal(false);
      expectWarnings(DOUBT);
      game.stage.remove();
    }
    expect(taken(await carried(coins([1, 2, 3]), take(1), coins([1, 9, 3])))).to.eql([]);
    expectWarnings(DOUBT);
    const named = coin(1, 'id="first"');
    expect(taken(await carried(named + coin(2), take(1), named + coin(9)))).to.eql([]);
    expectWarnings(DOUBT);
  });

  it('matches the only element of its kind after a move, and the hero after any edit', async () => {
    const hero = (attributes) => `<character-body ${attributes}><player-control></player-control></character-body>`;
    const play = (game) => (take(0)(game), (game.stage.lastElementChild.position = '7 7 7'));
    const game = await carried(coin(1) + hero('position="0 1 0"'), play, coin(5) + hero('position="3 1 0" speed="9"'));
    expect([taken(game), game.stage.lastElementChild.position.x]).to.eql([[5], 7]);
  });

  it('matches an element by its starting position, whatever the game has written on it since', async () => {
    const play = (game) => {
      const [first, second] = all(game);
      first.setAttribute('position', '2 0 0');
      second.setAttribute('position', '1 0 0');
      first.despawn();
    };
    const game = await carried(coins([1, 2]), play, coins([0, 1, 2]));
    expect(all(game).map(({ gone, position }) => [gone, position.x])).to.eql([
      [false, 0],
      [true, 2],
      [false, 1],
    ]);
  });

  it('matches an element by its starting properties, which is how React gives values', async () => {
    const rendered = async (xs) => {
      const stage = mount('<hybrid-stage manual></hybrid-stage>').firstElementChild;
      const coinAt = (x) =>
        Object.assign(document.createElement('mesh-shape'), { className: 'coin', position: [x, 0, 0] });
      stage.append(...xs.map(coinAt));
      await stage.ready;
      return { stage };
    };
    const [old, game] = [await rendered([1, 2, 3]), await rendered([0, 1, 2, 3])];
    take(1)(old);
    await game.stage.load(old.stage.save());
    expect(taken(game)).to.eql([2]);
  });

  it('matches the instances of a grid by their cell, with whatever {index} has named', async () => {
    const grid = (
      attributes,
    ) => `<template id="t"><mesh-shape class="coin" id="coin-{index}" data-n="{index}"></mesh-shape></template>
      <prefab-copy template="t" ${attributes}></prefab-copy>`;
    expect(taken(await carried(grid('grid="3 1 2"'), take(4), grid('grid="4 1 2"')))).to.eql([[1, 1]]);
    expect(taken(await carried(grid('grid="3 1 2"'), take(4), grid('grid="4 1 2" spacing="2"')))).to.eql([[2, 2]]);
    expect(taken(await carried(grid('grid="3 1 2"'), take(2), grid('grid="2 1 3"')))).to.eql([]);
    expectWarnings('no longer does: <prefab-copy');
  });
});

describe('a save and content from another source', () => {
  const templates = `<template id="coins">${coin(1, 'id="it"')}${coin(2)}</template>
    <template id="exits">${coin(40, 'id="it"')}${coin(2)}</template>`;

  for (const layout of ['', 'count="1"']) {
    it(`gives state only to what is unchanged in a copy ${layout}`, async () => {
      const copy = (template) => `${templates}<prefab-copy id="level" ${layout} template="${template}"></prefab-copy>`;
      const takeAll = (game) => all(game).forEach((each) => each.despawn());
      expect(taken(await carried(copy('coins'), takeAll, copy('exits')))).to.eql([2]);
      expectWarnings('no longer does: <mesh-shape id="it">');
    });
  }
});

describe('a save and a page that edits its elements during play', () => {
  it('matches them whatever classes, ids and data they were given', async () => {
    const markup = `${coin(0, 'data-n="1"')}${coin(0, 'data-n="2"')}`;
    const play = (game) => {
      const [first, second] = all(game);
      [first.dataset.n, second.dataset.n, first.id] = [2, 1, 'late'];
      first.classList.add('taken');
      first.despawn();
    };
    expect(all(await carried(markup, play, markup)).map(({ gone }) => gone)).to.eql([true, false]);
  });

  it('keeps the new start of an element from a pool', async () => {
    const play = (game) => {
      const [first] = all(game);
      first.remove();
      game.stage.step(2);
      game.stage.append(Object.assign(first, { position: [7, 0, 0], color: 'red' }));
    };
    const game = await carried(coins([1, 2]), play, coins([1, 2]));
    expect(all(game).map(({ position, color, gone }) => [position.x, color, gone])).to.eql([
      [7, 'red', false],
      [2, null, false],
    ]);
  });

  it('moves an element to the parent that it had, and back for an earlier save', async () => {
    const markup = `${coins([1, 2])}<scene-group id="hand" position="5 0 0"></scene-group>`;
    const game = await carried(markup, (old) => old.hand.append(all(old)[0]), markup);
    const key = game.hand.firstElementChild;
    expect([key.worldPosition.x, all(game).length]).to.eql([6, 2]);
    const held = await game.stage.save();
    await game.stage.load((await gameOf(markup)).stage.save());
    expect([key.parentElement === game.stage, key.worldPosition.x]).to.eql([true, 1]);
    await game.stage.load(held);
    expect([key.parentElement === game.hand, key.worldPosition.x]).to.eql([true, 6]);
  });
});

describe('a save and elements that the page has removed', () => {
  const remove = (index) => (game) => all(game)[index].remove();

  it('keeps them out of the game, in later saves too', async () => {
    const game = await carried(coins([1, 2, 3]), remove(1), coins([1, 2, 3]));
    expect(taken(game)).to.eql([2]);
    const again = await gameOf(coins([0, 1, 2, 3]));
    await again.stage.load(game.stage.save());
    expect(taken(again)).to.eql([2]);
  });

  it('keeps out those with an id, in a group, in a copy, and in a wrapper', async () => {
    const markup = `${coin(1, 'id="first"')}<scene-group>${coins([2, 3])}</scene-group><div>${coin(4)}</div>
      <template id="t">${coins([5, 6])}</template><prefab-copy template="t"></prefab-copy>`;
    const play = (game) =>
      [all(game)[0], all(game)[2], all(game)[5], game.stage.querySelector('div')].forEach((each) => each.remove());
    expect(taken(await carried(markup, play, markup))).to.eql([1, 3, 4, 6]);
  });

  it('forgets one that came back, was rendered again, or belonged to an earlier instance', async () => {
    const markup = `${coins([1, 2])}<template id="t">${coin(3)}</template><prefab-copy id="copy" template="t"></prefab-copy>`;
    const play = (game) => {
      const [first, second, third] = all(game);
      for (const each of [first, second, third]) each.remove();
      game.stage.step();
      game.stage.append(first, second.cloneNode());
      game.copy.restamp();
    };
    expect(taken(await carried(markup, play, markup))).to.eql([]);
  });

  it('does not grow with what is appended and removed for ever, or spawned', async () => {
    const { stage } = await gameOf(`<template id="t">${coin(0)}</template>`);
    for (let round = 0; round < 5; round++) {
      stage.insertAdjacentHTML('beforeend', coins(Array.from({ length: 500 }, (_, i) => i)));
      const spawned = [stage.spawn('t'), stage.spawn('t')];
      stage.step();
      spawned[0].remove();
      spawned[1].despawn();
      for (const each of stage.querySelectorAll(':scope > .coin')) each.remove();
      await nextTask();
    }
    expect((await contentsOf(await stage.save())).elements).to.have.length(2002);
  });
});

describe('a save and an edited script', () => {
  const set = (name, value) => `<flow-set name="${name}" value="${value}"></flow-set>`;
  const add = (letter) => set('log', `log + '${letter}'`);
  const wait = '<flow-wait seconds="0.1"></flow-wait>';
  const script = (nodes) => `<flow-script><flow-start>${nodes}</flow-start></flow-script>`;
  const VARS = '<flow-var name="log" value="-"></flow-var><flow-var name="gold" value="0"></flow-var>';

  async function varsAfter(before, after) {
    const { stage } = await carried(VARS + before, (old) => old.stage.step(), VARS + after);
    stage.step(30);
    return { ...stage.vars };
  }

  it('pays an edited reward once, and runs the script that was inserted before it', async () => {
    const reward = (gold) => script(set('gold', `gold + ${gold}`));
    expect(await varsAfter(reward(10), script(add('new')) + reward(20))).to.include({ gold: 10, log: '-new' });
  });

  it('runs a script that has taken the place of another', async () => {
    expect(await varsAfter(script(set('gold', 'gold + 10')), script(add('new')))).to.include({ gold: 10, log: '-new' });
    expectWarnings(DOUBT);
  });

  it("gives a new activator neither a deleted one's flow nor its spent one-shot", async () => {
    const activator = (event, name) =>
      `<flow-activator one-shot event="${event}" from="hybrid-stage">${wait}${set(name, 1)}</flow-activator>`;
    const fire = ({ stage }, event) => (stage.dispatchEvent(new Event(event)), stage.step(2));
    for (const event of ['boss-dead', 'key-found']) {
      const [before, after] = [activator('boss-dead', 'boss'), activator(event, 'key')];
      const other = VARS + activator('boss-dead', 'other');
      const game = await carried(other + before, (old) => fire(old, 'boss-dead'), other + after);
      expectWarnings(DOUBT);
      game.stage.step(30);
      expect({ ...game.stage.vars }).to.eql({ log: '-', gold: 0, other: 1 });
      fire(game, event);
      game.stage.step(30);
      expect(game.stage.vars.key).to.equal(1);
    }
  });

  for (const [what, before, after, log] of [
    ['runs a node inserted after the wait', add('a') + wait + add('c'), add('a') + wait + add('b') + add('c'), '-abc'],
    ['skips one inserted before it', wait + add('c'), add('b') + wait + add('c'), '-c'],
    ['follows a new order', wait + add('b') + add('c'), wait + add('c') + add('b'), '-cb'],
    ['runs no node twice', add('a') + wait + add('c'), wait + add('a') + add('c'), '-ac'],
    [
      'follows disabled',
      wait + add('b').replace('name', 'disabled name') + add('c'),
      wait + add('b') + add('c').replace('name', 'disabled name'),
      '-b',
    ],
    [
      'goes on inside a block and after it',
      `<flow-if test="true">${wait}</flow-if>`,
      `<flow-if test="true">${wait}${add('b')}</flow-if>${add('c')}`,
      '-bc',
    ],
    [
      'goes on inside an else',
      `<flow-if test="false"></flow-if><flow-else>${wait}</flow-else>${add('c')}`,
      `<flow-if test="false">${add('x')}</flow-if><flow-else>${wait}${add('b')}</flow-else>${add('c')}`,
      '-bc',
    ],
    [
      'starts a new branch',
      `<flow-all>${wait}${add('a')}</flow-all>${add('c')}`,
      `<flow-all>${wait}${add('a')}${add('b')}</flow-all>${add('c')}`,
      '-abc',
    ],
    [
      'tells equal waits apart',
      add('a') + wait + add('b') + wait,
      wait + add('a') + wait + add('b') + wait + add('c'),
      '-abc',
    ],
  ]) {
    it(what, async () => expect((await varsAfter(script(before), script(after))).log).to.equal(log));
  }
});
