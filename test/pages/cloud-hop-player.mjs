/**
 * Runs in Cloud Hop's page, on a manual stage. It gives the page `playLevel`, a generator that plays the current level
 * with `move`, `jump` and `dash`, and yields after each leg.
 */
export function installPlayer() {
  const stage = document.querySelector('hybrid-stage');
  const hero = stage.querySelector('#hero');
  const [SPEED, GRAVITY, HALF_HEIGHT] = [7.5, 28, 0.65];
  const nth = (selector, index) => stage.querySelectorAll(selector)[index];
  let [hurt, jumpedTwice] = [false, false];
  for (const type of ['damage', 'out-of-bounds']) hero.addEventListener(type, () => (hurt = true));
  stage.addEventListener('jump', ({ detail }) => (jumpedTwice = detail.air));

  function until(done, act) {
    for (let steps = 0; !hurt && !done(); steps++) {
      if (steps > 900) throw new Error(`stuck at ${JSON.stringify(hero.position)} in level ${stage.vars.level}`);
      for (const [action, value] of Object.entries({ move: null, jump: false, dash: false, ...act?.() }))
        stage.input.set(action, value);
      stage.step();
    }
  }

  /** The input that takes the hero's feet to a point: it jumps at an edge, and again or dashes if it would fall short. */
  function toward({ x, y, z }, hurdles) {
    const { position, velocity, grounded } = hero;
    const [right, ahead, drop] = [x - position.x, position.z - z, position.y - HALF_HEIGHT - y];
    const far = Math.hypot(right, ahead);
    const move = [2 * right, 2 * ahead];
    const held = stage.input.down('jump');
    if (grounded) {
      const next = { x: position.x + (0.5 * right) / far, y: position.y, z: position.z - (0.5 * ahead) / far };
      const edge = far > 1 && !stage.raycast(next, [0, -1, 0], { maxDistance: 1.5, ignore: hero });
      return { move, jump: !held && (edge || hurdles) };
    }
    const flight = (velocity.y + Math.sqrt(velocity.y ** 2 + 2 * GRAVITY * drop)) / GRAVITY;
    const short = !(SPEED * flight > far - 0.5) && velocity.y < -1 && drop < 1.5;
    return {
      move,
      jump: velocity.y > 0 ? held : short && !jumpedTwice && !held,
      dash: short && jumpedTwice && far > 4,
    };
  }

  const placeOf = (goal) => goal.worldPosition ?? { x: goal[0], y: goal[1], z: goal[2] };
  const isAt = ({ x, z }) => hero.grounded && Math.hypot(x - hero.position.x, z - hero.position.z) < 0.6;
  const go = (goal, hurdles = false) =>
    until(
      () => stage.vars.phase !== 'play' || isAt(placeOf(goal)),
      () => toward(placeOf(goal), hurdles),
    );
  /** Goes to a grump or a mushroom, until that throws the hero up. */
  function bounce(thing) {
    until(
      () => hero.velocity.y < 11,
      () => toward(thing.worldPosition),
    );
    const top = () => ({ ...thing.worldPosition, y: thing.worldPosition.y + 0.7 });
    until(
      () => hero.velocity.y > 11,
      () => toward(top(), hero.grounded && Math.abs(hero.position.z - top().z) < 3),
    );
    jumpedTwice = false;
  }
  function smash(x, y, z) {
    go([x, y, z + 2]);
    until(
      () => hero.position.z < z - 1,
      () => ({ move: [0, 1], dash: !stage.input.down('dash') }),
    );
  }
  const via = (...places) => places.forEach((place) => go(place));
  const bounces = (selector, ...indices) => indices.forEach((index) => bounce(nth(selector, index)));
  function ride(raft, arrived) {
    go(raft, raft.worldPosition.y > hero.position.y);
    until(() => arrived(raft.worldPosition));
  }

  const LEGS = {
    1: [
      () => via([0, 0, -11]),
      () => via([4, 1, -18], [-1, 2, -25.5]),
      () => via([-1, 5, -35], [-1, 5, -38.5]),
      () => ride(nth('.raft', 0), ({ z }) => z < -50.8),
      () => via([-1, 5, -54.5]),
      () => (bounces('.grump', 0), via([-1, 5, -64.5])),
      () => smash(-1, 5, -69.5),
      () => (via([-1, 5, -78]), bounces('.mushroom', 0), via([-1, 10, -90])),
      () => via([4.5, 10, -98], [-1, 10, -105.5]),
      () => via([0, 10, -114], [0, 10, -118]),
    ],
    2: [
      () => via([0, 0, -9], [3, 0.5, -14.5], [0, 1, -20], [1.5, 1, -26]),
      () => (go([1.5, 1, -33], true), via(nth('.raft', 0))),
      () => via(nth('.raft', 1), [0, 2, -54.5]),
      () => (bounces('.grump', 0, 1, 2), via([0, 4, -83])),
      () => via([0, 4, -98.5]),
      () => ride(nth('.raft', 2), ({ y }) => y > 9.8),
      () => via([0, 10, -119]),
      () => smash(0, 10, -127.5),
      () => via([0, 10, -141]),
    ],
    3: [
      () => via([3, 1, -9.5], [-2, 2, -16.5]),
      () => via([2, 3, -24]),
      () => (via([1.5, 3, -31]), go([1.5, 3, -37], true), ride(nth('#roundabout gltf-model', 0), ({ z }) => z < -54.2)),
      () => via([0, 3, -62]),
      () => (
        via([0, 3, -70], [-4, 4, -76], [0, 5, -82], [4, 6, -88]),
        bounces('.mushroom', 0, 1),
        via([0, 14, -112.5])
      ),
      () => (bounces('.grump', 0, 1, 2), via([0, 16, -142.5])),
      () => via([0, 16, -158]),
      () => smash(0, 16, -162.5),
      () => via([0, 16, -179]),
    ],
  };

  /** Plays a leg unhurt. Like a player who has learned the timing, it waits longer each time that it goes back. */
  function learn(leg) {
    const start = stage.snapshot();
    for (let wait = 0; wait < 600; wait += 20) {
      [hurt, jumpedTwice] = [false, false];
      const { tick } = stage;
      until(() => stage.tick === tick + wait);
      leg();
      for (const action of ['move', 'jump', 'dash']) stage.input.set(action, null);
      if (!hurt) return;
      stage.restore(start);
    }
    throw new Error(`always hurt in ${leg}`);
  }

  window.playLevel = function* () {
    for (const leg of LEGS[stage.vars.level]) yield learn(leg);
  };
}
