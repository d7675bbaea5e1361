import { expect } from '@open-wc/testing';
import { pack } from '../../src/state/files/container.js';
import { forged } from './envelope.js';
import { attempt, contentsOf, fileOf, gameOf, playedWorld } from './save-world.js';

describe('an invalid save file', () => {
  it('is refused with its cause, and leaves the game untouched', async () => {
    const { stage } = await playedWorld();
    const file = await stage.save();
    const edited = async (edit) => {
      const contents = await contentsOf(file);
      edit(contents);
      return fileOf(contents);
    };
    stage.step(5);
    const text = (words) => new TextEncoder().encode(words);
    const nested = (_, i) => ({ tag: 'scene-group', parent: i ? i - 1 : null, attributes: {} });
    for (const [bad, cause] of [
      [file.slice(0, 900), `it is cut off after 900 of ${file.length} bytes.`],
      [file.with(500, file[500] ^ 1), 'its checksum is wrong'],
      [text('\x89PNG and so on'), 'it is not a hybrid-stage save'],
      [pack('recording', 1, text('')), 'it is a recording, not a save'],
      [forged(file, (view) => view.setUint16(10, 2, true)), 'it is from a newer release'],
      [forged(file, (view) => view.setUint32(12, 2 ** 30, true)), 'larger than 256 MB'],
      [undefined, 'expected a Uint8Array'],
      [pack('save', 1, text('{"tick":')), 'it is malformed'],
      [pack('save', 1, text('['.repeat(1e5) + ']'.repeat(1e5))), 'at most 10000 levels deep'],
      [pack('save', 1, text('[]'.repeat(2 ** 25 + 1))), 'at most 33554432 lists and objects'],
      [edited((save) => (save.elements = Array.from({ length: 4098 }, nested))), 'inside at most 4096 others'],
      [
        edited((save) => (save.spawns = Array(50_001).fill(save.spawns[0]))),
        'at most 50000 copies, unless element-limit',
      ],
      [edited((save) => (save.tick = -1)), 'it is malformed: tick should be a number of 0 or more'],
      [edited((save) => (save.systems.poses[1].world.rotation = [0, 0, 0, 0])), 'systems.poses.1.world.rotation'],
      [edited((save) => (save.systems.props.broken = [1])), 'another kind of element than <ground-plane>'],
      [edited((save) => (save.systems.blasts[0].element = 1e6)), 'the number of an element'],
    ])
      expect(await attempt(stage, bad))
        .to.match(/^The save could not be loaded: /)
        .and.to.contain(cause);
    expect(stage.step(5)).to.equal(5);
  });

  it('opens with numbers clamped if they are too large for the physics engine', async () => {
    const { stage, ball } = await gameOf('<rigid-body id="ball"></rigid-body>');
    const contents = await contentsOf(await stage.save());
    contents.systems.bodies.motion[0].velocity = [0, 1e300, 0];
    await stage.load(fileOf(contents));
    expect(ball.velocity.y).to.be.within(1, 1.1e15);
  });

  it('puts nothing on the page that could run code', async () => {
    const { stage, link } = await gameOf('<a id="link"></a>');
    const template = Object.assign(document.createElement('template'), { innerHTML: '<mesh-shape></mesh-shape>' });
    stage.spawn(template);
    const contents = await contentsOf(await stage.save());
    contents.elements.at(-1).html += '<img onerror="ran()"><script>ran()</script><iframe srcdoc="ran()"></iframe>';
    contents.elements[2].attributes.onclick = 'ran()';
    contents.systems.html = ['href', 'HREF', 'onClick', 'a b'].map((name) => ({
      element: 1,
      name,
      value: ' java\tscript:ran()',
    }));
    await stage.load(fileOf(contents));
    expect(stage.querySelector('mesh-shape + img')).not.to.equal(null);
    expect(stage.innerHTML + link.href).not.to.contain('ran()');
  });
});
