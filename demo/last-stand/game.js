/** Each letter is a robot, in the order that they arrive. */
const WAVES = [
  'cccccc',
  'ccgcccgccc',
  'cgccgcbccgcc',
  'cccccccccccccccccccc',
  'ggcgcgbcgccgcgcc',
  'bccgccbccgcgccbccgcc',
  'cgcgcgccccbbccccgcgcgcccbc',
  'bccgccgccbccgcgccccbgcgccbbccccc',
];
const ROBOTS = { c: 'crawler', g: 'gunner', b: 'brute' };
const MAGAZINE = 24;
const SECONDS = { shot: 0.13, rocket: 0.7, reload: 1.15, arrival: 1, rest: 4 };

const stage = document.querySelector('hybrid-stage');
const [hero, rifle, life] = ['#hero', '#rifle', '#life'].map((id) => stage.querySelector(id));
const gates = stage.querySelectorAll('.gate');
const { add, scale } = HybridStage.vec;
// All the game's state is in the stage's variables, so the HUD can show it, and saves and replays cover it.
const { vars, input } = stage;
let recording;

/** Keeps the weapon busy for a while, and tells the markup, which has the sound and the recoil. */
function work(type, changes) {
  Object.assign(vars, changes, { readyAt: stage.time + SECONDS[type] });
  hero.dispatchEvent(new Event(type));
}

function useWeapon() {
  if (vars.reloading) Object.assign(vars, { reloading: false, ammo: MAGAZINE });
  if (input.down('rocket') && vars.rockets) {
    const { origin, direction } = input.aim();
    stage.spawn('rocket', { position: add(origin, scale(direction, 0.7)), velocity: scale(direction, 30), life: 3 });
    work('rocket', { rockets: vars.rockets - 1 });
  } else if (!vars.ammo || (input.down('reload') && vars.ammo < MAGAZINE)) work('reload', { reloading: true });
  else if (input.down('fire')) {
    rifle.cast();
    work('shot', { ammo: vars.ammo - 1 });
  }
}

function runWave() {
  const { wave, queue, left } = vars;
  if (queue && stage.time >= vars.nextAt) {
    const position = gates[Math.floor(stage.random() * gates.length)].toWorld([2 * stage.random() - 1, 1.3, 1.4]);
    stage.spawn(ROBOTS[queue[0]], { position, 'data-speed': 3.6 + wave / 5 });
    Object.assign(vars, { queue: queue.slice(1), nextAt: stage.time + SECONDS.arrival - 0.03 * wave });
  } else if (!left && wave === WAVES.length) end('won', 10 * life.value);
  else if (!left) {
    const next = WAVES[wave];
    Object.assign(vars, { wave: wave + 1, queue: next, left: next.length, nextAt: stage.time + SECONDS.rest });
    Object.assign(vars, { bannerUntil: vars.nextAt, rockets: vars.rockets + 2 });
    life.heal(35);
    stage.querySelector('#barrels').restamp();
  }
}

function end(status, bonus = 0) {
  if (vars.status !== 'fighting') return;
  Object.assign(vars, { status, endedAt: stage.time, score: vars.score + bonus, best: vars.score + bonus });
  stage.querySelector('player-control').disable();
}

stage.addEventListener('step', () => {
  if (vars.status !== 'fighting') return;
  if (stage.time >= vars.readyAt) useWeapon();
  runWave();
});
hero.addEventListener('defeat', () => end('lost'));

// Every run is recorded, with the player's aim.
stage.functions.replaying = () => stage.playback !== null;
stage.addEventListener('stage-start', () => stage.playback || (recording = stage.record()));
document.querySelector('#watch').onclick = () => stage.replay(recording.file());
document.querySelector('#leave').onclick = () => stage.restart();
