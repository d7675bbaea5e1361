const SHOTS = 6;
/** The props to break for each star. One star wins. */
const STARS = [200, 225, 250];
/** Seconds with nothing breaking, after which the game is decided. */
const CALM = 2.5;
/** Metres a second over the ground, which sets how high a shot arcs. */
const SHOT_SPEED = 15;

const stage = document.querySelector('hybrid-stage');
const [cannon, smoke, bang, camera] = ['#cannon', '#smoke', '#bang', 'stage-camera'].map((s) => stage.querySelector(s));
const { vars } = stage;
Object.assign(vars, {
  shots: SHOTS,
  goal: STARS[0],
  stars: '',
  broken: 0,
  latched: true,
  status: 'playing',
  lastEvent: 0,
});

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
  if (vars.status !== 'playing' || vars.shots || stage.time - vars.lastEvent < CALM) return;
  // With the shots gone, the ball is all that is left to try.
  if (vars.latched) return stage.querySelector('#latch').break();
  vars.status = vars.broken >= vars.goal ? 'won' : 'lost';
  vars.stars = STARS.map((props) => (vars.broken >= props ? '★' : '☆')).join('');
});

// The camera widens its view until the whole yard fits. On a tall screen it looks along the yard, to fill that.
new ResizeObserver(() => {
  const tallness = stage.clientHeight / stage.clientWidth;
  const [position, lookAt, halfWidth] = tallness > 1.1 ? ['15 36 0.6', '0 1 0.6', 0.31] : ['0 15 22', '0 1.8 0', 0.6];
  const halfHeight = Math.max(0.385, halfWidth * tallness);
  camera.setAttribute('position', position);
  camera.setAttribute('look-at', lookAt);
  camera.setAttribute('fov', Math.min(110, (Math.atan(halfHeight) * 360) / Math.PI));
}).observe(stage);
