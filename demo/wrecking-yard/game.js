const SHOTS = 6;
const GOAL = 200;
/** Seconds with nothing breaking, after which the game is decided. */
const CALM = 2.5;
/** Metres a second over the ground, which sets how high a shot arcs. */
const SHOT_SPEED = 15;

const stage = document.querySelector('hybrid-stage');
const [cannon, smoke, bang, camera] = ['#cannon', '#smoke', '#bang', 'stage-camera'].map((s) => stage.querySelector(s));
const { vars } = stage;
Object.assign(vars, { shots: SHOTS, goal: GOAL, broken: 0, latched: true, status: 'playing', lastEvent: 0 });

stage.addEventListener('click', ({ point }) => {
  if (!point || !vars.shots || vars.status !== 'playing') return;
  const from = cannon.worldPosition;
  const [x, y, z] = [point.x - from.x, point.y - from.y, point.z - from.z];
  const seconds = Math.min(2, Math.max(0.3, Math.sqrt(x * x + z * z) / SHOT_SPEED));
  const velocity = { x: x / seconds, y: y / seconds - (stage.gravity.y * seconds) / 2, z: z / seconds };
  cannon.lookAt([from.x + velocity.x, from.y + velocity.y, from.z + velocity.z]);
  stage.spawn('shot', { position: from, velocity });
  smoke.play();
  bang.play();
  Object.assign(vars, { shots: vars.shots - 1, lastEvent: stage.time + seconds });
});

stage.addEventListener('prop-break', () => {
  Object.assign(vars, { broken: vars.broken + 1, lastEvent: Math.max(vars.lastEvent, stage.time) });
});
stage.addEventListener('joint-break', () => Object.assign(vars, { latched: false, lastEvent: stage.time }));

stage.addEventListener('step', () => {
  if (vars.status !== 'playing' || stage.time - vars.lastEvent < CALM) return;
  if (vars.broken >= GOAL) vars.status = 'won';
  else if (!vars.shots && !vars.latched) vars.status = 'lost';
  // With the shots gone, the ball is all that is left to try.
  else if (!vars.shots) stage.querySelector('#latch').break();
});

// On a tall screen, the camera widens its view until the whole yard fits.
new ResizeObserver(() => {
  const halfHeight = Math.max(0.385, (0.62 * stage.clientHeight) / stage.clientWidth);
  camera.setAttribute('fov', Math.min(110, (Math.atan(halfHeight) * 360) / Math.PI));
}).observe(stage);
