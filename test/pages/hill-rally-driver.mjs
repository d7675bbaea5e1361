// These functions run in Hill Rally's page, so each must be self-contained.

/**
 * Drives the local player's car with keys, as a fair player does: it aims at the road ahead, lifts off before a sharp bend, and
 * drifts through bends for the boost. Call the result before each step, and with `null` to let go of the keys.
 */
export function racer(stage, { nerve = 34, lead = 0.5 } = {}) {
  const road = stage.querySelector('#road');
  const held = new Set();
  const hold = (code, down) => {
    if (held.has(code) === down) return;
    held[down ? 'add' : 'delete'](code);
    document.body.dispatchEvent(
      new KeyboardEvent(down ? 'keydown' : 'keyup', { code, bubbles: true, cancelable: true }),
    );
  };
  return (step) => {
    if (step === null) return [...held].forEach((code) => hold(code, false));
    if (step % 3) return;
    const [car, score, charge] = ['#body', '#score', '#charge'].map((id) => stage.querySelector(`.mine ${id}`));
    const { worldPosition: at, velocity, forward, forwardSpeed: speed } = car;
    const to = road.positionAt(score.distance + 8 + 0.4 * speed);
    const [x, z] = [to.x - at.x, to.z - at.z];
    const way = speed > 10 ? { x: velocity.x + speed * forward.x, z: velocity.z + speed * forward.z } : forward;
    const turn = Math.atan2(way.x * z - way.z * x, way.x * x + way.z * z);
    const bend = Math.abs(road.curvatureAt(score.distance + lead * speed, 24));
    const tooFast = bend * speed * speed > nerve || (Math.abs(score.offset) > 5 && speed > 26);
    hold('KeyW', !tooFast);
    hold('KeyS', tooFast && speed > 20);
    hold('KeyA', turn < -0.04);
    hold('KeyD', turn > 0.04);
    hold('Space', speed > 18 && bend > (held.has('Space') ? 1 / 110 : 1 / 70) && charge.value < 1.2);
  };
}

/** A script that gives the page `driveUntil(done)`, which also stops at a screen that pauses the game. */
export const DRIVER = `window.driveUntil = (done, options) => {
  const [drive, score] = [(${racer})(stage, options), stage.querySelector('#car-1 #score')];
  for (let step = 0; step < 15000 && !stage.paused && !done(score); step += 3) {
    drive(step);
    stage.step(3);
  }
  drive(null);
}`;
