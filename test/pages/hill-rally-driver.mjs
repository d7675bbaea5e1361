/* global stage, road, KeyboardEvent */

/**
 * Runs in the page: gives it `driveUntil(done, options)`, which drives the first car with keys, as a fair player does.
 * It aims at the road ahead, lifts off before a sharp bend and, with `drifts`, slides through bends for the boost.
 */
export function installDriver() {
  const [car, score, charge] = ['#body', '#score', '#charge'].map((id) => stage.querySelector(`#car-1 ${id}`));
  const held = new Set();
  const hold = (code, down) => {
    if (held.has(code) === down) return;
    held[down ? 'add' : 'delete'](code);
    document.body.dispatchEvent(
      new KeyboardEvent(down ? 'keydown' : 'keyup', { code, bubbles: true, cancelable: true }),
    );
  };
  window.driveUntil = (done, { drifts = false } = {}) => {
    for (let steps = 0; steps < 15_000 && !stage.paused && !done(score); steps += 3) {
      const { worldPosition: at, velocity, forward, forwardSpeed: speed } = car;
      const to = road.positionAt(score.distance + 8 + 0.4 * speed);
      const [x, z] = [to.x - at.x, to.z - at.z];
      const way = speed > 10 ? { x: velocity.x + speed * forward.x, z: velocity.z + speed * forward.z } : forward;
      const turn = Math.atan2(way.x * z - way.z * x, way.x * x + way.z * z);
      const bend = Math.abs(road.curvatureAt(score.distance + 0.5 * speed, 24));
      const tooFast = bend * speed * speed > (drifts ? 42 : 27);
      hold('KeyW', !tooFast);
      hold('KeyS', tooFast && speed > 20);
      hold('KeyA', turn < -0.04);
      hold('KeyD', turn > 0.04);
      hold('Space', drifts && speed > 18 && bend > (held.has('Space') ? 1 / 110 : 1 / 70) && charge.value < 1.2);
      stage.step(3);
    }
    for (const code of [...held]) hold(code, false);
  };
}
