import { expect } from '@open-wc/testing';
import { Mesh, MeshBasicMaterial, SphereGeometry } from 'three';
import { rgba } from '../../src/core/attributes/color.js';
import { addressOf } from '../models/gltf-files.js';
import { byId, expectWarnings, listen, stageOf } from '../support/page.js';
import { brightness, colorAt, isRed, pixelAt, region } from '../support/pixels.js';
import { SCALE, fromAbove, frontOn, hueOf, huesAt, imageOf, isLit } from './scenes.js';

const QUARTERS = imageOf(['red', 'lime'], ['blue', 'white']);
const DARK = '<stage-light type="ambient" intensity="0"></stage-light>';

describe('a material', () => {
  it('shows its CSS colour on a top face in daylight', async () => {
    const names = ['tomato', 'peru', 'gold', 'limegreen', 'dodgerblue', 'orchid', 'gray', 'white', 'teal'];
    const boxes = names.map((name, i) => `<mesh-shape color="${name}" position="${i * 1.1 - 4.4} 0 0"></mesh-shape>`);
    const stage = await fromAbove(boxes.join(''));
    const image = stage.capture();
    names.forEach((name, i) => {
      const drawn = pixelAt(image, stage.project([i * 1.1 - 4.4, 0.5, 0]));
      // The sheen is a little white light, which counts for most in a channel that is nearly 0.
      rgba(name).forEach((channel, c) =>
        expect(drawn[c], `${name}: ${drawn}`).to.be.closeTo(channel * 255, channel < 0.3 ? 45 : 20),
      );
    });
  });

  it('follows the property and the attribute, and has a default', async () => {
    const stage = await frontOn('<mesh-shape id="it" color="hsl(0 100% 50%)"></mesh-shape>');
    const { it: box } = byId(stage);
    expect(huesAt(stage, [0, 0, 0])).to.equal('red');
    box.color = 'oklch(0.87 0.29 142)';
    expect(huesAt(stage, [0, 0, 0])).to.equal('green');
    box.removeAttribute('color');
    const [red, , blue] = colorAt(stage, [0, 0, 0]);
    expect(blue).to.be.above(red + 60);
  });

  it('puts a texture upright on every side of a box and on a round shape, tinted by the colour', async () => {
    const stage = await frontOn(`<mesh-shape id="it" size="2" texture="${QUARTERS}"></mesh-shape>`);
    const { it: shape } = byId(stage);
    const corners = () => huesAt(stage, [-0.5, 0.5, 0], [0.5, 0.5, 0], [-0.5, -0.5, 0], [0.5, -0.5, 0]);
    for (const turn of ['0 90 0', '0 180 0', '0 270 0', '90 0 0', '-90 0 0', '0']) {
      shape.rotation = turn;
      expect(corners(), turn).to.equal('red green blue grey');
    }
    for (shape.shape of ['sphere', 'cylinder']) expect(corners(), shape.shape).to.equal('red green blue grey');
    shape.color = 'red';
    expect(huesAt(stage, [0.5, -0.5, 0])).to.equal('red');
  });

  it('cuts out the clear parts of a texture, also when it is faint', async () => {
    const texture = imageOf(['red', 'transparent']);
    const stage = await frontOn(`<mesh-shape size="2" texture="${texture}"></mesh-shape>`, 'background="blue"');
    expect(huesAt(stage, [-0.5, 0, 0], [0.5, 0, 0])).to.equal('red blue');
    stage.lastElementChild.opacity = 0.3;
    expect(colorAt(stage, [-0.5, 0, 0])[0]).to.be.within(40, 100);
    expect(colorAt(stage, [0.5, 0, 0])).to.eql([0, 0, 255, 255]);
  });

  it('reports why a texture is missing, and draws the colour', async () => {
    const stage = await frontOn('<mesh-shape id="it" color="red"></mesh-shape>');
    const errors = listen(byId(stage).it, 'error');
    for (const [address, cause] of [
      ['/test/render/none.png', 'the server answered 404'],
      [addressOf('<!doctype html><h1>Sorry</h1>'), 'it is an HTML page, not an image'],
      [addressOf('not pixels'), 'it is not an image that this browser can read'],
    ]) {
      byId(stage).it.texture = address;
      await stage.settled;
      expectWarnings(cause);
      expect(huesAt(stage, [0, 0, 0])).to.equal('red');
    }
    expect(errors).to.have.length(3);
  });

  it('mirrors the sky above and the ground below when it is smooth metal, and is never black', async () => {
    const stage = await frontOn(`
      <mesh-shape shape="sphere" size="3" position="-2 0 0" color="white" metalness="1" roughness="0"></mesh-shape>
      <mesh-shape shape="sphere" size="3" position="2 0 0" color="white"></mesh-shape>`);
    const image = stage.capture();
    const step = (x) => [0.1, -0.3].map((y) => brightness(pixelAt(image, stage.project([x, y, 0]))));
    const [[sky, ground], [above, below]] = [step(-2), step(2)];
    expect(sky - ground).to.be.above(above - below + 10);
    expect(ground).to.be.above(120);
  });

  it('glows in the dark with emissive', async () => {
    const stage = await frontOn(`${DARK}
      <mesh-shape emissive="lime" position="-1 0 0"></mesh-shape><mesh-shape color="lime" position="1 0 0"></mesh-shape>`);
    expect(huesAt(stage, [-1, 0, 0], [1, 0, 0])).to.equal('green black');
  });

  it('shows what is behind it by opacity or by a colour with alpha, and rejoins its batch at 1', async () => {
    const stage = await frontOn(`
      <mesh-shape id="glass" color="red" position="-1 0 2"></mesh-shape>
      <mesh-shape color="#ff000080" position="1 0 2"></mesh-shape>
      <mesh-shape color="blue" size="5 2 0.1"></mesh-shape>`);
    const { glass } = byId(stage);
    const mixed = ([red, , blue]) => Math.min(red, blue) > 80;
    expect(mixed(colorAt(stage, [1, 0, 0]))).to.be.true;
    const { drawCalls } = stage.stats;
    glass.opacity = 0.5;
    expect(mixed(colorAt(stage, [-1, 0, 0]))).to.be.true;
    glass.opacity = 0;
    expect(huesAt(stage, [-1, 0, 0])).to.equal('blue');
    glass.opacity = 1;
    expect(huesAt(stage, [-1, 0, 0])).to.equal('red');
    expect(stage.stats.drawCalls).to.equal(drawCalls);
  });
});

describe('transforms and visibility', () => {
  it('moves, rotates, scales and hides a <scene-group> as one', async () => {
    const stage = await frontOn(`
      <scene-group id="group" position="1 0 0" rotation="0 0 90" scale="2">
        <scene-group position="0.5 0 0"><mesh-shape color="red" size="1 0.5 1"></mesh-shape></scene-group>
      </scene-group>`);
    const { group } = byId(stage);
    const drawn = () => region(stage.capture(), isRed);
    expect(drawn()).to.include({ x: 160 + SCALE, y: 90 - SCALE, width: SCALE, height: 2 * SCALE });
    group.position = '-2 -1 0';
    expect(drawn()).to.include({ x: 160 - 2 * SCALE, y: 90 });
    for (const [off, on] of [
      ['hide', 'show'],
      ['disable', 'enable'],
    ]) {
      group[off]();
      expect(drawn().count, off).to.equal(0);
      group[on]();
      expect(drawn().count, on).to.equal(2 * SCALE ** 2);
    }
  });

  it('mirrors with a negative scale, and is still lit from outside', async () => {
    const stage = await frontOn(`<mesh-shape id="it" size="2" texture="${QUARTERS}"></mesh-shape>`);
    const { it: box } = byId(stage);
    const white = colorAt(stage, [0.5, -0.5, 0]);
    for (box.opacity of [1, 0.999]) {
      box.scale = '-1 1 1';
      expect(huesAt(stage, [-0.5, 0.5, 0], [0.5, 0.5, 0])).to.equal('green red');
      expect(brightness(colorAt(stage, [-0.5, -0.5, 0]))).to.be.closeTo(brightness(white), 3);
      box.scale = '-1 -1 1';
      expect(huesAt(stage, [-0.5, 0.5, 0], [0.5, 0.5, 0])).to.equal('grey blue');
    }
  });

  it('is culled past its draw-distance, as it or the camera moves', async () => {
    const stage = await frontOn(`
      <mesh-shape id="it" color="red" draw-distance="21" position="-1 0 0"></mesh-shape>
      <mesh-shape color="lime" position="1 0 -5"></mesh-shape>`);
    const both = () => huesAt(stage, [-1, 0, 0], [1, 0, 0]);
    expect(both()).to.equal('red green');
    byId(stage).it.position = '-1 0 -2';
    expect(both()).to.equal('black green');
    stage.querySelector('stage-camera').position = '0 0 10';
    expect(both()).to.equal('red green');
  });

  it('looks the same after object3D is read, and carries what the page adds to it', async () => {
    const stage = await frontOn(`
      <mesh-shape id="it" color="red" size="2 1 1" position="-2 0 0"></mesh-shape>
      <mesh-shape color="blue" position="3 0 0"></mesh-shape>`);
    const { it: box } = byId(stage);
    const before = region(stage.capture(), isRed);
    const ball = new Mesh(new SphereGeometry(0.4), new MeshBasicMaterial({ color: 'lime' }));
    box.object3D.add(ball.translateY(2));
    expect(region(stage.capture(), isRed)).to.eql(before);
    box.position = '0 -1 0';
    expect(huesAt(stage, [0.9, -1, 0], [0, 1, 0], [-2, 0, 0], [3, 0, 0])).to.equal('red green black blue');
    box.hidden = true;
    expect(huesAt(stage, [0, -1, 0], [0, 1, 0])).to.equal('black black');
    box.hidden = false;
    box.remove();
    expect(huesAt(stage, [0, -1, 0], [0, 1, 0])).to.equal('black black');
  });
});

describe('a ground', () => {
  /** The x, in metres, of each dark line that crosses a row of the picture. */
  function linesOf(stage) {
    const image = stage.capture();
    const row = Array.from({ length: image.width }, (_, x) => brightness(pixelAt(image, { x, y: 100 })));
    const dark = row.flatMap((value, x) => (value < row[170] - 8 ? [Math.round((x + 0.5 - 160) / SCALE) + 0] : []));
    return [...new Set(dark)];
  }

  it('has grid lines through its centre, a metre apart or as far as they say', async () => {
    const stage = await fromAbove('<ground-plane size="15 21" color="silver" grid-lines></ground-plane>');
    expect(linesOf(stage)).to.eql([-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5]);
    stage.lastElementChild.setAttribute('grid-lines', '2');
    expect(linesOf(stage)).to.eql([-4, -2, 0, 2, 4]);
    stage.lastElementChild.removeAttribute('grid-lines');
    expect(linesOf(stage)).to.eql([]);
  });

  it('stretches a texture over its size, or repeats it every tile-size', async () => {
    const stage = await fromAbove(`<ground-plane size="8 4" texture="${QUARTERS}"></ground-plane>`);
    expect(region(stage.capture(), isLit)).to.include({ width: 8 * SCALE, height: 4 * SCALE });
    expect(huesAt(stage, [-2, 0, -1], [2, 0, -1], [-2, 0, 1])).to.equal('red green blue');
    stage.lastElementChild.tileSize = 2;
    const row = [-3.5, -2.5, -1.5, -0.5].map((x) => [x, 0, -1.5]);
    expect(huesAt(stage, ...row, [-3.5, 0, -0.5])).to.equal('red green red green blue');
  });

  it('has faint squares until it is given a colour, and stays under what lies flat on it', async () => {
    const stage = await fromAbove(`<ground-plane></ground-plane>
      <mesh-shape shape="disc" color="red" size="2" position="-3 0 0"></mesh-shape>`);
    const contrast = () =>
      Math.abs(brightness(colorAt(stage, [1.5, 0, 0.5])) - brightness(colorAt(stage, [2.5, 0, 0.5])));
    expect(contrast()).to.be.within(3, 9);
    expect(region(stage.capture(), isRed).count).to.be.closeTo(Math.PI * SCALE ** 2, 120);
    stage.querySelector('ground-plane').color = 'silver';
    expect(contrast()).to.be.below(2);
  });

  it('fades into the distance when it is wide, and shows its edge to a player who is near', async () => {
    const stage = await stageOf(
      '<ground-plane color="lime"></ground-plane><stage-camera position="0 3 0" look-at="0 0 -50" fov="10"></stage-camera>',
      'background="blue"',
    );
    const [, green, blue] = colorAt(stage, [0, 0, -40]);
    expect(Math.min(green, blue)).to.be.above(80);
    expect(huesAt(stage, [0, 0, -25], [0, 0, -49])).to.equal('green blue');
    stage.lastElementChild.position = '0 1 -42';
    expect(huesAt(stage, [0, 0, -49.5], [0, 0, -50.5])).to.equal('green blue');
  });
});

describe('the background', () => {
  const column = (image) => Array.from({ length: image.height }, (_, y) => pixelAt(image, { x: 160, y }));

  it('is a smooth sky that is palest at the horizon, wherever the camera looks', async () => {
    const stage = await stageOf('<stage-camera position="0 0 0" rotation="10 0 0"></stage-camera>');
    for (stage.firstElementChild.rotation of ['10 0 0', '-12 70 0']) {
      const sky = column(stage.capture());
      const reds = sky.map(([red]) => red);
      const horizon = stage.project(stage.firstElementChild.rotation.y ? [-94, 0, -34.2] : [0, 0, -100]).y;
      expect(reds[Math.round(horizon)]).to.be.at.least(Math.max(...reds) - 2);
      expect(Math.max(...reds) - Math.min(...reds)).to.be.above(40);
      expect(reds.every((red, y) => !y || Math.abs(red - reds[y - 1]) < 5)).to.be.true;
      expect(sky.every(([red, , blue]) => blue > red)).to.be.true;
    }
  });

  it('is exactly the colour that is given, and the sky again without one', async () => {
    const stage = await frontOn('', 'background="#c86432"');
    expect(colorAt(stage, [0, 0, 0])).to.eql([200, 100, 50, 255]);
    stage.removeAttribute('background');
    expect(colorAt(stage, [0, 0, 0])[2]).to.be.above(200);
  });

  it('lets the page through when it is transparent, also where the stage shares its canvas', async () => {
    const markup = `<mesh-shape color="red"></mesh-shape><mesh-shape color="lime" opacity="0.5" position="2 0 0"></mesh-shape>`;
    const stage = await frontOn(markup, 'background="transparent"');
    const alphas = () => [-2, 0, 2].map((x) => Math.round(colorAt(stage, [x, 0, 0])[3] / 25.5));
    expect(alphas()).to.eql([0, 10, 5]);
    (await stageOf()).draw();
    expect(alphas()).to.eql([0, 10, 5]);
    expect(hueOf(colorAt(stage, [2, 0, 0]))).to.equal('green');
    stage.background = '#0000ff80';
    expect(colorAt(stage, [-2, 0, 0])).to.eql([0, 0, 255, 128]);
  });
});
