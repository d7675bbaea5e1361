import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { runtimeOf } from '../../src/core/runtime/runtime.js';
import { NO_INPUT } from '../../src/input/input-frame.js';
import { InputSystem } from '../../src/input/input-system.js';
import { addressOf, elementAt } from '../../src/state/files/address.js';
import { ByteReader, ByteWriter } from '../../src/state/files/bytes.js';
import { checkFrame, decodeFrame, encodeFrame } from '../../src/state/recordings/frame-codec.js';
import { differenceOf, identityOf } from '../../src/state/files/identity.js';
import { byId, listen, stageOf } from '../support/page.js';

const SEEDED = { seed: 8, numRuns: 500 };
const SCENE = `
  <scene-group id="a/b:c"><mesh-shape></mesh-shape><div><mesh-shape id="box" size="4"></mesh-shape></div></scene-group>
  <mesh-shape position="9 0 0"></mesh-shape><mesh-shape position="-9 0 0"></mesh-shape>`;

/** A frame with everything in it, from the devices. */
async function busyFrame() {
  const stage = await stageOf(SCENE);
  const input = runtimeOf(stage).system(InputSystem);
  stage.draw();
  const { left, top } = stage.getBoundingClientRect();
  const { x, y } = stage.project([0, 0, 0]);
  const init = { clientX: left + x, clientY: top + y, pointerType: 'pen', shiftKey: true };
  stage.dispatchEvent(new PointerEvent('pointerdown', init));
  stage.input.set('move', [1, -1]);
  stage.input.set('jump', true, 2);
  input.queue({ target: byId(stage).box, command: 'choose', args: [2, -0.1] });
  return { stage, frame: input.sample(NO_INPUT) };
}

describe('input frames as bytes', () => {
  it('keeps every number exactly', () => {
    const numbers = fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.maxSafeInteger(), fc.integer());
    const property = fc.property(numbers, fc.constantFrom(1, 64), (value, parts) => {
      const writer = new ByteWriter();
      writer.number(value / parts);
      return Object.is(new ByteReader(writer.written).number(), value / parts);
    });
    fc.assert(property, SEEDED);
  });

  it('keeps actions, commands, the pointer and its events', async () => {
    const { stage, frame } = await busyFrame();
    const { pointerEvents, ...rest } = decodeFrame(stage, encodeFrame(stage, frame));
    expect({ ...rest, pointerEvents: frame.pointerEvents }).to.eql(frame);
    const essence = ({ type, target, place, init }) => [type, target, place, init.clientX, init.shiftKey];
    expect(pointerEvents.map(essence)).to.eql(frame.pointerEvents.map(essence));
    expect(pointerEvents.at(-1).type).to.equal('pointerdown');
    expect(encodeFrame(stage, NO_INPUT)).to.have.length(1);
  });

  it('refuses a truncated frame', async () => {
    const { stage, frame } = await busyFrame();
    const bytes = encodeFrame(stage, frame);
    for (let end = 0; end < bytes.length; end++) expect(() => checkFrame(bytes.slice(0, end))).to.throw('too soon');
  });

  it('refuses an axis longer than 1, and drops a command for the stage', async () => {
    const stage = await stageOf();
    const actions = new Map([['move', { x: 5, y: 0, down: true, pressed: false }]]);
    const fast = encodeFrame(stage, { ...NO_INPUT, players: new Map([[1, { actions, yaw: 0 }]]) });
    expect(() => checkFrame(fast)).to.throw('an axis is longer than 1');
    const restart = encodeFrame(stage, { ...NO_INPUT, commands: [{ target: stage, command: 'restart' }] });
    expect(decodeFrame(stage, restart).commands).to.eql([]);
  });

  it('finds each element in another copy of the page, whatever its ordinary HTML', async () => {
    const [one, other] = [await stageOf(SCENE), await stageOf(`<p>Hello</p><div>${SCENE}</div>`)];
    const all = (stage) => [stage, ...stage.querySelectorAll('scene-group, mesh-shape')];
    expect(all(one).map((element) => elementAt(other, addressOf(one, element)))).to.have.ordered.members(all(other));
    expect(addressOf(one, all(other)[1])).to.equal('');
  });
});

describe('an input feed', () => {
  it('replaces the devices, and can stall the steps', async () => {
    const stage = await stageOf();
    const input = runtimeOf(stage).system(InputSystem);
    stage.input.set('jump', true);
    const frames = [input.sample(NO_INPUT), NO_INPUT];
    stage.input.set('use', true);
    input.feed = { stalled: () => !frames.length, next: () => frames.shift() };
    const events = listen(stage, 'action-press', 'action-release');
    expect(stage.step(5)).to.equal(2);
    expect(events.details.map(({ action }) => action)).to.eql(['jump', 'jump']);
  });
});

describe('identity', () => {
  it('names what differs', async () => {
    const identity = async (markup, attributes) => identityOf(runtimeOf(await stageOf(markup, attributes)));
    const page = (size) => `${SCENE}<template><mesh-shape size="${size}"></mesh-shape></template>`;
    const ours = await identity(page(1));
    expect(differenceOf(await identity(`<p>Hi</p>${page(1)}`), ours)).to.equal(null);
    expect(differenceOf(await identity(page(2)), ours).part).to.equal('page');
    expect(differenceOf(await identity(page(1), 'seed="2"'), ours).part).to.equal('page');
    expect(differenceOf(await identity(page(1), 'engine="plain"'), ours).text).to.contain('plain, and this is simd');
    expect(differenceOf({ ...ours, build: '0.0.1' }, ours).part).to.equal('build');
  });
});
