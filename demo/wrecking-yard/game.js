// The cannon. The rules of the jobs are markup, in index.html.

/** Metres a second: of a shot over the ground, which sets how high it arcs, and of the aim under keys or a stick. */
const [SHOT_SPEED, AIM_SPEED] = [15, 11];
const SHOT_RADIUS = 0.25;
const MUZZLE = [0, 0.95, 9];

const stage = document.querySelector('hybrid-stage');
const find = (selector) => stage.querySelector(selector);
const { vars } = stage;
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const canFire = () => vars.phase === 'play' && vars.shots > 0;
const aimAt = ({ x, y, z }) => (vars.aim = [clamp(x, -13, 13), clamp(y, 0, 9), clamp(z, -9.5, 7)]);
vars.aim = [-6, 0.9, 3];

/** The flight that ends at the aim: how long it takes, its first velocity, and where it is at a time. */
function flight() {
  const [x, y, z] = vars.aim.map((part, i) => part - MUZZLE[i]);
  const seconds = Math.max(0.9, Math.sqrt(x * x + z * z) / SHOT_SPEED);
  const velocity = [x / seconds, y / seconds - (stage.gravity.y * seconds) / 2, z / seconds];
  const at = (t) => MUZZLE.map((start, i) => start + velocity[i] * t + (i === 1 ? (stage.gravity.y * t * t) / 2 : 0));
  return { seconds, velocity, at };
}

function fire() {
  if (!canFire()) return;
  const { seconds, velocity } = flight();
  stage.spawn('shot', { position: MUZZLE, velocity, life: 6 });
  find('#smoke').play();
  find('#bang').play();
  vars.shots--;
  vars.busyUntil = Math.max(vars.busyUntil, stage.time + seconds + 2);
}

stage.addEventListener('pointermove', ({ point }) => point && aimAt(point));
stage.addEventListener('click', ({ point }) => point && aimAt(point) && fire());
stage.addEventListener('step', ({ detail: { dt } }) => {
  const push = stage.input.axis('move');
  if (push.x || push.y) {
    const [x, z] = [vars.aim[0] + push.x * AIM_SPEED * dt, vars.aim[2] - push.y * AIM_SPEED * dt];
    aimAt({ x, y: stage.raycast([x, 6, z], [0, -1, 0])?.point.y ?? 0, z });
  }
  if (stage.input.pressed('fire')) fire();
});

// The preview follows the flight up to the first thing that the underside of the shot meets.
stage.addEventListener('frame', () => {
  const { seconds, at } = flight();
  const points = [MUZZLE];
  let hit = null;
  for (let i = 1; i <= 30 && !hit; i++) {
    const [from, to] = [points.at(-1), at((seconds * i) / 24)];
    const way = to.map((part, axis) => part - from[axis]);
    hit = stage.raycast(from.with(1, from[1] - SHOT_RADIUS), way, {
      maxDistance: Math.hypot(...way),
      match: ':not(.shot)',
    });
    points.push(hit ? [hit.point.x, hit.point.y, hit.point.z] : to);
  }
  find('#cannon').lookAt(at(0.01));
  find('#preview').hidden = !canFire();
  find('#arc').points = points.map((point) => point.join(' ')).join(';');
  find('#mark').position = points.at(-1);
});

// On a tall screen the camera stands higher, so that the yard fills more of it.
new ResizeObserver(() => {
  const tall = stage.clientHeight > stage.clientWidth;
  find('stage-camera').setAttribute('position', tall ? '0 25 25' : '0 10 23');
  find('stage-camera').setAttribute('min-aspect', tall ? 0.95 : 1.5);
}).observe(stage);
