/* global PIXI, paintScenery, paintImp */
// PixiJS owns the loop, and draws the scenery, the imps and the aim. The stage adds the cannon, the castles and physics,
// and has the input, the sound and the menus.
const stage = document.querySelector('hybrid-stage');
const [side, ground, camera] = ['side', 'ground', 'camera'].map((id) => document.getElementById(id));
const { sin, cos, atan2 } = HybridStage;

const METRE = 40;
const FROM_2D = { from: '2d', pixelsPerMetre: METRE };
const FROM_3D = { from: '3d', pixelsPerMetre: METRE };
const GRAVITY = 9.81;
const CANNON = { x: -8.5, y: 1.1 };
const POINTS = { imp: 100, spareShot: 500, retry: 500 };
/** Seconds. */
const TIME = { reload: 0.8, settle: 5, cheer: 2.5 };
const HEIGHTS = { plinth: 0.3, wood: 1.9, stone: 1.9, rock: 1.9 };

/**
 * A tower is its x and its templates from the ground up; an imp or a keg stands inside the storey that follows it.
 * `sight` is how many seconds of the flight the aim shows, and `wind` is in metres a second squared.
 */
// prettier-ignore
const CASTLES = [
  { place: 'The Lookout', hour: 'day', shots: 3, sight: 1.5, wind: 0,
    towers: [[2.5, 'plinth wood imp'], [6.5, 'plinth wood imp wood roof']] },
  { place: 'Powder Store', hour: 'day', shots: 3, sight: 1.2, wind: 0,
    towers: [[2, 'plinth imp stone'], [4.7, 'plinth stone keg wood imp'], [7.4, 'plinth wood imp stone roof']] },
  { place: 'Over the Wall', hour: 'day', shots: 4, sight: 1, wind: 0,
    towers: [[0, 'rock rock imp'], [4, 'plinth imp wood keg'], [7.5, 'plinth wood imp wood imp']] },
  { place: 'Windy Ridge', hour: 'dusk', shots: 4, sight: 0.8, wind: -2,
    towers: [[1, 'plinth imp wood roof'], [4.5, 'plinth stone imp wood imp wood roof'], [8, 'rock rock rock imp']] },
  { place: 'The Roost', hour: 'dusk', shots: 5, sight: 0.7, wind: 2,
    towers: [[-0.5, 'rock flier'], [3.5, 'plinth imp stone keg wood imp'], [7.5, 'plinth imp wood flier']] },
  { place: 'Stone Keep', hour: 'night', shots: 5, sight: 0.6, wind: -1,
    towers: [[-0.5, 'rock rock'], [2.6, 'plinth imp stone imp stone'], [5.3, 'plinth stone keg stone imp stone roof'], [8, 'plinth imp stone imp']] },
  { place: "The Imp King's Hall", hour: 'night', shots: 6, sight: 0.5, wind: -3,
    towers: [[-2, 'rock rock flier'], [1.5, 'plinth imp stone wood roof'], [4.6, 'plinth keg stone imp stone imp wood imp wood roof'], [8, 'rock imp stone flier']] },
];

const app = new PIXI.Application();
const world = new PIXI.Container();
const cannon = new PIXI.Container({ x: CANNON.x * METRE, y: -CANNON.y * METRE });
const [scenery, sight] = [new PIXI.Graphics(), new PIXI.Graphics()];
/** The stage's camera leads, so a shake moves the 2D scenery too. */
const view = { x: 0, y: 0, zoom: 1 };
const imps = new Map();
const puffs = new Set();
/** What a save needs besides the stage's variables. The angle is in degrees, and the speed in metres a second. */
let game;

const castle = () => CASTLES[stage.vars.level - 1];
const present = (selector) => stage.querySelectorAll(`${selector}:not(:state(gone))`);
const play = (id) => document.getElementById(id).play();
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

function puff({ x, y }, color) {
  for (let i = 0; i < 10; i++)
    puffs.add(world.addChild(new PIXI.Graphics({ x, y, rotation: i * 0.63 }).circle(12, 0, 7).fill(color)));
}

/** Gives each imp's body its sprite: in a new castle, and after a load, which spawns the bodies anew. */
function showCastle() {
  paintScenery(scenery, castle().hour);
  for (const sprite of imps.values()) sprite.destroy();
  imps.clear();
  for (const body of present('.imp')) {
    imps.set(body, world.addChild(paintImp(body.matches('.flier'))));
    side.link(body, imps.get(body), FROM_3D);
  }
}

function build() {
  const { place, shots, wind, towers } = castle();
  for (const part of present(':is(.imp, .built)')) part.despawn();
  for (const [x, templates] of towers) {
    let y = 0;
    for (const template of templates.split(' ')) {
      stage.spawn(template, { class: 'built', position: [x, y, 0] });
      y += HEIGHTS[template] ?? 0;
    }
  }
  Object.assign(stage.vars, { phase: 'play', place, shots, wind, arrived: stage.time, score: stage.vars.banked });
  game = { angle: 35, speed: 12, since: stage.time, armed: false, lastShot: null };
  showCastle();
}

/** Keys and sticks turn the barrel and set the power. A pointer does both: the farther from the cannon, the harder. */
let pointed = {};
function aim() {
  const { x, y, ray } = stage.input.pointer;
  const push = stage.input.axis('move');
  let [angle, speed] = [game.angle + (30 * push.y) / stage.rate, game.speed + (4 * push.x) / stage.rate];
  if (ray && (x !== pointed.x || y !== pointed.y || stage.input.pointer.down)) {
    const [across, up] = ['x', 'y'].map(
      (axis) => ray.origin[axis] - (ray.direction[axis] * ray.origin.z) / ray.direction.z - CANNON[axis],
    );
    [angle, speed] = [atan2(up, across), 6 + 0.9 * Math.sqrt(across * across + up * up)];
  }
  pointed = { x, y };
  Object.assign(game, { angle: clamp(angle, 0, 85), speed: clamp(speed, 7, 19) });
}

/** Where a shot is after so many seconds. */
function flight({ angle, speed }, seconds) {
  const fall = (seconds * seconds) / 2;
  const way = 1.5 + speed * seconds;
  return [CANNON.x + way * cos(angle) + stage.vars.wind * fall, CANNON.y + way * sin(angle) - GRAVITY * fall, 0];
}

const isLoaded = () => stage.vars.shots > 0 && stage.time - game.since > TIME.reload;

function fire() {
  const { angle, speed } = game;
  const velocity = [speed * cos(angle), speed * sin(angle), 0];
  stage.spawn('ball', { class: 'built', position: flight(game, 0), velocity, life: 8 });
  Object.assign(game, { since: stage.time, lastShot: { angle, speed } });
  stage.vars.shots--;
  puff(world.toLocal({ x: 75, y: 0 }, cannon), 'white');
  camera.shake(0.6, 0.35);
  play('bang');
}

function besiege() {
  const { vars, input } = stage;
  aim();
  // A shot goes as the control is let go, so that a finger can aim first.
  if (input.pressed('fire')) game.armed = isLoaded();
  if (game.armed && !input.down('fire')) {
    game.armed = false;
    fire();
  }
  for (const ball of present('.ball')) {
    const { x, y } = ball.velocity;
    if (ball.worldPosition.y > 0.5) ball.velocity = [x + vars.wind / stage.rate, y, 0];
  }
  if (!imps.size) {
    game.since = stage.time;
    Object.assign(vars, { phase: 'cleared', score: vars.score + vars.shots * POINTS.spareShot });
    play('cleared');
  } else if (!vars.shots && stage.time - game.since > TIME.settle) {
    Object.assign(vars, { phase: 'lost', best: vars.score });
    play('beaten');
  }
}

function step() {
  const { vars } = stage;
  if (vars.phase === 'play') besiege();
  else if (vars.phase === 'retry') {
    vars.banked = Math.max(0, vars.banked - POINTS.retry);
    build();
  } else if (vars.phase === 'cleared' && stage.time - game.since > TIME.cheer) {
    vars.best = vars.banked = vars.score;
    if (vars.level === CASTLES.length) vars.phase = 'won';
    else {
      vars.level++;
      build();
    }
  }
}

function onCollision({ target, detail: { other, speed } }) {
  if (imps.has(target) && (other === ground || other.matches('.ball') || speed > 3.5)) target.hurt();
}

function onDefeat({ target }) {
  const body = target.closest('.imp');
  puff(imps.get(body), '#9a4fe8');
  imps.get(body).destroy();
  imps.delete(body);
  body.despawn();
  stage.vars.score += POINTS.imp;
}

/** Dots along the start of a shot's flight. */
function drawFlight(shot, radius, alpha) {
  for (let seconds = 0.06; seconds < castle().sight; seconds += 0.06) {
    const [x, y] = flight(shot, seconds);
    if (y > 0) sight.circle(x * METRE, -y * METRE, radius * (1 - seconds / 3));
  }
  sight.fill({ color: 'white', alpha }).stroke({ color: '#2b2350', width: 1.5, alpha });
}

function frame(seconds) {
  cannon.angle = -game.angle;
  stage.advance(seconds);
  world.position.set(app.screen.width / 2, app.screen.height / 2);
  world.pivot.set(view.x, view.y);
  world.scale.set(view.zoom);
  if (stage.paused) return;

  sight.clear();
  if (game.lastShot) drawFlight(game.lastShot, 3, 0.3);
  if (stage.vars.shots) drawFlight(game, 5.5, isLoaded() ? 1 : 0.4);
  for (const dot of puffs) {
    dot.pivot.x -= 110 * seconds;
    if ((dot.alpha -= 2 * seconds) <= 0 && puffs.delete(dot)) dot.destroy();
  }
}

async function main() {
  const holder = document.querySelector('#picture');
  const options = { resizeTo: holder, antialias: true, autoDensity: true };
  await Promise.all([stage.ready, app.init({ ...options, resolution: Math.min(devicePixelRatio, 2) })]);
  holder.append(app.canvas);
  app.stage.addChild(world).addChild(scenery, sight, cannon);
  side.link(document.querySelector('#barrel'), cannon, FROM_2D);
  side.linkCamera(view, FROM_3D);
  build();
  // On an upright screen the camera rises, so that there is more sky than grass.
  new ResizeObserver(() => {
    camera.setAttribute('position', `0 ${clamp((4.6 * stage.clientHeight) / stage.clientWidth, 4.6, 9)} 22`);
  }).observe(stage);

  stage.addEventListener('stage-start', build);
  stage.addEventListener('step', step);
  stage.addEventListener('collision-start', onCollision);
  stage.addEventListener('defeat', onDefeat);
  stage.addEventListener('state-save', ({ detail }) => (detail.data.game = game));
  stage.addEventListener('state-load', ({ detail }) => {
    game = detail.data.game;
    showCastle();
  });
  app.ticker.add(({ deltaMS }) => frame(deltaMS / 1000));
}

main();
