// Needs a page of its own, since a plugin cannot be undefined.
import { expect } from '@open-wc/testing';
import { runtimeOf as engineOf } from '../../src/core/runtime/runtime.js';
import { compareSystems } from '../../src/core/runtime/system-order.js';
import * as kit from '../../src/index.js';
import { Room } from '../net/stages.js';
import { refusal } from '../replay/envelope.js';
import { contentsOf, fileOf } from '../replay/save-world.js';
import { byId, expectWarnings, listen, stageOf, stepUntil } from '../support/page.js';
import { serve } from '../support/server.js';

const { definePlugin, KitElement, SceneElement, ColliderController, MeshController, FileKind, FileSlot } = kit.extend;
const { download, elementsOf, parsers, report, runtimeOf } = kit.extend;

const GUIDE = await (await fetch('/docs/plugins.md')).text();
const [, SCRIPT] = /```js\n([^]*?)```/.exec(GUIDE);
const [, SCENE] = /<hybrid-stage>([^]*?)<\/hybrid-stage>/.exec(GUIDE);
window.HybridStage = kit;
await import(URL.createObjectURL(new Blob([SCRIPT], { type: 'text/javascript' })));

async function game(markup = SCENE) {
  const stage = await stageOf(markup);
  return { stage, ...byId(stage) };
}

describe("the guide's force field", () => {
  it('lifts a crate until its battery is flat, and again after its command', async () => {
    const { stage, crate, lift } = await game();
    const empty = listen(stage, 'field-empty');
    stepUntil(stage, () => crate.position.y > 2);
    stepUntil(stage, () => empty.length);
    stepUntil(stage, () => crate.position.y < 0.6);
    expect([lift.charge, getComputedStyle(lift).display]).to.eql([0, 'contents']);
    stage.querySelector('button').click();
    stepUntil(stage, () => crate.position.y > 2);
  });

  it("reads its attributes as the kit's tags do, and hashes all but the cosmetic one", async () => {
    const { stage, lift } = await game(SCENE.replace('radius="2.5"', 'radius="-1" forse="1"'));
    expectWarnings('did you mean "force"', 'radius="-1": expected a number above 0');
    expect([lift.radius, lift.force, lift.battery]).to.eql([2, { x: 0, y: 15, z: 0 }, 2]);
    const hash = stage.hash();
    lift.color = 'red';
    expect(stage.hash()).to.equal(hash);
    lift.force = [1, 2, 3];
    expect(stage.hash()).not.to.equal(hash);
    stage.restart();
    expect(stage.hash()).to.equal(hash);
    lift.removeAttribute('battery');
    expect(lift.battery).to.equal(3);
  });

  it('is restored exactly, although its system saves its own map, and can be read from markup', async () => {
    const { stage } = await game();
    stage.step(70);
    const [snapshot, hash] = [stage.snapshot(), stage.hash()];
    for (let round = 0; round < 2; round++) {
      stage.step(20);
      stage.restore(snapshot);
      expect(stage.hash()).to.equal(hash);
    }
    stage.draw();
    const shown = stage.querySelector('hud-value');
    expect(shown.textContent).to.equal(String(Math.ceil(byId(stage).lift.charge)));
  });

  it('is rolled back in a session, whose peers agree', async () => {
    const room = await Room.playing(SCENE, { line: { delay: 0.1 } });
    room.run(40);
    room.stages[1].querySelector('button').click();
    room.run(80);
    const [mine, theirs] = room.stages.map((stage) => ({ tick: stage.tick, charge: byId(stage).lift.charge }));
    expect(room.sessions[0].stats.rollbacks).to.be.above(0);
    const alone = await game();
    alone.stage.step(mine.tick);
    expect(mine.charge).to.be.above(alone.lift.charge + 0.3);
    expect(mine.charge).to.be.closeTo(theirs.charge, (Math.abs(mine.tick - theirs.tick) + 1e-6) / 60);
  });

  it('is named by a save that is opened without it', async () => {
    const { stage } = await game();
    stage.step(10);
    const text = JSON.stringify(await contentsOf(await stage.save()));
    const file = await fileOf(JSON.parse(text.replaceAll('force-field', 'wind-zone').replace('forceFields', 'wind')));
    const unloaded = await game(SCENE.replaceAll('force-field', 'wind-zone'));
    expect(await refusal(unloaded.stage.load(file))).to.contain('it needs the plugin "wind-zones"');
    const without = await game(SCENE.replace(/<force-field[^]*/, ''));
    await without.stage.load(file);
    expectWarnings('no longer does: <wind-zone id="lift">', 'plugins that this page lacks: wind-zones');
    expect(without.stage.tick).to.equal(10);
  });
});

describe('a plugin', () => {
  it('draws and collides through its controllers', async () => {
    class Pillar extends SceneElement {
      static attributes = { height: { parser: parsers.number({ above: 0 }), default: 2 } };
      #shape = () => ({ shape: this.height > 9 ? 'obelisk' : 'cylinder', size: [1, this.height, 1], color: 'red' });
      mesh = new MeshController(this, this.#shape);
      collider = new ColliderController(this, this.#shape);
    }
    definePlugin({ id: 'pillars', elements: { 'stone-pillar': Pillar } });
    const { stage, pillar, ball } = await game(
      '<stone-pillar id="pillar"></stone-pillar><rigid-body id="ball" position="0 3 0"></rigid-body>',
    );
    const hits = listen(pillar, 'collision-start');
    stage.step(90);
    expect([ball.position.y.toFixed(1), hits.length]).to.eql(['1.5', 1]);
    ball.remove();
    const seen = () => {
      stage.draw();
      return [stage.raycast([0, 9, 0], [0, -1, 0])?.point.y.toFixed(2), stage.stats.triangles > 20];
    };
    pillar.height = 6;
    expect(seen()).to.eql(['3.00', true]);
    pillar.disable();
    expect(seen()).to.eql([undefined, false]);
    pillar.enable();
    pillar.height = 10;
    expect(seen()).to.eql([undefined, false]);
    expectWarnings('its shape is "obelisk"');
  });

  it('loads files, ahead for a template, and reports problems', async () => {
    let downloads = 0;
    const notes = new FileKind(async (url) => (downloads++, new TextDecoder().decode(await download(url))));
    class Note extends KitElement {
      static attributes = { src: { parser: parsers.name() } };
      file = new FileSlot(this, 'src', notes);
      onEnable() {
        this.file.point(this.src);
        if (!this.src) report(this, 'is missing.', 'src');
      }
    }
    const preload = { 'game-note': (tag, preloader) => preloader.file(tag, 'src', notes, { required: true }) };
    definePlugin({ id: 'notes', elements: { 'game-note': Note }, preload });
    const { stage } = await game(
      '<template id="t"><game-note src="/LICENSE"></game-note></template><game-note></game-note>',
    );
    expectWarnings('<game-note> src: is missing.');
    const note = stage.spawn('t').firstElementChild;
    stage.step();
    expect([note.file.value.includes('MIT'), downloads, elementsOf(runtimeOf(note), Note).length]).to.eql([true, 1, 2]);
  });

  it('has the addresses of its tags in a fetched level resolved against that level', async () => {
    class Portrait extends KitElement {
      static attributes = { image: { parser: parsers.address() }, caption: { parser: parsers.name() } };
    }
    definePlugin({ id: 'portraits', elements: { 'game-portrait': Portrait } });
    const { folder } = serve({
      'level.html': `<game-portrait image="a.png" caption="a.png"></game-portrait>
        <flow-activator><flow-attr target="game-portrait" name="image" value="b.png"></flow-attr></flow-activator>`,
    });
    const { stage } = await game(`<prefab-copy src="${folder}level.html"></prefab-copy>`);
    const portrait = stage.querySelector('game-portrait');
    expect([portrait.image, portrait.caption]).to.eql([`${folder}a.png`, 'a.png']);
    stage.querySelector('flow-activator').activate();
    stage.step();
    expect(portrait.image).to.equal(`${folder}b.png`);
  });

  it('has its systems run before and after those that they name', async () => {
    const ran = [];
    const system = (id, order) =>
      Object.assign(
        class {
          act = () => ran.push(id);
        },
        { id, ...order },
      );
    const systems = [
      system('a-last'),
      system('b', { after: 'c' }),
      system('c', { after: 'tweens' }),
      system('d', { before: ['c', 'players'] }),
    ];
    definePlugin({ id: 'ordered', systems });
    const { stage } = await game('');
    for (const type of systems) engineOf(stage).system(type);
    stage.step();
    expect(ran).to.eql(['d', 'c', 'b', 'a-last']);
    engineOf(stage).system(system('unlisted', { after: 'c' }));
    const typo = system('typo', { after: 'fysics' });
    definePlugin({ id: 'typo', systems: [typo] });
    engineOf(stage).system(typo);
    expectWarnings("list it in its plugin's systems", '"fysics", which no plugin lists');
  });

  it("leaves the kit's systems in the order that recordings were hashed in", () => {
    const order =
      `tile-maps prefabs spawns rigs transforms input links players brains tweens clips physics joints zones props
      blasts director variables triggers flows debris objects looks framing cameras details lights culling view
      effects health html-edits spawners`.split(/\s+/);
    const sorted = [...order]
      .sort()
      .map((id) => ({ id }))
      .sort(compareSystems);
    expect(sorted.map(({ id }) => id)).to.eql(order);
  });

  it('cannot lose state by leaving out its section', async () => {
    const { stage } = await game('');
    engineOf(stage).system(
      Object.assign(
        class {
          save = () => ({ heat: 3 });
        },
        { id: 'heat' },
      ),
    );
    expect(await refusal(stage.save())).to.contain('the system "heat" has state, and its plugin has no section');
  });

  it('is refused with the cause when its description is wrong', () => {
    const element = (statics) => ({ elements: { 'bad-tag': Object.assign(class extends SceneElement {}, statics) } });
    for (const [fields, cause] of [
      [{ id: undefined }, 'needs an id'],
      [{ id: 'physics' }, 'is already defined'],
      [{ element: {} }, 'has "element"'],
      [{ dependencies: ['wind'] }, 'needs the plugin "wind"'],
      [{ elements: { 'bad-tag': class extends HTMLElement {} } }, 'does not extend KitElement'],
      [{ elements: { 'rigid-body': class extends SceneElement {} } }, 'another plugin has defined'],
      [element({ attributes: { size: 3 } }), 'size needs a parser'],
      [element({ attributes: { position: { parser: parsers.vector() } } }), 'already has a property'],
      [element({ attributes: { heat: { parser: parsers.number(), default: 'hot' } } }), 'its default is hot'],
      [element({ commands: ['explode'] }), 'not a method'],
      [{ systems: [{ id: 'physics' }] }, 'A system with the id "physics"'],
      [{ systems: [{ id: 'loop', after: 'physics', before: 'input' }] }, 'form a cycle: "loop"'],
    ])
      expect(() => definePlugin({ id: 'bad', ...fields })).to.throw(cause);
    class Forgetful {
      save() {}
    }
    expect(() => kit.extend.section('forgetful', Forgetful, kit.extend.schema.data)).to.throw('a load() method');
  });
});
