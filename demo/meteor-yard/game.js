const LEVELS = [
  { bots: 3, speed: 2.6, hits: 3, hunters: 0, chase: 0, dodge: 0 },
  { bots: 5, speed: 3.2, hits: 3, hunters: 1, chase: 5, dodge: 0, news: 'A hunter is on its way' },
  { bots: 6, speed: 3.6, hits: 2, hunters: 2, chase: 6, dodge: 3, news: 'They have learned to dodge' },
  { bots: 8, speed: 4.2, hits: 2, hunters: 4, chase: 7, dodge: 3.5, news: 'The last wave is the fastest' },
];
const LANES = { halfLength: 9, first: -7, last: 3.5 };
const GOLDEN_RATIO = 0.618034;
/** A ram needs this many metres a second of steering, and the bot within 60° of it, whose cosine this is. */
const RAM = { speed: 1, cosine: 0.5 };
const SECONDS_BETWEEN_LEVELS = 2;

const stage = document.querySelector('hybrid-stage');
const camera = stage.querySelector('stage-camera');
const ship = stage.querySelector('#ship');
const [look, bumper, hull] = ['gltf-model', 'trigger-zone', 'hit-points'].map((tag) => ship.querySelector(tag));
// All the game's state is in the stage's variables, so the HUD can show it and a snapshot covers it.
const { vars, input } = stage;

function startLevel(level) {
  const { bots, speed, hits, hunters, chase, dodge } = LEVELS[level - 1];
  const rammed = LEVELS.slice(0, level - 1).reduce((sum, { bots }) => sum + bots, 0);
  Object.assign(vars, { level, bots, rammed, hits: 0, status: 'flying' });
  for (const bot of stage.querySelectorAll('.bot')) bot.despawn();
  ship.reset();
  hull.max = hits;

  for (let i = 0; i < bots; i++) {
    const end = i % 2 ? -LANES.halfLength : LANES.halfLength;
    stage.spawn('bot', {
      position: [0, 1.3, LANES.first + ((LANES.last - LANES.first) * i) / (bots - 1)],
      x: LANES.halfLength * (2 * ((i * GOLDEN_RATIO) % 1) - 1),
      lane: `${end} 0 0; ${-end} 0 0`,
      speed,
      dodge,
      ...(i < hunters && { chase, model: 'hunter', color: 'magenta' }),
    });
  }
}

/** `Math.hypot` differs between browsers in its last bits, and a recording must play the same in all of them. */
const lengthOf = (x, y) => Math.sqrt(x * x + y * y);

/** It goes by where the ship is steered, since its velocity has been changed by the bump. */
function isRamming(bot) {
  const stick = input.axis('move');
  const push = lengthOf(stick.x, stick.y);
  // The stick's y is up the screen, and the plane's is down it.
  const [x, y] = [bot.at.x - ship.at.x, ship.at.y - bot.at.y];
  return push * ship.speed >= RAM.speed && stick.x * x + stick.y * y >= RAM.cosine * push * lengthOf(x, y);
}

function shatter(bot) {
  bot.querySelector('destroyable-prop').break(ship);
  bot.despawn();
  camera.shake(0.4, 0.2);
  vars.rammed++;
  if (--vars.bots) return;
  const next = LEVELS[vars.level];
  Object.assign(vars, next ? { status: 'cleared', news: next.news, clearedAt: stage.time } : { status: 'won' });
}

function fly(dt) {
  vars.seconds += dt;
  for (const bot of bumper.occupants) {
    if (bot.gone || ship.broken) continue;
    if (isRamming(bot)) shatter(bot);
    else ship.hurt(1, bot);
  }
}

stage.addEventListener('stage-start', () => {
  vars.seconds = 0;
  startLevel(1);
});

stage.addEventListener('step', ({ detail: { dt } }) => {
  if (vars.status === 'flying') fly(dt);
  else if (vars.status === 'cleared') {
    if (stage.time - vars.clearedAt > SECONDS_BETWEEN_LEVELS - dt / 2) startLevel(vars.level + 1);
  } else if (input.pressed('retry')) {
    if (vars.status === 'won') stage.restart();
    else startLevel(vars.level);
  }
  look.recolor = hull.immune && stage.tick % 20 < 12 ? '*: #ff3b3b' : 'accent: cyan';
});

ship.addEventListener('damage', () => {
  vars.hits++;
  camera.shake(1, 0.4);
});

ship.addEventListener('defeat', () => (vars.status = 'lost'));
