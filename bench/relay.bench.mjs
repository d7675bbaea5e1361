import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { PROTOCOL } from '../cli/relay/relay.mjs';
import { quantile, short } from './report.mjs';

/** A player sends a packet of about this size in each of 60 steps a second, and five `hello` packets. */
const PLAYER = { rate: 65, bytes: 90 };
const SECONDS = 3;
/** A relay holds its rooms while it delivers 99% of the messages within this many milliseconds. */
const MAX_DELAY = 50;
const ROOMS = [16, 32, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536, 2048];
/** Where the time of sending is in a message that has arrived: after the sender's name. */
const TIME_AT = 12;

async function connect(port, room, delays) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/?room=${room}&key=${randomUUID()}`, PROTOCOL);
  await once(socket, 'message');
  socket.on(
    'message',
    (bytes) => bytes.length > TIME_AT && delays.push(performance.now() - bytes.readDoubleBE(TIME_AT)),
  );
  return socket;
}

/** Has the sockets send in turn. A message bears the time when it was due, so a sender that falls behind adds to the delay. */
async function play(sockets) {
  const [start, interval] = [performance.now(), 1000 / PLAYER.rate / sockets.length];
  const total = SECONDS * PLAYER.rate * sockets.length;
  for (let sent = 0; sent < total; await sleep(1)) {
    for (const due = Math.min(total, (performance.now() - start) / interval); sent < due; sent++) {
      const message = Buffer.alloc(1 + PLAYER.bytes);
      message.writeDoubleBE(start + sent * interval, 1);
      sockets[sent % sockets.length].send(message);
    }
  }
  await sleep(4 * MAX_DELAY);
  return total;
}

/** Adds rooms until the relay is late. The players run in this process, on another core. */
async function* ramp(players) {
  const relay = fork(new URL('relay-process.mjs', import.meta.url));
  const [port] = await once(relay, 'message');
  const processorSeconds = async () => {
    relay.send('');
    const [{ user, system }] = await once(relay, 'message');
    return (user + system) / 1e6;
  };
  const [sockets, delays] = [[], []];
  try {
    for (const rooms of ROOMS) {
      while (sockets.length < rooms * players)
        sockets.push(await connect(port, Math.floor(sockets.length / players), delays));
      if (rooms === ROOMS[0]) await play(sockets);
      delays.length = 0;
      const before = await processorSeconds();
      const expected = (await play(sockets)) * (players - 1);
      const share = ((await processorSeconds()) - before) / SECONDS;
      const delay = delays.length < expected ? Infinity : quantile(delays, 0.99);
      const holds = delay <= MAX_DELAY;
      yield { players, rooms, 'share of a core': short(share), '99% within ms': short(delay), holds };
      if (!holds) return;
    }
  } finally {
    for (const socket of sockets) socket.terminate();
    relay.disconnect();
  }
}

export default async function* () {
  const table = [];
  for (const players of [2, 4]) for await (const row of ramp(players)) table.push(row);
  yield { title: 'The rooms that one relay holds', table };
}
