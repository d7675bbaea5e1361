import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { byId, listen, stageOf } from '../support/page.js';

const YARD = `
  <ground-plane size="30 30"></ground-plane>
  <rigid-body id="a" position="0 3 0" rotation="20 30 0"></rigid-body>
  <scene-group id="group" position="0.3 0 0" rotation="0 30 0"><rigid-body id="b" shape="sphere" position="0 5 0" bounce="0.5"></rigid-body></scene-group>
  <rigid-body id="c" type="kinematic" position="-3 0.5 0" velocity="1 0 0" spin="0 40 0"></rigid-body>
  <trigger-zone id="pad" size="3 1 3" color="gray">
    <flow-activator event="zone-enter"><flow-attr name="color" value="lime"></flow-attr></flow-activator>
  </trigger-zone>
  <destroyable-prop id="prop" position="3 0.5 0" pieces="2" break-on="hero"></destroyable-prop>
  <character-body id="hero" position="3 1 3"><player-control></player-control></character-body>`;
const EVENTS = ['collision-start', 'collision-end', 'zone-enter', 'zone-exit', 'prop-break'];

/** The hashes and the events of some steps. */
function run(stage, steps) {
  const stop = new AbortController();
  const seen = [];
  for (const type of EVENTS) {
    stage.addEventListener(
      type,
      ({ target, detail }) => seen.push(`${type} ${target.id} ${detail.other?.id} ${detail.speed}`),
      { signal: stop.signal },
    );
  }
  for (let i = 0; i < steps; i++) {
    stage.step();
    seen.push(stage.hash());
  }
  stop.abort();
  return seen;
}

describe('snapshot, restore, restart and hash', () => {
  it('repeats a run exactly from a snapshot, as often as asked', async () => {
    const stage = await stageOf(YARD);
    const { pad, prop } = byId(stage);
    stage.input.set('move', { x: 0, y: 1 });
    stage.step(10);
    const [snapshot, hash] = [stage.snapshot(), stage.hash()];
    const first = run(stage, 120);
    expect([pad.color, prop.broken]).to.eql(['lime', true]);
    for (let i = 0; i < 2; i++) {
      stage.restore(snapshot);
      expect([stage.tick, stage.hash(), pad.color, prop.broken, stage.stats.debris]).to.eql([
        10,
        hash,
        'gray',
        false,
        0,
      ]);
      expect(run(stage, 120)).to.eql(first);
    }
  });

  it('wakes sleepers after a restore, for gravity that changed just before the snapshot', async () => {
    const stage = await stageOf('<ground-plane></ground-plane><rigid-body position="0 0.5 0"></rigid-body>');
    stage.step(120);
    stage.gravity = '0 5 0';
    const snapshot = stage.snapshot();
    const first = run(stage, 20);
    stage.restore(snapshot);
    expect(run(stage, 20)).to.eql(first);
  });

  it('restores forward, also across a restart', async () => {
    const stage = await stageOf(YARD);
    stage.step(80);
    const snapshot = stage.snapshot();
    const first = run(stage, 30);
    stage.restart();
    stage.restore(snapshot);
    expect(byId(stage).pad.matches(':state(occupied)')).to.equal(true);
    expect(run(stage, 30)).to.eql(first);
  });

  it('restarts to the run of a fresh page', async () => {
    const [stage, fresh] = [await stageOf(YARD), await stageOf(YARD)];
    const { a, b, prop, group } = byId(stage);
    stage.step(50);
    a.despawn();
    b.mass = 30;
    group.position = '1 1 1';
    stage.gravity = '0 -1 0';
    prop.break();
    stage.step(50);
    stage.pause();
    const starts = listen(stage, 'stage-start');
    stage.restart();
    expect([starts.length, stage.paused, stage.tick, a.gone]).to.eql([1, false, 0, false]);
    expect(run(stage, 100)).to.eql(run(fresh, 100));
  });

  it('restarts at the end of the step in which it is asked to', async () => {
    const [stage, fresh] = [await stageOf(YARD), await stageOf(YARD)];
    stage.addEventListener('collision-start', () => stage.restart(), { once: true });
    let starts = 0;
    stage.addEventListener('stage-start', () => starts++);
    while (!starts) stage.step();
    expect(run(stage, 40)).to.eql(run(fresh, 40));
  });

  it('brings back what was despawned, and not what was removed', async () => {
    const stage = await stageOf(YARD);
    const { a, b } = byId(stage);
    stage.step(100);
    const [snapshot, position] = [stage.snapshot(), a.position];
    a.despawn();
    b.remove();
    stage.insertAdjacentHTML('beforeend', '<rigid-body id="late" position="9 4 9"></rigid-body>');
    stage.step(20);
    expect([a.isConnected, a.matches(':state(gone)'), stage.stats.bodies]).to.eql([true, true, 4]);
    stage.restore(snapshot);
    expect([a.gone, a.position, b.isConnected, byId(stage).late.position.y, stage.stats.bodies]).to.eql([
      false,
      position,
      false,
      4,
      5,
    ]);
    expect(stage.step(100)).to.equal(100);
  });

  it("keeps a page's own state, as a copy", async () => {
    const stage = await stageOf();
    let game = { score: 1 };
    stage.addEventListener('state-save', ({ detail }) => (detail.data.game = game));
    stage.addEventListener('state-load', ({ detail }) => (game = detail.data.game));
    const [snapshot, hash] = [stage.snapshot(), stage.hash()];
    game.score = 2;
    expect(stage.hash()).to.not.equal(hash);
    stage.restore(snapshot);
    expect([game.score, stage.hash()]).to.eql([1, hash]);
  });

  it('hashes the simulation and not cosmetics', async () => {
    const stage = await stageOf(YARD);
    const { a, prop } = byId(stage);
    stage.step(5);
    const hash = stage.hash();
    Object.assign(a, { color: 'red', hidden: true });
    prop.pieces = 30;
    stage.insertAdjacentHTML('afterbegin', '<stage-camera position="1 9 9"></stage-camera><mini-map></mini-map>');
    stage.draw();
    stage.raycast('0 9 0', '0 -1 0');
    expect(stage.hash()).to.equal(hash);
    const hashes = new Set([hash]);
    const changes = [
      () => (a.mass = 2),
      () => (a.velocity = '0 0 1e-6'),
      () => stage.random(),
      () => a.despawn(),
      () => prop.break(),
    ];
    for (const change of changes) {
      change();
      hashes.add(stage.hash());
    }
    expect(hashes.size).to.equal(changes.length + 1);
  });

  it('repeats any seeded run of edits from any point in it', async () => {
    const stage = await stageOf(YARD);
    const all = byId(stage);
    const edits = [
      (e) => e.despawn(),
      (e) => (e.disabled = !e.disabled),
      (e) => e.reset(),
      (e, n) => (e.position = [n / 3, 2, 0]),
      (e, n) => (e.scale = 1 + n / 9),
      (e, n) => e.impulse?.([n, 3, 0]),
      (e, n) => e.impulse && (e.type = ['dynamic', 'fixed', 'kinematic'][n % 3]),
      (e, n) => e.impulse && (e.shape = ['box', 'cone', 'torus'][n % 3]),
      (e) => e.break?.(),
      (e) => e.repair?.(),
      (e) => e.jump?.(),
      (_, n) => (stage.gravity = [0, -n, 0]),
    ];
    const edit = fc.tuple(fc.nat(edits.length - 1), fc.constantFrom(...Object.keys(all)), fc.nat(9), fc.nat(8));
    const play = (list) => list.flatMap(([kind, id, n, steps]) => (edits[kind](all[id], n), run(stage, steps)));
    fc.assert(
      fc.property(fc.array(edit), fc.array(edit, { minLength: 3 }), (before, after) => {
        stage.restart();
        const start = play(before);
        const snapshot = stage.snapshot();
        const rest = play(after);
        stage.restore(snapshot);
        expect(play(after)).to.eql(rest);
        stage.restart();
        expect(play(before)).to.eql(start);
      }),
      { seed: 11, numRuns: 40 },
    );
  });
});
