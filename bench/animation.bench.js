import { stageOf } from './measure.js';

const FRAMES = 10;
const HERO = '/demo/terminal/hero.glb';
const FEET = '<ik-chain tip="Foot.L" ground></ik-chain><ik-chain tip="Foot.R" ground></ik-chain>';

let shared = null;

/** Draws only one triangle of each mesh, since a software GPU would skin the rest on the same cores as the script. */
function spareTheGpu() {
  const { prototype } = WebGL2RenderingContext;
  const { drawElements, drawElementsInstanced } = prototype;
  prototype.drawElements = function (mode, count, type, offset) {
    drawElements.call(this, mode, 3, type, offset);
  };
  prototype.drawElementsInstanced = function (mode, count, type, offset, instances) {
    drawElementsInstanced.call(this, mode, 3, type, offset, instances);
  };
}

/** Both sides share one stage. With a second stage each frame would be copied, and the copy waits for the GPU. */
function emptyFloor() {
  spareTheGpu();
  return stageOf(`<rigid-body type="fixed" position="0 -0.5 0" size="40 1 40"></rigid-body>
    <stage-camera position="0 12 24" look-at="0 0 0"></stage-camera><stage-light type="sun"></stage-light>
    <gltf-model id="file" src="${HERO}" hidden></gltf-model><scene-group></scene-group>`);
}

function placeOf(i) {
  return [(i % 20) * 0.8 - 8, 0, Math.floor(i / 20) * 0.8 - 4];
}

/** Fills a group with three's own skinned meshes, which share their materials, and gives each a mixer. */
async function mixersIn(group, { model }, count) {
  const { AnimationMixer } = await import('/node_modules/three/build/three.core.js');
  return Array.from({ length: count }, (_, i) => {
    const figure = model.copyNodes();
    figure.position.set(...placeOf(i));
    figure.traverse((object) => (object.castShadow = object.receiveShadow = true));
    group.add(figure);
    const mixer = new AnimationMixer(figure);
    mixer.clipAction(model.clips.find(({ name }) => name === 'Walk')).play().timeScale = 1 + i / count;
    return mixer;
  });
}

async function frames({ count, inside = '', byHand = false }) {
  const stage = await (shared ??= emptyFloor());
  Object.assign(stage, { quality: 'low' }).style.width = '160px';
  const crowd = document.createElement('scene-group');
  const figure = (_, i) =>
    `<gltf-model src="${HERO}" position="${placeOf(i).join(' ')}" clip="Walk" speed="${1 + i / count}">${inside}</gltf-model>`;
  if (!byHand) crowd.innerHTML = Array.from({ length: count }, figure).join('');
  let mixers = [];
  let drawn = 0;
  return {
    async reset() {
      stage.lastElementChild.replaceWith(crowd);
      await stage.settled;
      if (byHand && !mixers.length)
        mixers = await mixersIn(crowd.object3D, stage.querySelector('#file').animator, count);
      for (const mixer of mixers) mixer.update(0);
      stage.advance(1 / 60);
      // Reading the pixels back drains the GPU's queue.
      stage.capture();
      drawn = -stage.stats.frames;
    },
    run() {
      for (let i = 0; i < FRAMES; i++) {
        for (const mixer of mixers) mixer.update(1 / 60);
        stage.advance(1 / 60);
      }
      drawn += stage.stats.frames;
      return FRAMES;
    },
    check() {
      if (drawn !== FRAMES) throw new Error(`${drawn} frames were drawn.`);
    },
  };
}

export default [
  {
    title: "A frame of 300 walking figures / three's own skinned meshes and mixers",
    limit: 0.5,
    subject: () => frames({ count: 300 }),
    baseline: () => frames({ count: 300, byHand: true }),
  },
  {
    title: 'A frame of 50 walking figures whose feet find the ground / without',
    subject: () => frames({ count: 50, inside: FEET }),
    baseline: () => frames({ count: 50 }),
  },
];
