import { expect } from '@open-wc/testing';
import { byId, expectNear, stageOf } from '../support/page.js';
import { isBlue, isGreen, isRed, region } from '../support/pixels.js';
import { ABOVE, BLACK, FRONT, fileOf, imageOf, layerOf, mapOf } from './art.js';

/** 100 pixels square. With `range="10"`, a metre is 5 pixels. */
const miniMap = (attributes) => `<mini-map id="map" style="width: 100px" ${attributes}></mini-map>`;

function pictureOf(stage) {
  stage.draw();
  return byId(stage).map.shadowRoot.querySelector('canvas').getContext('2d').getImageData(0, 0, 100, 100);
}

describe('<mini-map>', () => {
  it('shows live footprints in their colours, the highest on top, and is in a capture', async () => {
    const stage = await stageOf(
      `${ABOVE}${miniMap('range="10"')}
      <mesh-shape id="top" position="4 3 -2" size="4 1 2" color="red"></mesh-shape>
      <mesh-shape position="4 0 -2" size="8 1 8" shape="cylinder" color="blue"></mesh-shape>`,
      BLACK,
    );
    const image = pictureOf(stage);
    expect(region(image, isRed)).to.include({ left: 60, top: 35, width: 20, height: 10 });
    expect(region(image, isBlue).count + 200).to.be.closeTo(Math.PI * 20 * 20, 60);
    Object.assign(byId(stage).top, { angle: 90, color: 'lime', at: '-9 6' });
    expect(region(pictureOf(stage), isGreen)).to.include({ left: 0, top: 70, width: 10, height: 20 });
    expect(region(stage.capture(), isGreen)).to.include({ left: 208, top: 82 });
  });

  it('keeps its target in the middle, and shows only what matches', async () => {
    const stage = await stageOf(`${FRONT}${miniMap('range="10" target="hero" match=".seen"')}
      <scene-group id="hero" at="30 5"></scene-group>
      <scene-group class="seen"><mesh-shape at="32 1" size="2" color="red"></mesh-shape></scene-group>
      <mesh-shape at="28 5" size="2" color="blue"></mesh-shape>`);
    const image = pictureOf(stage);
    expectNear(region(image, isRed), [60, 30], 0.5);
    expect(region(image, isBlue).count).to.equal(0);
  });

  it('marks a player: ahead of it from above, and over it from the side', async () => {
    const player =
      '<character-body at="4 2" rotation="0 90 0" color="red"><player-control></player-control></character-body>';
    for (const [view, expected] of [
      [ABOVE, [78, 60]],
      [FRONT, [70, 51]],
    ]) {
      const stage = await stageOf(view + miniMap('range="10"') + player);
      expectNear(
        region(pictureOf(stage), (pixel) => Math.min(...pixel) > 200),
        expected,
        1,
      );
    }
  });

  it("points a first-person player's arrow along the view, however steep that is", async () => {
    const stage = await stageOf(`<ground-plane hidden></ground-plane>${miniMap('range="10"')}
      <character-body at="4 2" color="red"><player-control></player-control>
        <stage-camera mode="first-person" rotation="-80 90 0"></stage-camera></character-body>`);
    expectNear(
      region(pictureOf(stage), (pixel) => Math.min(...pixel) > 200),
      [62, 60],
      1,
    );
  });

  it("multiplies a <stage-material>'s texture by its colour", async () => {
    const stage = await stageOf(`${ABOVE}${miniMap('range="10"')}
      <stage-material id="paint" texture="${imageOf('m')}" color="yellow"></stage-material>
      <mesh-shape size="4" material="#paint"></mesh-shape>`);
    await stage.settled;
    expect(region(pictureOf(stage), isRed)).to.include({ width: 20, height: 20 });
  });

  it('fits a tile map, with sprites on it as their images', async () => {
    const rows = [[...Array(20).fill(2), ...Array(20).fill(3)], Array(40).fill(0)];
    const stage = await stageOf(`${FRONT}${miniMap('match="flat-sprite"')}
      <flat-sprite at="10 0.5" size="0.5" src="${imageOf('wr')}" frames="2" frame="1"></flat-sprite>
      <mesh-shape size="500"></mesh-shape>
      <tile-map src="${fileOf(mapOf([layerOf('a', rows)]))}" solid height="4"></tile-map>`);
    const image = pictureOf(stage);
    const [green, blue, red] = [isGreen, isBlue, isRed].map((test) => region(image, test));
    expect([green.right, blue.left]).to.eql([50, 50]);
    expect(blue.right - green.left).to.be.within(94, 100);
    expect(red.x).to.be.closeTo(green.x, 1.5);
    expect(red.width).to.be.within(7, 10);
  });

  it('repaints only what moves in a large scene, and misses no change', async () => {
    const crowd = Array.from(
      { length: 400 },
      (_, i) => `<mesh-shape class="seen" at="${(i % 20) * 3} ${9 + Math.floor(i / 20)}" color="white"></mesh-shape>`,
    );
    const stage = await stageOf(`${miniMap('range="10" target="hero" match=".seen"')}${crowd.join('')}
      <mesh-shape id="hero" class="seen" size="2" color="red"></mesh-shape>
      <mesh-shape id="rock" class="seen" at="4 -4" size="2" color="blue"></mesh-shape>
      <mesh-shape id="tree" class="seen" at="-4 -4" size="2" color="lime"></mesh-shape>
      <stage-camera position="0 0 -99"></stage-camera>`);
    const { hero, rock, tree, map } = byId(stage);
    const fills = CanvasRenderingContext2D.prototype.fill;
    for (const x of [0, 1]) {
      hero.at = [x, 0];
      stage.draw();
    }
    let painted = 0;
    CanvasRenderingContext2D.prototype.fill = function () {
      painted++;
      fills.call(this);
    };
    hero.at = '2 0';
    const image = pictureOf(stage);
    CanvasRenderingContext2D.prototype.fill = fills;
    expect(painted).to.equal(1);
    expectNear(region(image, isRed), [50, 50], 0.5);
    expectNear(region(image, isBlue), [60, 30], 0.5);

    rock.at = '6 -4';
    stage.project('0');
    expectNear(region(pictureOf(stage), isBlue), [70, 30], 0.5);
    tree.className = '';
    for (let i = 0; i < 7; i++) stage.draw();
    expect(region(pictureOf(stage), isGreen).count).to.equal(0);
    map.match = null;
    expect(region(pictureOf(stage), isGreen).count).to.equal(100);
    tree.remove();
    rock.remove();
    expect(region(pictureOf(stage), (pixel) => isGreen(pixel) || isBlue(pixel)).count).to.equal(0);
  });
});
