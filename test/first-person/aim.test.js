import { expect } from '@open-wc/testing';
import { Room } from '../net/stages.js';
import { plugGamepad } from '../support/devices.js';
import { byId, expectNear, listen, stageOf, takeWarnings } from '../support/page.js';
import { TARGETS, fire, rangeOf, shooter, turn } from './range.js';

const HALF = Math.SQRT1_2;
const struck = ({ details }) => details.map(({ other }) => other.id || other.localName);

describe('stage.input.aim', () => {
  it('is the line of sight in first person, which a drag and a stick turn and <ray-cast aim> follows', async () => {
    const { stage, hits } = await rangeOf();
    expectNear(stage.input.aim().origin, [0, 1.62, 0], 0.03);
    fire(stage);
    turn(stage, 90);
    fire(stage);
    plugGamepad().axes[3] = 1;
    stage.step(25);
    fire(stage);
    expect(struck(hits)).to.eql(['wall', 'crate', 'ground-plane']);
  });

  it('is replayed, and the replay shows it, also after a seek and while the viewer drags', async () => {
    const { stage, hits, eyes1 } = await rangeOf();
    const recording = stage.record();
    await stage.settled;
    for (const [right, down] of [
      [90, 0],
      [-90, -45],
    ]) {
      turn(stage, right, down);
      stage.step(10);
      fire(stage);
    }
    const [hash, points] = [stage.hash(), hits.splice(0).map(({ detail }) => detail.point)];
    const playback = await stage.replay(recording.stop());
    stage.step(5);
    turn(stage, 30);
    stage.draw();
    expectNear(eyes1.forward, [1, 0, 0], 0.01);
    stage.step(19);
    stage.draw();
    expectNear(eyes1.forward, [0, HALF, -HALF], 0.01);
    expect([stage.hash(), playback.desync, hits.details.map(({ point }) => point)]).to.eql([hash, null, points]);
    expect(points).to.have.length(2);
    await playback.seek(3);
    stage.draw();
    expectNear(eyes1.forward, [1, 0, 0], 0.01);
  });

  it('plays a stored recording of version 2', async () => {
    const { stage, hits } = await rangeOf();
    await stage.replay(fetch(new URL('fixtures/recording-2-aim.rec', import.meta.url)));
    stage.step(24);
    expect(struck(hits)).to.eql(['crate', 'wall']);
    expect(takeWarnings().filter((text) => !text.includes('another build'))).to.eql([]);
  });

  it('comes back with a restore and with a save, on another page', async () => {
    const { stage, eyes1 } = await rangeOf();
    turn(stage, 90, -45);
    stage.step();
    const [snapshot, file] = [stage.snapshot(), await stage.save()];
    turn(stage, 60, 60);
    stage.restore(snapshot);
    stage.draw();
    expectNear(eyes1.forward, [HALF, HALF, 0], 0.01);
    stage.remove();
    const other = await rangeOf();
    await other.stage.load(file);
    other.stage.step();
    expectNear(other.stage.input.aim().direction, [HALF, HALF, 0], 0.01);
  });

  it("is the pointer's ray in other views, or the line of sight without one, from its first use in a recording", async () => {
    const stage = await stageOf('<stage-camera mode="orbit" position="0 5 5" look-at="0 0 0"></stage-camera>');
    const aims = [];
    stage.addEventListener('action-press', () => aims.push(stage.input.aim()));
    const recording = stage.record();
    await stage.settled;
    stage.step(3);
    fire(stage);
    const { left, top } = stage.getBoundingClientRect();
    stage.dispatchEvent(new PointerEvent('pointermove', { clientX: left + 40, clientY: top + 40 }));
    fire(stage);
    const pointed = stage.ray(left + 40, top + 40);
    stage.input.set('look', [0.01, 0]);
    stage.step();
    expectNear(aims[0].origin, [0, 5, 5], 1e-3);
    expectNear(aims[0].direction, [0, -HALF, -HALF], 1e-3);
    expect(aims[1]).to.eql(pointed);
    expectNear(aims[2].direction, [0, -HALF, -HALF], 1e-3);
    const live = aims.splice(0);
    await stage.replay(recording.stop());
    stage.step(8);
    expect(aims).to.eql(live);
  });

  it('reaches every peer, through rollback, and turns the camera of a remote player', async () => {
    const markup =
      TARGETS + shooter(1, '0 0.9 3') + shooter(2, '0 0.9 0', '<mesh-shape id="held" position="0 0 -1"></mesh-shape>');
    const room = await Room.playing(markup, { line: { delay: 0.08 } });
    const [host, guest] = room.stages;
    byId(guest).eyes2.activate();
    guest.draw();
    turn(guest, 90);
    room.run(20);
    fire(guest, () => room.run(1));
    room.run(70);
    host.draw();
    for (const stage of room.stages) expect(byId(stage).crate.position.x).to.be.above(6.5);
    expectNear(host.input.aim(2).direction, [1, 0, 0], 0.01);
    expectNear(host.input.aim(1).direction, [0, 0, -1], 0.01);
    expectNear(byId(host).held.worldPosition, [1, 1.62, 0], 0.05);
  });
});

describe('<ray-cast count>', () => {
  it('casts that many rays, each its own way', async () => {
    const stage = await stageOf('<ray-cast count="6" spread="5"></ray-cast>');
    const misses = listen(stage, 'ray-miss');
    stage.firstElementChild.cast();
    expect(new Set(misses.details.map(({ point }) => point.x)).size).to.equal(6);
  });
});
