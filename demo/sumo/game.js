// The rules. They know nothing of the network: they run in steps, and keep their state where a rollback finds it.

const NAMES = ['Red', 'Blue'];
const KEYS = ['WASD · Space', 'Arrows · Enter'];
const WINS = 3;
/** Metres a second. */
const SPEED = { walk: 5, dash: 10.5 };
/** Seconds. */
const TIME = { ready: 1.2, recharge: 1.3, cheer: 2, champion: 4, calm: 6, shrink: 16 };
const RING = { radius: 6.5, smallest: 0.12, water: -2.4 };

// Math.hypot differs between browsers in its last bit, which would split the game. Math.sqrt does not.
const lengthOf = ({ x, z }) => Math.sqrt(x * x + z * z);
const withLength = (v, length) => ({
  x: (v.x * length) / (lengthOf(v) || 1),
  y: 0,
  z: (v.z * length) / (lengthOf(v) || 1),
});
const signal = (element, type, detail) => element.dispatchEvent(new CustomEvent(type, { bubbles: true, detail }));

window.playSumo = (stage) => {
  const [ring, camera, session] = ['.ring', 'stage-camera', 'net-session'].map((name) => stage.querySelector(name));
  const cards = stage.querySelectorAll('.card');
  let balls, game;

  stage.addEventListener('stage-start', () => {
    balls = [...stage.querySelectorAll('.wrestler')];
    game = { sides: balls.map(() => ({ human: false })) };
    newMatch();
  });
  stage.addEventListener('state-save', ({ detail }) => (detail.data.game = game));
  stage.addEventListener('state-load', ({ detail }) => (game = detail.data.game));

  function enter(phase, banner) {
    Object.assign(game, { phase, since: stage.time });
    stage.vars.banner = banner;
  }

  function newMatch() {
    for (const side of game.sides) side.wins = 0;
    newBout();
  }

  function newBout() {
    for (const element of [ring, ...balls]) element.reset();
    game.sides.forEach((side, i) => Object.assign(side, { facing: { x: i ? -1 : 1, z: 0 }, dashedAt: -9, wet: false }));
    enter('ready', 'Ready…');
  }

  // The computer plays each side until someone takes it, and again if that player leaves.
  stage.addEventListener('action-press', ({ detail: { player } }) => {
    const side = game.sides[player - 1];
    if (!side || side.human) return;
    side.human = true;
    newMatch();
  });
  stage.addEventListener('net-leave', ({ detail: { player } }) => (game.sides[player - 1].human = false));

  function playerWish(i) {
    const { x, y } = stage.input.axis('move', i + 1);
    return { x, z: -y, dash: stage.input.pressed('dash', i + 1) };
  }

  /** Circles toward its rival, backs off from the brink, and dashes when it is near and on the inside. */
  function computerWish(i) {
    const [own, rival, { velocity }] = [balls[i].worldPosition, balls[1 - i].worldPosition, balls[i]];
    const soon = { x: own.x + velocity.x * 0.45, z: own.z + velocity.z * 0.45 };
    if (lengthOf(soon) > RING.radius * ring.scale.x - 1) return withLength(soon, -1);
    const gap = { x: rival.x - own.x, z: rival.z - own.z };
    const dash = lengthOf(gap) < 3.5 && stage.random() < (lengthOf(own) < lengthOf(rival) ? 0.025 : 0.008);
    const curve = dash ? 0 : (Math.floor(stage.time / (1.3 + i)) % 2) - 0.5;
    return { ...withLength({ x: gap.x + gap.z * curve, z: gap.z - gap.x * curve }, 0.8), dash };
  }

  const chargeOf = ({ dashedAt }) => Math.min(1, (stage.time - dashedAt) / TIME.recharge);

  function wrestle(side, i) {
    const ball = balls[i];
    const { x, z, dash } = side.human ? playerWish(i) : computerWish(i);
    ball.move([x * SPEED.walk, 0, z * SPEED.walk]);
    if (x || z) side.facing = { x, z };
    if (!dash || chargeOf(side) < 1 || ball.worldPosition.y < 0.5) return;
    side.dashedAt = stage.time;
    ball.velocity = withLength(side.facing, SPEED.dash);
    signal(ball, 'dash');
  }

  function judge() {
    const standing = [0, 1].filter((i) => balls[i].worldPosition.y > -0.5);
    if (standing.length === 2) return;
    for (const ball of balls) ball.move([0, 0, 0]);
    const [winner] = standing;
    if (winner === undefined) return enter('cheer', 'Both out!');
    balls[winner].velocity = [0, 8, 0];
    if (++game.sides[winner].wins < WINS) enter('cheer', `${NAMES[winner]} scores!`);
    else enter('champion', `${NAMES[winner]} wins!`);
  }

  stage.addEventListener('step', () => {
    const seconds = stage.time - game.since;
    if (game.phase === 'bout') {
      if (seconds > 0.7) stage.vars.banner = '';
      const shrunk = Math.max(RING.smallest, 1 - (seconds - TIME.calm) / TIME.shrink);
      if (shrunk < 1) ring.scale = [shrunk, 1, shrunk];
      game.sides.forEach(wrestle);
      judge();
    } else if (seconds >= TIME[game.phase]) {
      if (game.phase === 'champion') newMatch();
      else if (game.phase === 'cheer') newBout();
      else {
        enter('bout', 'Shove!');
        signal(stage, 'bout-start');
      }
    }
    game.sides.forEach((side, i) => {
      if (side.wet || balls[i].worldPosition.y > RING.water) return;
      side.wet = true;
      signal(balls[i], 'splash');
    });
  });

  stage.addEventListener('collision-start', ({ target, detail: { other, point, speed } }) => {
    if (target !== balls[0] || other !== balls[1] || speed < 2) return;
    signal(stage, 'clash', { point, speed });
    camera.shake(speed / 14, 0.3);
  });

  // From here on it is only for the eye, so it may differ from one machine to the next.
  function write(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  stage.addEventListener('frame', () => {
    game?.sides.forEach((side, i) => {
      const remote = session.state === 'playing' && session.player !== i + 1;
      const own = `${side.human ? 'You' : 'Join in'}: ${KEYS[i]}`;
      write(cards[i].querySelector('small'), remote ? (side.human ? 'Your rival' : 'The computer') : own);
      write(cards[i].querySelector('.wins'), '●'.repeat(side.wins).padEnd(WINS, '○'));
      cards[i].querySelector('progress').value = chargeOf(side);
      balls[i].querySelector('.belt').color = chargeOf(side) < 1 ? '#231c2b' : '#ffd23e';
    });
  });

  // On a narrow stage, the camera widens its view until the whole ring fits.
  new ResizeObserver(() => {
    const halfHeight = Math.max(0.36, (0.42 * stage.clientHeight) / stage.clientWidth);
    camera.setAttribute('fov', Math.min(110, (Math.atan(halfHeight) * 360) / Math.PI));
  }).observe(stage);
};
