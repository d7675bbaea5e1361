const stage = document.querySelector('hybrid-stage');
const [road, session, chase, start] = ['#road', '#session', '#chase', '#start'].map((id) => stage.querySelector(id));
const { vars, input } = stage;
const PARTS = '#human, #charge, #boost, #stuck, #body, player-control, #score';
const cars = () => [...stage.querySelectorAll('.car')].map((car) => [...car.querySelectorAll(PARTS)]);
/** A player's, and then the rivals' at each level. */
const SPEEDS = [32, 27, 31, 35];
const GRIPS = [1.6, 1.9, 2.5, 3.2];

stage.functions.clock = (seconds) => `${Math.floor(seconds / 60)}:${(100 + (seconds % 60)).toFixed(9).slice(1, 5)}`;

/** Each write to a body has it checked for a new shape, so only changes are written. */
const assign = (element, name, value) => element[name] === value || (element[name] = value);

function drive([human, charge, boost, stuck, body, control, score], lead, dt) {
  const [racing, played] = [!['title', 'grid', 'ready'].includes(vars.phase), human.value && !score.finished];
  const onRoad = Math.abs(score.offset) < road.width / 2 + 1;
  const drifting = body.handbrake && body.forwardSpeed > 10;
  if (charge.value >= 0.5 && !body.handbrake)
    body.dispatchEvent(new CustomEvent('boost', { detail: Math.min(0.6 + charge.value, 2.2) }));
  charge.value = drifting ? charge.value + (onRoad && body.skidding && body.steering ? dt : 0) : 0;
  boost.value = Math.max(0, boost.value - dt);
  // Rivals ease off when they are far ahead of the players, and press on when they are behind.
  const eagerness = control.player / 2 - 1.5 + Math.max(-4, Math.min(3, Math.round((lead - score.distance) / 20)));
  const top = played ? SPEEDS[0] : SPEEDS[vars.level] + eagerness;
  assign(control, 'disabled', !played);
  assign(body, 'grip', GRIPS[played ? 0 : vars.level]);
  assign(body, 'acceleration', boost.value ? 34 : 15);
  assign(body, 'speed', !racing ? 0 : boost.value ? top + 9 : onRoad ? top : 19);

  stuck.value = racing && body.throttle && Math.abs(body.forwardSpeed) < 1.5 ? stuck.value + dt : 0;
  const asked = played && input.pressed('recover', control.player);
  if (racing && (asked || score.lost || stuck.value > 2 || body.worldPosition.y < 5.4)) {
    body.position = body.parentElement.toLocal(road.positionAt(score.distance));
    body.recover(road);
  }
}

stage.addEventListener('step', ({ detail: { dt } }) => {
  const all = cars();
  const players = all.filter(([human]) => human.value).map((parts) => parts.at(-1));
  for (const parts of all) drive(parts, Math.max(...players.map(({ distance }) => distance)), dt);
  // The race is over when the players are home, or 25 seconds after the winner.
  const winner = all.map((parts) => parts.at(-1)).find(({ finished, place }) => finished && place === 1);
  if (vars.phase !== 'race' || !winner) return;
  if (players.some(({ finished, seconds }) => !finished && seconds < winner.seconds + 25)) return;
  const { finished, seconds, bestLap, place } = players.length === 1 && players[0];
  if (finished) Object.assign(vars, { bestTime: seconds, bestLap, cups: place === 1 ? vars.level : 0 });
  stage.dispatchEvent(new CustomEvent('race-end'));
});

// Online, each player has the car with their number, and the computer drives the rest until someone takes them.
const setHuman = (player, human) => (stage.querySelector(`#car-${player} #human`).value = human);
stage.addEventListener('net-join', ({ detail }) => setHuman(detail.player, true));
stage.addEventListener('net-leave', ({ detail }) => setHuman(detail.player, false));
stage.addEventListener('stage-start', () => {
  if (session.state === 'off') return follow(1);
  for (const player of [1, 2, 3, 4]) setHuman(player, session.present.includes(player));
  vars.phase = 'grid';
  start.activate();
});

/** Only the camera and the HUD may differ from one machine to the next. */
function follow(player) {
  for (const car of stage.querySelectorAll('.car')) car.classList.toggle('mine', car.id === `car-${player}`);
  chase.setAttribute('target', `#car-${player} vehicle-body`);
}
stage.addEventListener('net-start', ({ detail }) => follow(detail.player ?? 1));

// On a touch screen the throttle holds itself down, which leaves one thumb to steer and one to drift.
stage.addEventListener('frame', () => {
  if (stage.querySelector('touch-stick:state(shown)')) input.set('throttle', !input.down('brake'));
});
