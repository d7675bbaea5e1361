/* global hero, life, stage */

/**
 * Runs in the page, and gives it `playStep()`. The player has only a gamepad's controls: it turns with `look` to the nearest
 * robot in sight, fires once it is lined up, and keeps moving away from the robots.
 */
export function installPlayer() {
  const { add, sub, scale, dot, distance, normalize } = window.HybridStage.vec;
  const { input, vars } = stage;
  const anglesOf = ({ x, y, z }) =>
    [Math.atan2(x, -z), Math.atan2(y, Math.hypot(x, z))].map((a) => (a * 180) / Math.PI);
  const clamp = (value) => Math.max(-0.7, Math.min(0.7, value));
  const COMPASS = Array.from({ length: 12 }, (_, i) => ({
    x: Math.sin((i * Math.PI) / 6),
    y: 0,
    z: Math.cos((i * Math.PI) / 6),
  }));
  let way = COMPASS[0];

  /** The open way that leads farthest from the robots, and nearest to any supplies. */
  function safestWay(robots) {
    const at = hero.worldPosition;
    const supplies = life.value < 85 && stage.nearest('.supplies', hero, 12);
    const merits = COMPASS.map((each) => {
      const room = stage.sweep(at, each, { radius: 0.4, maxDistance: 5, ignore: hero })?.distance ?? 5;
      const to = add(at, scale(each, Math.min(room, 2.5)));
      const danger = robots.reduce((sum, robot) => sum + 40 / distance(to, robot.worldPosition) ** 2, 0);
      const detour = supplies ? distance(to, supplies.worldPosition) / 2 : Math.max(0, Math.hypot(to.x, to.z) - 11) / 3;
      return 0.6 * room + 0.6 * dot(each, way) - danger - detour;
    });
    return COMPASS[merits.indexOf(Math.max(...merits))];
  }

  window.playStep = () => {
    const { origin, direction } = input.aim();
    const toward = (robot) => sub(robot.worldPosition, origin);
    const robots = stage.overlap(hero, 40, { match: '.robot' });
    const seen = robots.find((robot) => stage.raycast(origin, toward(robot), { ignore: hero })?.element === robot);
    const target = seen ?? robots[0];
    const [yaw, pitch] = anglesOf(direction);
    const [wantedYaw, wantedPitch] = target ? anglesOf(toward(target)) : [yaw, 0];
    const [right, up] = [((wantedYaw - yaw + 540) % 360) - 180, wantedPitch - pitch];
    input.set('look', [clamp(right / 8) * 1.4, clamp(up / 6)]);
    const linedUp = Boolean(seen) && Math.hypot(right, up) < 50 / distance(origin, seen.worldPosition);
    const crowd = linedUp && (seen.size.y > 2 || stage.overlap(seen, 3, { match: '.robot' }).length > 1);
    input.set('fire', linedUp);
    input.set('rocket', crowd && distance(origin, seen.worldPosition) > 7);
    input.set('reload', !seen && vars.ammo < 16);

    if (stage.tick % 6 === 0) way = safestWay(robots);
    const ahead = normalize({ ...direction, y: 0 });
    input.set('move', [dot(way, { x: -ahead.z, y: 0, z: ahead.x }), dot(way, ahead)]);
    input.set('jump', stage.tick % 20 < 10 && Math.hypot(hero.velocity.x, hero.velocity.z) < 1.5);
    return stage.step();
  };
}
