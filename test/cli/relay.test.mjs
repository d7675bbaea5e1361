import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { describe, it } from 'node:test';
import { WebSocket } from 'ws';
import { CLI, startRelay } from './run-relay.mjs';

/** Starts a relay for one test, and returns a function that connects to it. */
async function relayFor(test, ...options) {
  const relay = await startRelay(...options);
  test.after(() => relay.stop());
  let clients = 0;
  return async (room, { protocol = 'hybrid-stage.2', origin, key = `the key of client ${++clients}` } = {}) => {
    const socket = new WebSocket(`${relay.url}/?room=${room}&key=${key}`, protocol, { origin });
    const heard = [];
    const closed = once(socket, 'close').then(([code, reason]) => String(reason) || code);
    // The first message is the client's own name.
    const welcome = once(socket, 'message').then(([name]) => {
      socket.name = [...name];
    });
    let messages = 0;
    socket.on('message', (bytes) => messages++ && heard.push([...bytes]));
    await Promise.race([welcome, closed]);
    /** Null if the relay keeps the connection, or else why it closed. By then it has handled all that was sent. */
    const verdict = () => {
      if (socket.readyState === socket.OPEN) socket.ping();
      return Promise.race([closed, once(socket, 'pong').then(() => null)]);
    };
    return Object.assign(socket, { heard, closed, verdict });
  };
}

const verdictsOf = (sockets) => Promise.all(sockets.map((socket) => socket.verdict()));

describe('hybrid-stage relay', () => {
  it("listens on loopback, and passes messages within a room under the sender's name", async (test) => {
    const connect = await relayFor(test);
    const [one, two, elsewhere] = [await connect('a'), await connect('a'), await connect('b')];
    assert.match(one.url, /^ws:\/\/127\.0\.0\.1:/);
    one.send(Uint8Array.of(0, 7, 8));
    one.close();
    while (two.heard.length < 2) await once(two, 'message');
    await elsewhere.verdict();
    assert.deepEqual(two.heard, [[...one.name, 7, 8], one.name]);
    assert.deepEqual([one.heard, elsewhere.heard], [[], []]);
  });

  it('passes a message to one client, answers an empty one, and gives a key its name and its place back', async (test) => {
    const connect = await relayFor(test, '--room-size', '3');
    const key = 'the key of the first';
    const [one, two, three] = [await connect('a', { key }), await connect('a'), await connect('a')];
    one.send(Uint8Array.of(1, ...two.name, 9));
    one.send(new Uint8Array(0));
    await one.verdict();
    const again = await connect('a', { key });
    assert.deepEqual([again.name, await one.closed], [one.name, 'the same player has connected again']);
    await verdictsOf([two, three]);
    assert.deepEqual([one.heard, two.heard, three.heard], [[one.name], [[...one.name, 9]], []]);
    assert.equal(await (await connect('b', { key: 'short' })).closed, 'a key has at least 16 characters');
  });

  it('caps the rooms and their size, and frees a room that has emptied', async (test) => {
    const connect = await relayFor(test, '--max-rooms', '2', '--room-size', '2');
    const sockets = [];
    for (const room of ['a', 'a', 'a', 'b', 'c', 'x'.repeat(65)]) sockets.push(await connect(room));
    const long = "a room's name has 1 to 64 characters";
    assert.deepEqual(await verdictsOf(sockets), [
      null,
      null,
      'the room is full',
      null,
      'all its rooms are taken',
      long,
    ]);
    sockets[3].close();
    await sockets[3].closed;
    await sockets[0].verdict();
    assert.equal(await (await connect('c')).verdict(), null);
  });

  it('closes on a message that is too large or is text, or on another version, and serves the rest', async (test) => {
    const connect = await relayFor(test, '--max-bytes', '100');
    const sockets = [await connect('a'), await connect('a'), await connect('a')];
    sockets.push(await connect('a', { protocol: 'hybrid-stage.1' }));
    [new Uint8Array(100), new Uint8Array(101), 'hello'].forEach((message, i) => sockets[i].send(message));
    const version = 'this relay speaks hybrid-stage.2, and the page does not';
    assert.deepEqual(await verdictsOf(sockets), [null, 1009, 'messages must be binary', version]);
  });

  it('drops what is over the rate, and closes on a flood', async (test) => {
    const connect = await relayFor(test, '--max-rate', '10');
    const [sender, hearer] = [await connect('a'), await connect('a')];
    const burst = (count) => Array.from({ length: count }, () => sender.send(Uint8Array.of(0, 1)));
    burst(40);
    assert.deepEqual([await sender.verdict(), await hearer.verdict(), hearer.heard.length], [null, null, 10]);
    burst(200);
    assert.equal(await sender.closed, 'more than 10 messages a second');
  });

  it('survives junk messages and broken frames, and forwards no empty message', async (test) => {
    const connect = await relayFor(test, '--max-rate', '100');
    const [sender, hearer] = [await connect('a'), await connect('a')];
    const junkOf = (seed) =>
      createHash('sha512')
        .update(String(seed))
        .digest()
        .subarray(seed % 50);
    for (let seed = 0; seed < 40; seed++) {
      const broken = await connect(`%${seed}`);
      broken._socket.write(junkOf(seed), () => broken._socket.end());
      await broken.closed;
      sender.send(Uint8Array.of(0, ...junkOf(seed)));
      sender.send(Uint8Array.of(seed % 2));
    }
    assert.deepEqual([await sender.verdict(), await hearer.verdict(), hearer.heard.length], [null, null, 40]);
    for (let i = 0; i < 2000; i++) sender.pong();
    assert.equal(await sender.closed, 'more than 100 messages a second');
  });

  it('accepts pages on loopback or, with --origin, the named origins', async (test) => {
    const origins = ['http://localhost:3000', 'https://game.example', 'http://localhost.game.example', 'null'];
    const admitted = async (...options) => {
      const connect = await relayFor(test, ...options);
      const verdicts = await verdictsOf(await Promise.all(origins.map((origin) => connect('a', { origin }))));
      return verdicts.map((verdict) => !/origin is not allowed/.test(verdict));
    };
    assert.deepEqual(await admitted(), [true, false, false, false]);
    assert.deepEqual(await admitted('--origin', 'https://Game.example/play/', '--origin', 'null'), [
      false,
      true,
      false,
      true,
    ]);
  });

  it('names a bad command, a bad option and a port that is in use', async (test) => {
    const relay = await startRelay();
    test.after(() => relay.stop());
    for (const [args, words] of [
      [['serve'], /no such command[^]*relay/],
      [['relay', '--port', '0', '--room-size', 'big'], /--room-size big: expected a whole number/],
      [['relay', '--port', '0', '--origin', 'game.example'], /expected an address such as https:/],
      [['relay', '--port', new URL(relay.url).port], /it is in use; choose another with --port/],
    ]) {
      const { status, stderr } = spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8', timeout: 30_000 });
      assert.equal(status, 1);
      assert.match(stderr, words);
    }
  });
});
