// The rules. They run in steps, and keep their state where a rollback finds it, so they work online as they are.

const RED = { name: 'Red', color: '#ef4a3c', size: 1, mass: 1, pace: 1, temper: 0.025, foresight: 0.45 };
const BLUE = { ...RED, name: 'Blue', color: '#3572ee' };
/** `pace` is a share of a player's speed, `temper` the chance of a dash in a step, and `foresight` is in seconds. */
const RIVALS = [
  { name: 'Mochi', color: '#f58bb4', size: 0.85, mass: 0.7, pace: 0.55, temper: 0.004, foresight: 0.1 },
  { name: 'Kappa', color: '#3fae5a', size: 0.95, mass: 0.9, pace: 0.75, temper: 0.015, foresight: 0.3 },
  { name: 'Tanuki', color: '#a86b3c', size: 1.2, mass: 1.25, pace: 0.75, temper: 0.015, foresight: 0.4 },
  { name: 'Oni', color: '#8450d8', size: 1.05, mass: 1.1, pace: 1, temper: 0.06, foresight: 0.45 },
  { name: 'Yokozuna', color: '#f2b01e', size: 1.4, mass: 1.27, pace: 0.95, temper: 0.05, foresight: 0.5 },
];
/** Metres a second. */
const SPEED = { walk: 5, dash: 10.5 };
/** Seconds. */
const TIME = { ready: 1.6, recharge: 1.3, cheer: 2, decided: 2.5, calm: 6, shrink: 16 };
const RING = { radius: 6.5, smallest: 0.12 };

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
  let balls, game, vars;

  const wrestlerOf = (i) => (i ? (vars.versus ? BLUE : RIVALS[game.rival]) : RED);
  const winsNeeded = () => (vars.versus ? 3 : 2);
  const isHuman = (i) => (vars.versus || i === 0) && !game.sides[i].left;

  stage.addEventListener('stage-start', () => {
    vars = stage.vars;
    balls = [...stage.querySelectorAll('.wrestler')];
    const isAbsent = (i) => session.state === 'playing' && !session.present.includes(i + 1);
    game = { rival: 0, sides: balls.map((_, i) => ({ wins: 0, dashedAt: -9, left: isAbsent(i) })) };
    // An online game has no title: it starts when both are there.
    if (session.state !== 'off') Object.assign(vars, { versus: true, phase: 'new' });
  });
  stage.addEventListener('state-save', ({ detail }) => (detail.data.game = game));
  stage.addEventListener('state-load', ({ detail }) => (game = detail.data.game));
  // The computer takes over from a player who leaves, until they are back.
  stage.addEventListener('net-leave', ({ detail: { player } }) => (game.sides[player - 1].left = true));
  stage.addEventListener('net-join', ({ detail: { player } }) => (game.sides[player - 1].left = false));

  function enter(phase, banner, caption = '') {
    game.since = stage.time;
    Object.assign(vars, { phase, banner, caption });
  }

  function newGame() {
    Object.assign(vars, { beaten: 0, seconds: 0 });
    newMatch();
  }

  function newMatch() {
    game.rival = vars.beaten;
    for (const side of game.sides) side.wins = 0;
    newBout();
  }

  function newBout() {
    ring.reset();
    game.sides.forEach((side, i) => {
      const { size, mass } = wrestlerOf(i);
      balls[i].reset();
      Object.assign(balls[i], { mass, scale: size, position: [0, 0.85 * (size - 1), 0] });
      Object.assign(side, { facing: { x: i ? -1 : 1, z: 0 }, dashedAt: -9 });
    });
    if (vars.versus) enter('ready', 'Ready…', `First to ${winsNeeded()}`);
    else enter('ready', wrestlerOf(1).name, `Rival ${game.rival + 1} of ${RIVALS.length}`);
  }

  /** Someone who plays alone may use either player's controls. */
  function playerWish(i) {
    const players = vars.versus ? [i + 1] : [1, 2];
    const pushes = players.map((player) => stage.input.axis('move', player));
    const { x, y } = pushes.find((push) => push.x || push.y) ?? pushes[0];
    return { x, z: -y, dash: players.some((player) => stage.input.pressed('dash', player)) };
  }

  /** Circles toward its rival, backs off from the brink, and dashes when it is near and on the inside. */
  function computerWish(i) {
    const [own, rival, { velocity }] = [balls[i].worldPosition, balls[1 - i].worldPosition, balls[i]];
    const { pace, temper, foresight } = wrestlerOf(i);
    const soon = { x: own.x + velocity.x * foresight, z: own.z + velocity.z * foresight };
    if (lengthOf(soon) > RING.radius * ring.scale.x - 1) return withLength(soon, -pace);
    const gap = { x: rival.x - own.x, z: rival.z - own.z };
    const dash = lengthOf(gap) < 3.5 && stage.random() < (lengthOf(own) < lengthOf(rival) ? temper : temper / 3);
    const curve = dash ? 0 : (Math.floor(stage.time / (1.3 + i)) % 2) - 0.5;
    return { ...withLength({ x: gap.x + gap.z * curve, z: gap.z - gap.x * curve }, pace), dash };
  }

  const chargeOf = ({ dashedAt }) => Math.min(1, (stage.time - dashedAt) / TIME.recharge);

  function wrestle(side, i) {
    const ball = balls[i];
    const { x, z, dash } = isHuman(i) ? playerWish(i) : computerWish(i);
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
    const { name } = wrestlerOf(winner);
    if (++game.sides[winner].wins < winsNeeded()) return enter('cheer', `${name} scores!`);
    if (!vars.versus && winner === 0) vars.mostBeaten = ++vars.beaten;
    enter('decided', `${name} wins!`);
    signal(stage, 'match-end');
  }

  function afterMatch() {
    const [red, blue] = game.sides.map(({ wins }) => wins);
    if (vars.versus) enter('over', vars.banner, `${red} – ${blue}`);
    else if (blue > red) enter('over', vars.banner, `You beat ${vars.beaten} of ${RIVALS.length} rivals`);
    else if (vars.beaten < RIVALS.length) newMatch();
    else {
      const seconds = Math.round(vars.seconds * 10) / 10;
      vars.bestTime = seconds;
      enter('over', 'Grand champion!', `${seconds} s in the ring`);
    }
  }

  function startBout() {
    enter('bout', 'Shove!');
    signal(stage, 'bout-start');
  }

  const NEXT = { ready: startBout, cheer: newBout, decided: afterMatch };

  stage.addEventListener('step', () => {
    const seconds = stage.time - game.since;
    if (vars.phase === 'new') newGame();
    else if (vars.phase === 'bout') {
      vars.seconds += 1 / stage.rate;
      if (seconds > 0.7) vars.banner = '';
      const shrunk = Math.max(RING.smallest, 1 - (seconds - TIME.calm) / TIME.shrink);
      if (shrunk < 1) ring.scale = [shrunk, 1, shrunk];
      game.sides.forEach(wrestle);
      judge();
    } else if (seconds >= TIME[vars.phase]) NEXT[vars.phase]();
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

  function paint(element, name, value) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }

  function roleOf(i) {
    if (!isHuman(i)) return 'The computer';
    if (session.state === 'playing') return session.player === i + 1 ? 'You' : 'Your rival';
    return vars.versus ? `Player ${i + 1}` : 'You';
  }

  stage.addEventListener('frame', () => {
    if (!game) return;
    stage.classList.toggle('shared', vars.versus && !session.room);
    game.sides.forEach((side, i) => {
      const { name, color } = wrestlerOf(i);
      write(cards[i].querySelector('b'), name);
      write(cards[i].querySelector('small'), roleOf(i));
      write(cards[i].querySelector('.wins'), '●'.repeat(side.wins).padEnd(winsNeeded(), '○'));
      cards[i].style.cssText = `--color: ${color}; --charge: ${Math.round(100 * chargeOf(side))}%`;
      paint(balls[i].querySelector('gltf-model'), 'recolor', `skin: ${color}`);
      paint(balls[i].querySelector('.belt'), 'color', chargeOf(side) < 1 ? '#231c2b' : 'white');
    });
  });
};
