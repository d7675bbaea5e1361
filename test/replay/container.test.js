import { expect } from '@open-wc/testing';
import { pack } from '../../src/state/files/container.js';
import { unpack } from '../../src/state/files/unpack.js';
import { forged, refusal } from './envelope.js';

const text = (words) => new TextEncoder().encode(words);
const CONTENTS = text('crates and barrels, '.repeat(50));
const file = await pack('save', 2, CONTENTS);
const causeFor = (source) => refusal(unpack(source, 'save', 2));

describe('the file envelope', () => {
  it('opens a file from every kind of source', async () => {
    const padded = new Uint8Array([9, ...file, 9]);
    const dribble = new ReadableStream({
      start(stream) {
        for (const byte of file) stream.enqueue(Uint8Array.of(byte));
        stream.close();
      },
    });
    const forms = [file, file.buffer, padded.subarray(1, -1), new Blob([file]), new File([file], 'a.save')];
    for (const source of [...forms, new Response(dribble), Promise.resolve(new Response(file))]) {
      expect(await unpack(source, 'save', 3)).to.eql({ version: 2, contents: CONTENTS });
    }
    expect(file.length).to.be.below(100);
    expect(forged(file, () => {})).to.eql(file);
    expect((await unpack(await pack('save', 1, text('')), 'save', 1)).contents).to.have.length(0);
  });

  it('refuses a file cut off anywhere, or with any byte changed', async () => {
    expect(await causeFor(new Blob())).to.equal('it is empty');
    for (let at = 1; at < file.length; at++) {
      expect(await causeFor(file.slice(0, at))).to.contain(`cut off after ${at} `);
      expect(await causeFor(file.with(at, file[at] ^ 4))).to.match(/damaged|cut off|not a hybrid-stage save/);
    }
    expect(await causeFor(new Blob([file, '\n']))).to.contain('bytes after its end');
  });

  it('says what a file is when it is something else', async () => {
    expect(await causeFor(text('{"level":2}'))).to.equal('it is not a hybrid-stage save');
    expect(await causeFor(new Response('<!DOCTYPE html><p>Home'))).to.contain('an HTML page');
    expect(await causeFor(new Response('', { status: 404 }))).to.equal('the server answered 404');
    expect(await causeFor(await pack('recording', 1, CONTENTS))).to.equal('it is a recording, not a save');
    expect(await causeFor(await pack('save', 3, CONTENTS))).to.match(/newer release.*version 3.*up to 2/);
    expect(await causeFor('game.save')).to.match(/expected a Uint8Array.*got text/);
    expect(await causeFor(null)).to.contain('got null');
  });

  it('refuses a size over the limit, and contents that are not their stated size', async () => {
    const stating = (at, size) => causeFor(forged(file, (view) => view.setUint32(at, size, true)));
    expect(await stating(12, 2 ** 28 + 1)).to.contain('larger than 256 MB');
    expect(await stating(16, 2 ** 30)).to.contain('larger than 256 MB');
    expect(await stating(12, CONTENTS.length - 1)).to.contain('stated size');
    expect(await stating(12, CONTENTS.length + 1)).to.contain('stated size');
    expect(await stating(26, 0xffffffff)).to.contain('stated size');
  });

  it('stops reading an endless download', async () => {
    let chunks = 0;
    const endless = new ReadableStream({ pull: (stream) => stream.enqueue(chunks++ ? new Uint8Array(1000) : file) });
    expect(await causeFor(new Response(endless))).to.contain('bytes after its end');
    expect(chunks).to.be.below(10);
  });
});
