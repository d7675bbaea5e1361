/* global game, app, TREES */
// These functions run in the pages of the Phaser and PixiJS demos, so each must be self-contained.

/** Takes over Phaser's loop: `play(frames)` then runs so many frames of 1/15 s. */
export function takePhaser() {
  const stage = document.querySelector('hybrid-stage');
  let time = performance.now();
  game.loop.stop();
  window.play = (frames, drawn) => {
    // Drawing in software takes far longer than playing.
    game.scene.scenes[0].sys.setVisible(drawn);
    if (stage.hidden === Boolean(drawn)) stage.hidden = !drawn;
    stage.project('0');
    for (let i = 0; i < frames; i++) game.step((time += 1000 / 15), 1000 / 15);
    stage.hidden = false;
  };
}

/** The same for PixiJS. */
export function takePixi() {
  const stage = document.querySelector('hybrid-stage');
  app.ticker.stop();
  window.play = (frames, drawn) => {
    app.stage.visible = Boolean(drawn);
    stage.hidden = !drawn;
    stage.project('0');
    for (let i = 0; i < frames; i++) app.ticker.update(app.ticker.lastTime + 1000 / 15);
    stage.hidden = false;
  };
}

/** Drives at the nearest skittle until the game ends, and returns the seconds that each round had to spare. */
export function driveKart(stage, frames = Infinity) {
  const [park] = game.scene.scenes;
  const spare = [];
  for (let i = 0; i < frames && !stage.paused; i++) {
    const { kart, standing } = park;
    const ways = standing.map(({ ring }) => [ring.x - kart.x, ring.y - kart.y]);
    const ahead = [Math.cos(kart.rotation), Math.sin(kart.rotation)];
    // The kart would circle for ever round a skittle that is inside its turn, so those wait for a later pass.
    const open = ways.filter(([x, y]) => x * x + y * y > 2 * 45 * Math.abs(x * ahead[1] - y * ahead[0]));
    let [x, y] = open.sort((a, b) => Math.hypot(...a) - Math.hypot(...b))[0] ?? ways[0] ?? ahead;
    // It turns aside from a tree that is in its way.
    for (const [left, top] of TREES) {
      const [along, beside] = [(left - kart.x) * x + (top - kart.y) * y, (top - kart.y) * x - (left - kart.x) * y].map(
        (product) => product / Math.hypot(x, y),
      );
      if (along > 0 && along < Math.min(170, Math.hypot(x, y)) && Math.abs(beside) < 70)
        [x, y] = beside > 0 ? [x + y, y - x] : [x - y, y + x];
    }
    const far = Math.hypot(x, y);
    stage.input.set('move', { x: x / far, y: -y / far });
    stage.input.set('boost', far > 350 && x * ahead[0] + y * ahead[1] > 0.95 * far);
    window.play(2);
    spare[stage.vars.round - 1] = Math.round(stage.vars.seconds);
  }
  for (const action of ['move', 'boost']) stage.input.set(action, false);
  return spare;
}

/** Lobs each shot at an imp, and tries a lost castle again at other angles. Returns the tries that each castle took. */
export async function besiegeCastles(stage, last = Infinity) {
  const { vars } = stage;
  const tries = [];
  for (let turn = 0; vars.phase !== 'won' && vars.level <= last && turn < 90; turn++) {
    tries[vars.level - 1] ??= 1;
    if (vars.phase === 'lost') {
      tries[vars.level - 1]++;
      stage.querySelector('[commandfor=retry]').click();
      await new Promise((resolve) => setTimeout(resolve));
      window.play(2);
    }
    const imps = stage.querySelectorAll('.imp:not(:state(gone))');
    if (imps.length && vars.shots) {
      stage.step(60);
      const [imp] = imps;
      const seconds = Math.max(1.2 + 0.25 * ((turn * 3) % 5), (imp.worldPosition.x + 8.5) / 14);
      // A flier is back in the same place after 264 steps.
      const lead = imp.matches('.flier') ? Math.round(60 * seconds) : 0;
      stage.step(lead);
      const { x, y } = imp.worldPosition;
      if (lead) stage.step(264 - lead);
      // The ball starts at the muzzle, whose place depends on the angle.
      let [across, up] = [1, 1];
      for (let i = 0; i < 4; i++) {
        const muzzle = 1.5 / Math.hypot(across, up);
        [across, up] = [
          (x + 8.5 - muzzle * across) / seconds - (vars.wind * seconds) / 2,
          (y - 1.1 - muzzle * up) / seconds + (9.81 * seconds) / 2,
        ];
      }
      Object.assign(game, { angle: (Math.atan2(up, across) * 180) / Math.PI, speed: Math.hypot(across, up) });
      stage.input.set('fire', true);
      stage.step();
      stage.input.set('fire', false);
    }
    for (let i = 0; i < 150 && !stage.paused; i++) stage.step();
  }
  return tries;
}
