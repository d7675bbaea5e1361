import { expect } from '@open-wc/testing';
import { SCALE, frontOn, huesAt } from '../render/scenes.js';
import { byId, expectNear, expectWarnings, nextTask, stageOf, stepUntil } from '../support/page.js';
import { brightness, isBlue, region } from '../support/pixels.js';
import { addressOf } from './gltf-files.js';

const FOLDER = '/third-party/';
const isDrawn = (pixel) => pixel[3] > 0;

/** The models in the table of CREDITS.md, with their size, centre and clips. */
const MODELS = (await (await fetch(`${FOLDER}CREDITS.md`)).text()).split('\n').flatMap((line) => {
  const [, files, , size, centre, , clips] = line.split('|').map((cell) => cell.trim());
  const file = /^`([^`]+\.gl(?:b|tf))`/.exec(files)?.[1];
  return file ? [{ file, size: size.split('×').map(Number), centre: centre.split(',').map(Number), clips }] : [];
});

describe('real glTF files', () => {
  it('are listed', () => expect(MODELS.length).to.be.above(20));

  for (const { file, size, centre, clips } of MODELS) {
    it(`${file} has its bounds and clips, is drawn there and not black, collides, and is freed`, async () => {
      const stage = await frontOn('<mesh-shape id="first"></mesh-shape>', 'background="transparent"');
      stage.draw();
      byId(stage).first.remove();
      const { geometries, textures } = stage.stats;
      const longest = Math.max(...size);

      stage.insertAdjacentHTML('beforeend', `<gltf-model id="model" src="${FOLDER}${file}"></gltf-model>`);
      await stage.settled;
      const { model } = byId(stage);
      const corner = (side) => centre.map((middle, i) => middle + (side * size[i]) / 2);
      expectNear(model.bounds.min, corner(-1), 0.002);
      expectNear(model.bounds.max, corner(1), 0.002);
      if (clips === 'one, unnamed') expect(model.clips).to.have.length(1);
      else expect(model.clips.join(', ') || 'none').to.equal(clips);

      model.fit = 5;
      const image = stage.capture();
      const drawn = region(image, isDrawn);
      expect(drawn.width).to.be.closeTo((5 * SCALE * size[0]) / longest, 2.5);
      expect(drawn.height).to.be.closeTo((5 * SCALE * size[1]) / longest, 2.5);
      expectNear({ x: drawn.left + drawn.width / 2, y: drawn.top + drawn.height / 2 }, [160, 90], 1.5);
      // One texture is mostly a dark grey.
      const litShare = file.includes('With Spaces') ? 0.1 : 0.5;
      expect(region(image, (pixel) => isDrawn(pixel) && brightness(pixel) > 40).count).to.be.above(
        drawn.count * litShare,
      );

      // Where the picture has the model, a ray finds a fixed body of it; elsewhere it finds none.
      const body = Object.assign(document.createElement('rigid-body'), { type: 'fixed' });
      stage.appendChild(body).append(model);
      await stage.settled;
      const rays = { hit: 0, wrong: 0 };
      for (let y = drawn.top + 1; y < drawn.bottom; y += 5) {
        for (let x = drawn.left + 1; x < drawn.right; x += 3) {
          const alpha = image.data[(y * image.width + x) * 4 + 3];
          const hit = stage.raycast([(x + 0.5 - 160) / SCALE, (90 - y - 0.5) / SCALE, 9], [0, 0, -1]);
          if (hit) rays.hit++;
          if (alpha === (hit ? 0 : 255)) rays.wrong++;
        }
      }
      expect(rays.hit).to.be.above(20);
      // A few faces are one-sided and turned away, and so are hit though not seen.
      expect(rays.wrong).to.be.at.most(rays.hit / 50);

      body.remove();
      await nextTask();
      expect(stage.stats).to.include({ geometries, textures });
    });
  }

  for (const file of ['BoxTextured.glb', 'BoxTexturedKTX2.glb', 'Box With Spaces/Box With Spaces.gltf']) {
    it(`${file} shows its texture`, async () => {
      const stage = await frontOn(`<gltf-model src="${FOLDER}gltf/${file}" fit="5"></gltf-model>`);
      const isGrass = ([red, green, blue]) => green > red + 10 && green > blue + 25;
      expect(region(stage.capture(), isGrass).count).to.be.within(200, (5 * SCALE) ** 2 / 2);
    });
  }

  for (const collider of ['auto', 'box', 'hull', 'mesh', 'convex-parts']) {
    it(`brick.glb rests on its own shape with collider="${collider}"`, async () => {
      const stage = await stageOf(`<ground-plane></ground-plane>
        <rigid-body id="brick" src="${FOLDER}kenney/platformer/brick.glb" collider="${collider}" position="0 1 0"></rigid-body>`);
      const { brick } = byId(stage);
      stepUntil(stage, () => brick.sleeping);
      // Its origin is at its foot, where a box of the default size would have its centre half a metre up.
      expectNear(brick.position, [0, 0, 0], 0.04);
      expect(stage.raycast([0.2, 5, 0.2], [0, -1, 0]).point.y).to.be.closeTo(1, 0.05);
    });
  }

  for (const [file, scale] of [
    ['BoxInterleaved.glb', '1'],
    ['BoxDraco/Box.gltf', '-1 2 1'],
    ['Fox.glb', '0.01'],
    ['NegativeScaleTest.glb', '0.2'],
  ]) {
    it(`${file} at scale ${scale} falls and rests with its lowest point on the ground`, async () => {
      const stage = await stageOf(`<ground-plane></ground-plane><rigid-body id="body" position="0 2 0" lock="rotation">
        <gltf-model id="model" src="${FOLDER}gltf/${file}" scale="${scale}"></gltf-model></rigid-body>`);
      const { body, model } = byId(stage);
      stepUntil(stage, () => body.sleeping);
      expect(model.bounds.min.y).to.be.closeTo(0, 0.01);
    });
  }

  it('a flat triangle that falls gets a box and a problem', async () => {
    const src = `${FOLDER}gltf/TriangleWithoutIndices/TriangleWithoutIndices.gltf`;
    const stage = await stageOf(`<ground-plane></ground-plane>
      <rigid-body id="body" src="${src}" position="0 1 0" rotation="90 0 0"></rigid-body>`);
    stepUntil(stage, () => byId(stage).body.sleeping);
    expectWarnings(/flat.*box/);
    expect(byId(stage).body.position.y).to.be.closeTo(0.01, 0.01);
  });

  it('says when Draco data is damaged', async () => {
    const json = await (await fetch(`${FOLDER}gltf/BoxDraco/Box.gltf`)).json();
    json.buffers[0].uri = addressOf(new Uint8Array(json.buffers[0].byteLength));
    await frontOn(`<gltf-model src="${addressOf(JSON.stringify(json))}"></gltf-model>`);
    expectWarnings('could not be loaded: its Draco data is damaged.');
  });

  for (const file of ['gltf/FoxMeshopt.glb', 'gltf/RiggedFigure.glb', 'kenney/platformer/coin.glb']) {
    it(`${file} keeps its outline and its colours at a coarser level`, async () => {
      const stage = await frontOn(
        `<stage-light type="ambient"></stage-light><detail-levels id="levels" sizes="0.2 0.1">
          <gltf-model src="${FOLDER}${file}" fit="4" rotation="0 45 0"></gltf-model></detail-levels>`,
        'background="transparent"',
      );
      const [full, coarse] = ['0.2 0.1', '1 0.9'].map((sizes) => {
        byId(stage).levels.sizes = sizes;
        const image = stage.capture();
        const light = image.data.reduce((sum, value, i) => sum + (i % 4 < 3 ? value : 0), 0);
        return { light, area: region(image, isDrawn).count, triangles: stage.stats.triangles };
      });
      expect(coarse.triangles).to.be.below(full.triangles * 0.85);
      for (const measure of ['light', 'area']) expect(coarse[measure] / full[measure]).to.be.within(0.88, 1.05);
    });
  }

  it('two copies of a skinned file stand where each is put', async () => {
    const fox = (x) =>
      `<gltf-model src="${FOLDER}gltf/Fox.glb" fit="3" position="${x} 0 0" rotation="0 90 0"></gltf-model>`;
    const stage = await frontOn(fox(-3) + fox(3));
    expect(huesAt(stage, [-3, 0, 0], [0, 0, 0], [3, 0, 0])).to.match(/^(?!black)\w+ black (?!black)/);
    stage.lastElementChild.position = '0 0 0';
    expect(huesAt(stage, [-3, 0, 0], [0, 0, 0], [3, 0, 0])).to.match(/^(?!black)\w+ (?!black)\w+ black/);
  });

  for (const craft of ['miner', 'racer', 'speederD']) {
    it(`craft_${craft} replaces its placeholder, and has its accent recoloured in one copy`, async () => {
      const copy = (x) => `<gltf-model fit="4" position="${x} 0 0" rotation="90 0 0">
        <mesh-shape color="lime" size="4 1 5"></mesh-shape></gltf-model>`;
      const stage = await frontOn(copy(-2.5) + copy(2.5));
      const [plain, blue] = stage.querySelectorAll('gltf-model');
      plain.src = blue.src = `${FOLDER}kenney/space-kit/craft_${craft}.glb`;
      expect(huesAt(stage, [-2.5, 2.3, 0])).to.equal('green');
      await stage.settled;
      expect(huesAt(stage, [-2.5, 2.3, 0])).to.equal('black');
      const { drawCalls } = stage.stats;
      const isAccent = ([red, , blueness]) => red > blueness + 40;
      const before = region(stage.capture(), isAccent).count;
      blue.recolor = 'metalRed: blue';
      const image = stage.capture();
      expect(region(image, isAccent).right).to.be.below(160);
      expect(region(image, isBlue).left).to.be.above(160);
      expect(region(image, isBlue).count).to.be.closeTo(before / 2, before / 6);
      expect(stage.stats.drawCalls).to.equal(drawCalls);
    });
  }
});
