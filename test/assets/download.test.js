import { expect } from '@open-wc/testing';
import { download } from '../../src/assets/cache/download.js';
import { ByteBudget } from '../../src/assets/cache/size-limits.js';
import { importCode } from '../../src/core/loading/retry.js';
import { manualSeconds, offline, serve, silence, skipPauses, status } from '../support/server.js';

const MEGABYTE = 1024 * 1024;

/** A download's text, or its error message. */
const outcomeOf = ({ folder }, name, allowance) =>
  download(new URL(name, folder), allowance).then(
    (bytes) => new TextDecoder().decode(bytes),
    ({ message }) => message,
  );

/** An object whose `result` is 'pending' until the promise resolves. */
function follow(promise) {
  const followed = { result: 'pending' };
  promise.then((result) => (followed.result = result));
  return followed;
}

/** A response whose body the test writes. */
function trickle() {
  let body;
  const stream = new ReadableStream({ start: (controller) => (body = controller) });
  return Object.assign(() => new Response(stream), {
    write: (text) => body.enqueue(new TextEncoder().encode(text)),
    end: () => body.close(),
  });
}

function cutOff() {
  const start = (body) => body.enqueue(new Uint8Array(0.75 * MEGABYTE));
  return new Response(new ReadableStream({ start, pull: (body) => body.error(new TypeError('network error')) }));
}

describe('a download', () => {
  const passing = { 408: status(408), 429: status(429), 500: status(500), 503: status(503), offline, cutOff };
  for (const [failure, answer] of Object.entries(passing)) {
    it(`is retried after ${failure}, bypassing the browser's cache`, async () => {
      skipPauses();
      const server = serve({ a: [answer, answer, 'here'] });
      expect(await outcomeOf(server, 'a', new ByteBudget(1))).to.equal('here');
      expect(server.requests.map(({ cache }) => cache)).to.eql(['default', 'reload', 'reload']);
    });
  }

  it('gives up after four attempts, and then makes one per download until it works', async () => {
    const pauses = skipPauses();
    const server = serve({ a: [...Array(5).fill(status(503)), 'here', status(503), 'again'] });
    expect([await outcomeOf(server, 'a'), pauses]).to.eql(['the server answered 503', [250, 750, 2000]]);
    expect([await outcomeOf(server, 'a'), server.count('a')]).to.eql(['the server answered 503', 5]);
    expect([await outcomeOf(server, 'a'), await outcomeOf(server, 'a')]).to.eql(['here', 'again']);
  });

  it('is not retried after a permanent error', async () => {
    const server = serve({ a: status(403), c: status(429, { 'retry-after': 3600 }) });
    for (const name of 'abc') expect(await outcomeOf(server, name)).to.match(/the server answered 4/);
    expect(server.requests).to.have.length(3);
  });

  it('waits as long as Retry-After says', async () => {
    const pauses = skipPauses();
    const server = serve({ a: [status(429, { 'retry-after': 4 }), 'here'] });
    expect([await outcomeOf(server, 'a'), pauses]).to.eql(['here', [4000]]);
  });

  it('fails, and aborts, after 30 seconds with no response or no more bytes', async () => {
    const pass = manualSeconds();
    const body = trickle();
    const server = serve({ a: silence, b: body });
    body.write('half');
    const both = follow(Promise.all([outcomeOf(server, 'a'), outcomeOf(server, 'b')]));
    await pass(29);
    expect(both.result).to.equal('pending');
    await pass(2);
    expect(both.result).to.eql(Array(2).fill('the server sent nothing for 30 seconds'));
    expect(server.requests.map(({ signal }) => signal.aborted)).to.eql([true, true]);
  });

  it('may be slow, and may wait in the queue behind one that is', async () => {
    const pass = manualSeconds();
    const body = trickle();
    const server = serve({ slow: body, queued: () => slow.then(() => new Response('next')) });
    const slow = outcomeOf(server, 'slow');
    const queued = outcomeOf(server, 'queued');
    for (const letter of 'crawl') {
      await pass(25);
      body.write(letter);
    }
    body.end();
    expect([await slow, await queued]).to.eql(['crawl', 'next']);
  });

  it('is not kept waiting by downloads that began after it', async () => {
    const pass = manualSeconds();
    const server = serve({ hung: silence, quick: 'here' });
    const hung = follow(outcomeOf(server, 'hung'));
    for (let i = 0; i < 4; i++) await outcomeOf(server, 'quick').then(() => pass(8));
    expect(hung.result).to.contain('sent nothing');
  });

  it('counts no time while the page is hidden', async () => {
    const pass = manualSeconds();
    const hung = follow(outcomeOf(serve({ a: silence }), 'a'));
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    await pass(100);
    delete document.hidden;
    await pass(29);
    expect(hung.result).to.equal('pending');
    await pass(1);
    expect(hung.result).to.contain('sent nothing');
  });

  /** An endless response, which counts the megabytes that were read. */
  function endless(headers) {
    const pull = (body) => (answer.read++, body.enqueue(new Uint8Array(MEGABYTE)));
    const answer = () => new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), { headers });
    return Object.assign(answer, { read: 0 });
  }

  it('is refused if its Content-Length exceeds the limit', async () => {
    const server = serve({ a: endless({ 'content-length': 600 * MEGABYTE }) });
    expect(await outcomeOf(server, 'a')).to.equal('it is 600 MB, and the limit is 512 MB');
    expect([server.files.a.read, server.requests.map(({ signal }) => signal.aborted)]).to.eql([0, [true]]);
  });

  it('is cut off when its stream passes the limit, whatever its header says', async () => {
    const server = serve({ a: endless({ 'content-length': 100 }) });
    expect(await outcomeOf(server, 'a', new ByteBudget(8))).to.equal('it is larger than the limit of 8 MB');
    expect([server.files.a.read, server.requests.map(({ signal }) => signal.aborted)]).to.eql([9, [true]]);
  });

  it("accepts a response with no status under an app's own scheme", async () => {
    const plain = () => Object.defineProperties(new Response('tune'), { ok: { value: false }, status: { value: 0 } });
    expect(await outcomeOf(serve({ a: plain }, 'capacitor://localhost/'), 'a')).to.equal('tune');
  });
});

describe('a download of code', () => {
  it('is retried', async () => {
    skipPauses();
    const answers = [offline, offline, async () => 'part'];
    expect(await importCode(() => answers.shift()())).to.equal('part');
  });

  it('fails after a minute in which nothing else has arrived', async () => {
    const pass = manualSeconds();
    const part = follow(importCode(silence).catch(({ message }) => message));
    await pass(50);
    await outcomeOf(serve({ a: 'here' }), 'a');
    await pass(59);
    expect(part.result).to.equal('pending');
    await pass(1);
    expect(part.result).to.equal('the server sent nothing for 60 seconds');
  });
});
