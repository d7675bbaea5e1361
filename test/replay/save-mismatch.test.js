import { expect } from '@open-wc/testing';
import { expectNear, expectWarnings } from '../support/page.js';
import { refusal } from './envelope.js';
import { WORLD, carried, contentsOf, fileOf, gameOf, playedWorld } from './save-world.js';

const shape = (attributes = '') => `<mesh-shape ${attributes}></mesh-shape>`;
const heights = ({ stage }) => [...stage.querySelectorAll('mesh-shape')].map(({ worldPosition }) => worldPosition.y);
const lift = ({ stage }) => stage.querySelectorAll('mesh-shape').forEach((each, i) => (each.position = [0, i + 1, 0]));

describe('a save in a page that has changed', () => {
  it('opens without a warning when the page has gained elements, which start afresh', async () => {
    const file = await (await playedWorld()).stage.save();
    const gained = `<rigid-body id="new" position="30 9 0"></rigid-body><p>News</p>
      <flow-script><flow-start><flow-set name="greeted" value="true"></flow-set></flow-start></flow-script>`;
    const page = WORLD.replace(
      '<flow-start>',
      '<flow-start><flow-set name="also" value="1"></flow-set></flow-start><flow-start>',
    );
    const game = await gameOf(`${gained}<div>${page}</div>`);
    game.stage.step(30);
    await game.stage.load(file);
    expectNear(game.new.position, [30, 9, 0]);
    game.box.choose(0);
    game.stage.step(140);
    expect({ ...game.stage.vars }).to.include({ greeted: true, also: 1, score: 17 });
  });

  it('matches elements without an id by their attributes, by their children, or by elimination', async () => {
    const [red, blue] = [shape('color="red"'), shape('color="blue"')];
    expect(heights(await carried(red + blue, lift, shape() + blue + red))).to.eql([0, 2, 1]);
    expect(heights(await carried(red + blue, lift, red + shape('color="navy"')))).to.eql([1, 2]);
    const group = (inside) => `<scene-group>${inside}</scene-group>`;
    expect(heights(await carried(group(red), lift, group(blue) + group(red)))).to.eql([0, 1]);
  });

  it('finds an id under another parent, and leaves unmoved elements where the page now has them', async () => {
    const after = `<scene-group position="0 5 0">${shape('id="a"')}</scene-group>${shape('id="wall" position="0 7 0"')}`;
    const game = await carried(shape('id="a"') + shape('id="wall"'), ({ a }) => (a.position = '0 2 0'), after);
    expect(heights(game)).to.eql([2, 7]);
    expect(game.a.position.y).to.equal(-3);
  });

  it('reports what is gone, and loads the rest', async () => {
    const file = await (await playedWorld()).stage.save();
    const page = WORLD.replace('id="ball"', 'id="orb"').replace(
      '<flow-wait seconds="0.4"></flow-wait>',
      '<flow-any><flow-wait></flow-wait></flow-any>',
    );
    const game = await gameOf(page.replace('id="coin"', 'id="gem"'), 'rate="50"');
    await game.stage.load(file);
    expectWarnings(
      /no longer does: <rigid-body id="ball">, <template id="coin">, <flow-wait seconds="0.4">, <prefab-copy/,
      'made with rate="60"',
    );
    expect([game.orb.position.y, game.health.value, game.stage.step(5)]).to.eql([30, 3, 5]);
  });

  it('resumes a flow when the node that it waited at is gone', async () => {
    const script = (first) => `<flow-script id="story"><flow-start id="begin">
      ${first}<flow-set name="done" value="true"></flow-set></flow-start></flow-script>`;
    const { stage } = await carried(
      script('<flow-wait seconds="9"></flow-wait>'),
      (old) => old.stage.step(),
      script(''),
    );
    expectWarnings('no longer does: <flow-wait seconds="9">');
    stage.step();
    expect(stage.vars.done).to.equal(true);
  });

  it('ignores the fields of a later release, and reports its state', async () => {
    const { stage, post } = await gameOf(shape('id="post"'));
    const contents = await contentsOf(await stage.save());
    Object.assign(contents, { tick: 4, mood: 'grim' }).systems.weather = {};
    contents.elements[1].properties = { color: 'red', glow: 2 };
    await stage.load(fileOf(contents));
    expectWarnings('glow: the save has a value for it', 'only a later release knows: weather');
    expect([stage.tick, post.color]).to.eql([4, 'red']);
  });

  it('looks for its levels beside the page, when the game has moved', async () => {
    const { stage, level } = await gameOf();
    const contents = await contentsOf(await stage.save());
    contents.address = 'https://example.invalid/games/old/index.html';
    const src = 'https://example.invalid/games/old/test/replay/fixtures/attic.html';
    contents.elements.find(({ attributes }) => attributes.id === 'level').properties = { src };
    contents.elements.filter(({ tag }) => tag === 'flow-activator')[0].parent = null;
    await stage.load(fileOf(contents));
    expect(level.src).to.equal(`${location.origin}/test/replay/fixtures/attic.html`);
  });

  it("is refused when it is another game's", async () => {
    const file = await (await gameOf(WORLD, 'save-key="world"')).stage.save();
    const other = `<ground-plane></ground-plane>${shape('id="a"').repeat(5)}`;
    expect(await refusal((await gameOf(other)).stage.load(file))).to.contain('another game: the page has few');
    expect(await refusal((await gameOf(WORLD, 'save-key="sequel"')).stage.load(file))).to.contain(
      'another game, "world"',
    );
  });
});
