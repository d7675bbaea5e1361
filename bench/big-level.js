// Runs in the page: a game on a level of many fixed triangles.
import { stageOf } from './measure.js';

/** Two characters, a ball and a crate. */
const GAME = `
  <rigid-body type="fixed"><mesh-shape id="hills"></mesh-shape></rigid-body>
  <character-body class="walker" position="2 2 0"></character-body>
  <character-body class="walker" position="-2 2 0"></character-body>
  <rigid-body class="roller" shape="sphere" position="0 2 2"></rigid-body>
  <rigid-body class="roller" size="0.6" friction="0.1" position="0 2 -2"></rigid-body>`;

/** A stage with `triangles` on a square of `side` metres, on which four bodies go back and forth for ever. */
export async function gameOn(triangles, side, more = '') {
  const stage = await stageOf(GAME + more);
  const cells = Math.round(Math.sqrt(triangles / 2));
  const mesh = new window.HybridStage.MeshBuilder();
  const height = (x, z) => 0.2 * Math.sin(x / 2) * Math.sin(z / 3);
  for (let i = 0; i <= cells; i++) {
    for (let j = 0; j <= cells; j++) {
      const [x, z] = [(i / cells - 0.5) * side, (j / cells - 0.5) * side];
      const at = mesh.addVertex([x, height(x, z), z]);
      if (i && j) mesh.addFace([at - cells - 2, at - cells - 1, at, at - 1]);
    }
  }
  stage.querySelector('#hills').geometry = mesh.toGeometry();
  const [walkers, rollers] = ['.walker', '.roller'].map((name) => [...stage.querySelectorAll(name)]);
  stage.addEventListener('step', () => {
    const speed = stage.tick % 120 < 60 ? 2 : -2;
    for (const walker of walkers) walker.move([0, 0, speed / 2]);
    for (const roller of rollers)
      roller.velocity = [
        speed - roller.position.x,
        roller.velocity.y,
        Math.sign(roller.position.z) * 2 - roller.position.z,
      ];
  });
  await stage.settled;
  return stage;
}

export function checkOnLevel(stage) {
  for (const { position } of stage.querySelectorAll('.walker, .roller'))
    if (Math.abs(position.y) > 1.5) throw new Error(`A body is at a height of ${position.y} m.`);
}
