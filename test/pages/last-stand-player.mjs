/* global hero, stage */

/**
 * Runs in the page, and gives it `playStep()`. The player has only a gamepad's controls: it turns with `look` to the nearest
 * robot in sight, fires once it is lined up, and otherwise circles the yard, backs away or fetches supplies.
 */
export function installPlayer() {
  const { add, sub, scale, dot, distance, normalize } = window.HybridStage.vec;
  const { input, vars } = stage;
  const anglesOf = ({ x, y, z }) =>
    [Math.atan2(x, -z), Math.atan2(y, Math.hypot(x, z))].map((a) => (a * 180) / Math.PI);
  const clamp = (value) => Math.max(-0.7, Math.min(0.7, value));
  const LAP = [
    [7, -8],
    [-7, -8],
    [-16, -5],
    [-16, 6],
    [-7, 8],
    [7, 8],
    [16, 5],
    [16, -6],
  ];
  let corner = 0;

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
    input.set('rocket', crowd && distance(origin, seen.worldPosition) > 5.5);
    input.set('reload', !seen && vars.ammo < 16);

    const [x, z] = LAP[corner];
    const lap = { x: x - origin.x, y: 0, z: z - origin.z };
    if (Math.hypot(lap.x, lap.z) < 1.5) corner = (corner + 1) % LAP.length;
    const supplies = stage.nearest('.supplies', hero, 5);
    let way = normalize(supplies ? { ...toward(supplies), y: 0 } : lap);
    for (const robot of stage.overlap(hero, 3.5, { match: '.robot' }))
      way = add(way, scale(normalize(toward(robot)), -1.2));
    const ahead = normalize({ ...direction, y: 0 });
    input.set('move', [dot(way, { x: -ahead.z, y: 0, z: ahead.x }), dot(way, ahead)]);
    input.set('jump', stage.tick % 20 < 10 && Math.hypot(hero.velocity.x, hero.velocity.z) < 1.5);
    stage.step();
  };
}
