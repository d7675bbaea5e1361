import { stageOf } from './measure.js';

/** Both sides do the same work in a round, so that an interruption is as likely in either. */
const ACTOR_STEPS = 18_000;
/** Metres between actors, and between walls. */
const [SPACING, WALL_SPACING] = [2, 8];
const TAGS = {
  'character-body': 'size="0.6 1 0.6"',
  'rigid-body': 'shape="sphere" size="0.6"',
};

const grid = (side, make) =>
  Array.from({ length: side * side }, (_, i) => make(i % side, Math.floor(i / side), i)).join('');

/** A square of ground with a short wall in every 8 m, half of them turned. */
function level(metres) {
  const wall = (column, row, i) => {
    const [x, z] = [column, row].map((at) => (at + 0.5) * WALL_SPACING - metres / 2 + 1);
    return `<rigid-body type="fixed" position="${x} 1 ${z}" size="${(column + row) % 2 ? '4 2 0.5' : '0.5 2 4'}" id="wall-${i}"></rigid-body>`;
  };
  return `<ground-plane size="${metres + 8} ${metres + 8}"></ground-plane>${grid(metres / WALL_SPACING, wall)}`;
}

/** A field of actors among walls, which all chase a target that moves along the field's edge. */
async function chase(tag, count, findsPaths) {
  const side = Math.ceil(Math.sqrt(count));
  const metres = Math.ceil((side * SPACING) / WALL_SPACING) * WALL_SPACING;
  const actor = (column, row, i) =>
    i < count
      ? `<${tag} ${TAGS[tag]} speed="2" position="${column * SPACING - metres / 2} 0.5 ${row * SPACING - metres / 2}">
          <actor-brain><steer-chase target="#goal"></steer-chase></actor-brain></${tag}>`
      : '';
  const goal = `<scene-group id="goal" position="0 0 ${metres / 2 + 3}">
    <pose-tween to-position="8 0 0" relative duration="2" loop alternate autoplay></pose-tween></scene-group>`;
  const stage = await stageOf((findsPaths ? '<nav-mesh></nav-mesh>' : '') + level(metres) + goal + grid(side, actor));
  return {
    async reset() {
      stage.restart();
      await stage.settled;
      stage.step(30);
    },
    run: () => stage.step(ACTOR_STEPS / count),
    check() {
      const moving = [...stage.querySelectorAll('actor-brain')].filter(
        ({ parentElement: { velocity } }) => velocity.x || velocity.z,
      );
      if (moving.length < count / 2) throw new Error(`Only ${moving.length} of ${count} actors were moving.`);
      if (findsPaths && !stage.findPath([-metres / 2, 0, -metres / 2], [0, 0, metres / 2]))
        throw new Error('There is no way.');
    },
  };
}

/** `findPath` bakes on the page whatever is out of date, so it times the work that a worker otherwise does. */
async function bake(change) {
  const stage = await stageOf(`<nav-mesh></nav-mesh>${level(64)}`);
  let round = 0;
  return {
    async reset() {
      stage.step(20);
      await stage.settled;
    },
    run() {
      // Each value is new, so no earlier bake is reused.
      change(stage, ++round / 1000);
      if (!stage.findPath('-30 0 -30', '30 0 30')) throw new Error('There is no way.');
      return 1;
    },
  };
}

export default [
  ...Object.keys(TAGS).flatMap((tag) => [
    {
      title: `A step of 300 <${tag}> actors that find paths / that steer straight`,
      limit: 1.5,
      subject: () => chase(tag, 300, true),
      baseline: () => chase(tag, 300, false),
    },
    {
      title: `A step of 1,000 <${tag}> actors that find paths / of 100`,
      limit: 12,
      subject: () => chase(tag, 1000, true),
      baseline: () => chase(tag, 100, true),
    },
  ]),
  {
    title: 'A path after one of 64 walls has changed / after a whole bake',
    limit: 0.1,
    subject: () => bake((stage, more) => (stage.querySelector('#wall-27').size = [1 + more, 2, 4])),
    baseline: () => bake((stage, more) => (stage.querySelector('nav-mesh').height = 1.8 + more)),
  },
];
