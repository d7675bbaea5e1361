import { stageOf } from './measure.js';
import { drain, timeDrawingOnly } from './script-only.js';

const SIDE = 8;
const SPACING = 3;

const lamp = (i) => {
  const [x, z] = [i % SIDE, Math.floor(i / SIDE)].map((n) => (n - (SIDE - 1) / 2) * SPACING);
  return `<stage-light type="point" position="${x} 1.2 ${z}" color="hsl(${i * 47} 80% 65%)" intensity="5" range="4"></stage-light>
    <mesh-shape size="0.7" position="${x + 1} 0.35 ${z + 1}" color="white"></mesh-shape>`;
};
const SQUARE = `<stage-camera position="0 14 12" look-at="0 0 2"></stage-camera>
  <ground-plane size="40" color="silver"></ground-plane><scene-group></scene-group>
  ${Array.from({ length: SIDE * SIDE }, (_, i) => lamp(i)).join('')}`;

const pictures = [];

/** A material with lighting code of its own makes the stage pass all its lights to three. This one is never drawn. */
function useThreesLights(stage) {
  const [floor] = stage.querySelector('ground-plane').object3D.getObjectsByProperty('isMesh', true);
  const own = new floor.constructor(floor.geometry, { lights: true });
  own.visible = false;
  stage.querySelector('scene-group').object3D.add(own);
}

async function frames(plain, gpu) {
  const stage = await stageOf(SQUARE);
  // A GPU draws a small frame in less time than it takes to submit it.
  Object.assign(stage, { quality: 'low' }).style.width = gpu ? '3840px' : '640px';
  if (plain) useThreesLights(stage);
  pictures.push(stage.capture().data);
  const moving = stage.querySelector('stage-light');
  let round = 0;
  return {
    reset: timeDrawingOnly,
    run() {
      // One light moves, so the clusters are rebuilt.
      moving.position = [round++ % 5, 1.2, 0];
      drain(stage);
      return 1;
    },
    check() {
      let scene = stage.querySelector('scene-group').object3D;
      while (scene.parent) scene = scene.parent;
      const { length } = scene.getObjectsByProperty('isPointLight', true);
      if (length !== (plain ? SIDE * SIDE : 0)) throw new Error(`three drew ${length} lights.`);
      if (pictures[0].some((value, i) => Math.abs(value - pictures[1][i]) > 3)) throw new Error('The pictures differ.');
    },
  };
}

export default [
  {
    title: "A whole picture of a square under 64 lamps, clustered / as three's own lights",
    limit: 1 / 3,
    subject: ({ gpu }) => frames(false, gpu),
    baseline: ({ gpu }) => frames(true, gpu),
  },
];
