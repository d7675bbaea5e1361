import { checkOnLevel, gameOn } from './big-level.js';
import { stageOf } from './measure.js';

const STEPS = 120;

/** Steps of two peers, whose packets arrive at once. Each takes a snapshot. */
const sessionOn = (triangles, side) => async () => {
  const peers = [];
  for (let i = 0; i < 2; i++) peers.push(await gameOn(triangles, side, '<net-session input-delay="0"></net-session>'));
  const sessions = peers.map((stage) => stage.querySelector('net-session'));
  sessions.forEach(
    (session, i) => (session.transport = { send: (bytes) => sessions[1 - i].transport?.onmessage?.(bytes) }),
  );
  await Promise.all(peers.map((stage) => stage.settled));
  return {
    run() {
      const before = peers[0].tick + peers[1].tick;
      for (let i = 0; i < STEPS; i++) for (const stage of peers) stage.step();
      return peers[0].tick + peers[1].tick - before;
    },
    check() {
      if (peers[0].tick < STEPS || sessions[0].state !== 'playing') throw new Error('The session did not run.');
      checkOnLevel(peers[0]);
    },
  };
};

/** Takes a tile out of a floor, or puts it back, while a ball rolls on that floor. */
const tileChanges = (side) => async () => {
  const stage = await stageOf(`
    <rigid-body shape="sphere" position="0 1 0" spin="0 90 0"></rigid-body>`);
  const tiles = Array.from(
    { length: side * side },
    (_, i) => `<rigid-body type="fixed" position="${i % side} 0 ${Math.floor(i / side)}"></rigid-body>`,
  );
  stage.insertAdjacentHTML('beforeend', tiles.join(''));
  stage.step(2);
  const tile = stage.lastElementChild;
  return {
    run() {
      for (let i = 0; i < 20; i++) {
        tile.disabled = !tile.disabled;
        stage.step();
      }
      return 20;
    },
  };
};

export default [
  {
    title: 'A step in a session on 200,000 fixed triangles / on 200 of the same size',
    limit: 1.5,
    subject: sessionOn(200_000, 316),
    baseline: sessionOn(200, 10),
  },
  {
    title: 'A step in a session on 200,000 fixed triangles / on 200, each 100 m across',
    limit: 1.5,
    subject: sessionOn(200_000, 100),
    baseline: sessionOn(200, 100),
  },
  {
    title: 'A step that takes a tile from a floor of 10,000 / of 100',
    subject: tileChanges(100),
    baseline: tileChanges(10),
  },
];
