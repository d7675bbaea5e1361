/** `rain` is the steps between meteors. */
const LEVELS = [
  { bots: 3, speed: 2.6, hunters: 0, chase: 0, dodge: 0 },
  { bots: 5, speed: 3, hunters: 1, chase: 5, dodge: 0, news: 'A hunter is on its way' },
  { bots: 6, speed: 3.2, hunters: 1, chase: 5, dodge: 0, rain: 180, news: 'Meteors! Keep out of the rings' },
  { bots: 6, speed: 3.6, hunters: 2, chase: 6, dodge: 3, rain: 150, news: 'They have learned to dodge' },
  { bots: 8, speed: 3.8, hunters: 3, chase: 6, dodge: 3, rain: 120, news: 'Quick rams in a row score more' },
  { bots: 9, speed: 4, hunters: 2, chase: 6, dodge: 3, rain: 45, news: 'A storm is coming' },
  { bots: 10, speed: 4.2, hunters: 6, chase: 7, dodge: 3.5, rain: 90, news: 'Here comes the pack' },
  { bots: 12, speed: 4.6, hunters: 6, chase: 8, dodge: 3.5, rain: 40, news: 'The last wave is the fastest' },
];
const LANES = { halfLength: 9, first: -7, last: 3.5 };
const GOLDEN_RATIO = 0.618034;
/** A ram needs this many metres a second of steering, and the bot within 60° of it, whose cosine this is. */
const RAM = { speed: 1, cosine: 0.5 };
const SECONDS = { betweenLevels: 2, chain: 2.5 };

const stage = document.querySelector('hybrid-stage');
const camera = stage.querySelector('stage-camera');
const ship = stage.querySelector('#ship');
const [look, bumper, hull] = ['gltf-model', 'trigger-zone', 'hit-points'].map((tag) => ship.querySelector(tag));
// All the game's state is in the stage's variables, so the HUD can show it and a snapshot covers it.
const { vars, input } = stage;

function startLevel(level) {
  const { bots, speed, hunters, chase, dodge } = LEVELS[level - 1];
  Object.assign(vars, { level, bots, chain: 0, since: stage.time, status: 'flying' });
  ship.reset();
  hull.reset();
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
  vars.chain = stage.time - vars.since < SECONDS.chain ? vars.chain + 1 : 1;
  Object.assign(vars, { since: stage.time, score: vars.score + 100 * vars.chain, bots: vars.bots - 1 });
  stage.spawn('points', { position: [bot.at.x, 3, bot.at.y], points: 100 * vars.chain, life: 0.9 });
  bot.querySelector('destroyable-prop').break(ship);
  bot.despawn();
  camera.shake(0.4, 0.2);
  if (vars.bots) return;
  const next = LEVELS[vars.level];
  Object.assign(vars, next ? { status: 'cleared', news: next.news } : { status: 'won', best: vars.score });
}

function fly() {
  const near = (middle, limit) => Math.max(-limit, Math.min(limit, middle + 8 * stage.random() - 4));
  if (stage.tick % LEVELS[vars.level - 1].rain === 0)
    stage.spawn('meteor', { position: [near(ship.at.x, 11), 0, near(ship.at.y, 7)] });
  for (const bot of bumper.occupants) {
    if (bot.gone || ship.broken) continue;
    if (isRamming(bot)) shatter(bot);
    else ship.hurt(1, bot);
  }
}

stage.addEventListener('stage-start', () => {
  vars.score = 0;
  startLevel(1);
});

stage.addEventListener('step', () => {
  if (vars.status === 'flying') fly();
  else if (vars.status === 'cleared' && stage.time > vars.since + SECONDS.betweenLevels) startLevel(vars.level + 1);
  look.recolor = hull.immune && stage.tick % 20 < 12 ? '*: #ff3b3b' : 'accent: cyan';
});

ship.addEventListener('damage', () => camera.shake(1, 0.4));
ship.addEventListener('defeat', () => Object.assign(vars, { status: 'lost', since: stage.time, best: vars.score }));
