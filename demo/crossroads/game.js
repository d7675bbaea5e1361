const stage = document.querySelector('hybrid-stage');
const all = (selector) => [...stage.querySelectorAll(selector)].filter(({ gone }) => !gone);
const [[cursor], [marker], [ring], roads, tools] = ['#cursor', '#marker', '#ring', '.road', '#tools button'].map(all);
/** By level: all that a tower has cost, and its damage, as multiples of the first level's. */
const COST = [0, 1, 2.5, 5.5];
const POWER = [0, 1, 2.6, 6.5];
const SPEEDS = { imp: 2.2, hare: 3.8, ghost: 1.7, ogre: 1.4 };
// All the game's state is in the stage's variables and elements, so a save holds it, also in the middle of a wave.
const { vars } = stage;
const inField = (metres) => Math.max(-10, Math.min(10, metres));
const squareOf = ({ x, z }) => [x, 0, z].map((metres) => 2 * Math.round(inField(metres) / 2));
const tell = (type, from = marker, detail) => from.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
const refuse = (note) => tell('refuse', stage, { note });

/** A tower that is on the square already goes up a level, or is sold. */
function build(position) {
  const old = stage.nearest('.tower, .wall', position, 0.5);
  const [was, oldLevel] = old ? [+old.dataset.tool, +old.dataset.level] : [0, 0];
  const worth = tools[was].dataset.price * COST[oldLevel];
  if (tools[vars.tool].dataset.kind === 'sell') return old && takeBack(old, 0.75 * worth);
  const [tool, level] = was ? [was, oldLevel + 1] : [vars.tool, 1];
  const { kind, price } = tools[tool].dataset;
  const [paid, next] = [price * COST[level] - worth, price * (COST[level + 1] - COST[level]) || 0];
  if (level > 3 || (old && !vars.tool)) return refuse(vars.tool ? 'It has all its upgrades' : 'That is taken');
  if (paid > vars.gold) return refuse(`That costs ● ${paid}`);
  old?.despawn();
  const copy = tool ? stage.spawn('tower', { position, tool, kind, level, next }) : stage.spawn('wall', { position });
  Object.assign(vars, { gold: vars.gold - paid, placed: copy.firstElementChild, paid });
}

function takeBack(tower, refund, note) {
  tower.despawn();
  vars.gold += refund;
  return note ? refuse(note) : tell('sell');
}

/** In the step after a tower was placed, `findPath` sees it. It is taken back if it has closed a road. */
function checkRoads() {
  const paths = roads.map(({ dataset }) => stage.findPath(dataset.from, stage.querySelector(dataset.to)));
  if (paths.every(Boolean)) roads.forEach((road, i) => (road.points = paths[i]));
  if (vars.placed && paths.includes(null)) takeBack(vars.placed, vars.paid, 'Leave a way through');
  else if (vars.placed) tell('build');
}

function defend(tower) {
  const [{ kind, range, steps, damage }, { level }] = [tools[tower.dataset.tool].dataset, tower.dataset];
  const [{ x, z }, reach, harm] = [tower.worldPosition, +range + 0.6 * (level - 1), damage * POWER[level]];
  const foe = (stage.tick + 7 * x + 11 * z) % steps === 0 && stage.nearest('.creep', tower, reach);
  if (!foe) return;
  const [head, at] = [tower.querySelector('.head'), foe.worldPosition];
  tell(kind, head);
  if (kind === 'frost') return stage.overlap(tower, reach, { match: '.creep' }).forEach((each) => chill(each, level));
  head.lookAt([at.x, 0.8, at.z]);
  // A shell is aimed at where its target will be.
  const lead = kind === 'cannon' ? 0.5 : 0;
  const to = [at.x + foe.velocity.x * lead - x, 0.3, at.z + foe.velocity.z * lead - z].join(' ');
  if (lead) return stage.spawn('shell', { position: [x, 0, z], to, harm, life: 0.55 });
  stage.spawn('arrow', { position: [x, 0, z], to, life: 0.15, cosmetic: true });
  foe.hurt(harm);
}

const chill = (creep, level) => (creep.speed = Math.min(creep.speed, creep.dataset.speed * (0.6 - 0.1 * level)));
const thaw = (creep) => (creep.speed = Math.min(creep.speed * 1.1, creep.dataset.speed));

function sendCreep([kind, , health]) {
  const { from, to } = roads[--vars.queue % 2].dataset;
  const position = from.split(' ').map((metres, axis) => (axis === 1 ? 0 : +metres + stage.random() - 0.5));
  const [speed, size, flies] = [SPEEDS[kind], kind === 'ogre' ? 1 : 0.5, kind === 'ghost'];
  stage.spawn('creep', { position, to, kind, health, speed, size, flies });
}

stage.addEventListener('step', () => {
  const [{ x, z }, { placed, tapped }] = [cursor.position, vars];
  cursor.position = [inField(x), 9, inField(z)];
  if (placed || stage.tick % 20 === 1) checkRoads();
  Object.assign(vars, { placed: null, tapped: false });
  if (tapped || stage.input.pressed('jump')) build((marker.position = squareOf({ x, z })));
  if (vars.queue && stage.tick % Math.ceil(700 / vars.next[1]) === 0) sendCreep(vars.next);
  if (stage.tick % 20 === 0) all('.creep').forEach(thaw);
  all('.tower').forEach(defend);
});
stage.onpointermove = stage.onclick = ({ type, target, point }) => {
  const { x, z } = target.closest('.tower, .wall')?.worldPosition ?? point ?? {};
  if (!(Math.abs(x) < 11 && Math.abs(z) < 11)) return;
  cursor.position = [x, 9, z];
  vars.tapped ||= type === 'click';
};
stage.addEventListener('defeat', ({ target }) => target.despawn());
stage.addEventListener('path-blocked', ({ target }) => (target.parentElement.noPath = true));
stage.addEventListener('frame', () => {
  [marker.position, ring.scale] = [squareOf(cursor.position), tools[vars.tool].dataset.range ?? 0.01];
  tools.forEach((button, tool) => (button.ariaPressed = tool === vars.tool));
});
stage.addEventListener('slot-save', () => stage.querySelector('game-menu').close());
stage.slots().then((names) => (stage.querySelector('#continue').hidden = !names.length));
