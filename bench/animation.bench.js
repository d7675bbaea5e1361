import { stageOf } from './measure.js';

const HEROES = 50;
const FRAMES = 10;
const HERO = '/demo/terminal/hero.glb';
const FEET = '<ik-chain tip="Foot.L" ground></ik-chain><ik-chain tip="Foot.R" ground></ik-chain>';

let shared = null;

/** Draws only one triangle of each mesh, since a software GPU would skin the rest on the same cores as the script. */
function spareTheGpu() {
  const { prototype } = WebGL2RenderingContext;
  const draw = prototype.drawElements;
  prototype.drawElements = function (mode, count, type, offset) {
    draw.call(this, mode, 3, type, offset);
  };
}

/** Both sides share one stage. With a second stage each frame would be copied, and the copy waits for the GPU. */
function emptyFloor() {
  spareTheGpu();
  return stageOf(`<rigid-body type="fixed" position="0 -0.5 0" size="40 1 40"></rigid-body>
    <stage-camera position="0 12 24" look-at="0 0 0"></stage-camera><stage-light type="sun"></stage-light>
    <scene-group></scene-group>`);
}

/** Plays the walk on a model's nodes as a hand-written page would. */
async function mixerFor(model) {
  const { AnimationMixer } = await import('/node_modules/three/build/three.core.js');
  const mixer = new AnimationMixer(model.object3D);
  mixer.clipAction(model.animator.model.clips.find(({ name }) => name === 'Walk')).play();
  return mixer;
}

async function frames({ inside = '', byHand = false }) {
  const stage = await (shared ??= emptyFloor());
  Object.assign(stage, { quality: 'low' }).style.width = '160px';
  const crowd = document.createElement('scene-group');
  crowd.innerHTML = Array.from({ length: HEROES }, (_, i) => {
    const position = `${(i % 10) * 1.5 - 7} 0 ${Math.floor(i / 10) * 1.5}`;
    return `<gltf-model src="${HERO}" position="${position}" ${byHand ? '' : 'clip="Walk"'}>${inside}</gltf-model>`;
  }).join('');
  let mixers = [];
  let drawn = 0;
  return {
    async reset() {
      stage.lastElementChild.replaceWith(crowd);
      await stage.settled;
      if (byHand) mixers = await Promise.all([...crowd.children].map(mixerFor));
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
    title: "A frame of 50 walking figures / with three's AnimationMixer playing their clips",
    limit: 1.25,
    subject: () => frames({}),
    baseline: () => frames({ byHand: true }),
  },
  {
    title: 'A frame of 50 walking figures whose feet find the ground / without',
    subject: () => frames({ inside: FEET }),
    baseline: () => frames({}),
  },
];
