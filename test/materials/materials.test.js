import { expect } from '@open-wc/testing';
import { addressOf, glb } from '../models/gltf-files.js';
import { change, linksDuring } from '../render/lighting.js';
import { frontOn, huesAt } from '../render/scenes.js';
import { byId, expectWarnings } from '../support/page.js';
import { colorAt } from '../support/pixels.js';
import { QUARTERS, STRIPES, material, picturesIn, redRuns, surface, vertex } from './scenes.js';

const TREE = addressOf(
  glb([
    { material: 'Leaves', translation: [0, 1, 0] },
    { material: 'Bark', translation: [0, -1, 0] },
  ]),
);

describe('<stage-material>', () => {
  it('paints shapes, bodies and the named parts of models, and is live without compiling', async () => {
    const stage = await frontOn(`
      <mesh-shape material="#it" position="-4 0 0"></mesh-shape>
      <rigid-body type="fixed" material="it" size="1 2 1" position="-2 0 0"></rigid-body>
      <mesh-shape material="#it" color="red" position="0 0 0"></mesh-shape>
      <gltf-model src="${TREE}" material="leaves: #it" position="2 0 0"></gltf-model>
      ${material('color="lime"')}`);
    const { it: paint } = byId(stage);
    const hues = () => huesAt(stage, [-4, 0, 0], [-2, 0, 0], [0, 0, 0], [2, 1, 0], [2, -1, 0]);
    expect(hues()).to.equal('green green red green red');
    const links = linksDuring(() => {
      Object.assign(paint, { color: 'blue', roughness: 1, metalness: 0.1, tileSize: 2, scroll: '1 0' });
      expect(hues()).to.equal('blue blue red blue red');
      paint.dissolve = 1;
      expect(hues()).to.equal('black black black black red');
    });
    expect(links).to.equal(0);
    expect(paint.scrollSpeed).to.eql({ x: 1, y: 0 });
  });

  it('tiles every size of box in one batch', async () => {
    const stage = await frontOn(`${material(`texture="${STRIPES}" tile-size="1"`)}
      <mesh-shape material="#it" size="8 1 3" position="0 1 0"></mesh-shape>
      <mesh-shape id="small" material="#it" size="3 1 1" position="0 -1 0"></mesh-shape>`);
    expect([1, -1].map((y) => redRuns(stage, [-5, y, 0], [5, y, 0]))).to.eql([8, 3]);
    const { drawCalls } = stage.stats;
    byId(stage).small.remove();
    stage.capture();
    expect(stage.stats.drawCalls).to.equal(drawCalls);
    expect(picturesIn(stage)).to.equal(0);
  });

  it('runs its shaders with live uniforms and game time', async () => {
    const code = vertex('v.position.x += shift + time;') + surface('s.color = glowColor;');
    const stage = await frontOn(`${material('shading="unlit" data-shift="2" data-glow-color="#ff8000"', code)}
      <mesh-shape material="#it" size="0.5 2 1"></mesh-shape>`);
    const { it: paint } = byId(stage);
    expect(colorAt(stage, [2, 0, 0])).to.eql([255, 128, 0, 255]);
    const links = linksDuring(() => {
      Object.assign(paint.dataset, { shift: -3, glowColor: 'blue' });
      stage.step(60);
      expect(huesAt(stage, [-3, 0, 0], [-2, 0, 0], [2, 0, 0])).to.equal('black blue black');
    });
    expect(links).to.equal(0);
    expect(picturesIn(stage)).to.equal(5);
  });

  it('runs a shader with a version line, no inout, and a data-* typed in camel case', async () => {
    const code = `<script type="x-shader/x-fragment">#version 300 es
      #extension GL_OES_standard_derivatives : enable
      void vertex(in Vertex v) { v.position.x += uShift; }
      void surface(Surface s) { s.color = glowColor; }</script>`;
    const stage = await frontOn(`${material('shading="unlit" data-uShift="2" data-glowColor="#ff8000"', code)}
      <mesh-shape material="#it"></mesh-shape>`);
    expect(colorAt(stage, [2, 0, 0])).to.eql([255, 128, 0, 255]);
    byId(stage).it.dataset.glowColor = 'blue';
    stage.step();
    expect(colorAt(stage, [2, 0, 0])).to.eql([0, 0, 255, 255]);
  });

  it('says so when it is written as in three.js', async () => {
    await frontOn('<mesh-shape><stage-material map="brick.png"></stage-material></mesh-shape>');
    expectWarnings('did you mean "texture"?', 'does not paint the <mesh-shape> around it');
  });

  it('is drawn plain when its shader does not compile, and a missing one is a problem', async () => {
    const code = `<script type="x-shader/x-fragment">
      void surface(inout Surface s) {
        s.color = tint;
      }</script>`;
    const stage = await frontOn(`${material('color="lime"', code)}<mesh-shape material="#it"></mesh-shape>
      <mesh-shape id="lost" material="#its" position="2 0 0" texture="${QUARTERS}"></mesh-shape>`);
    expectWarnings(
      /its fragment shader does not compile at line 2, "s.color = tint;": .*tint.*; drawing the plain material/,
      'material="#its": no element has that id',
    );
    expect(huesAt(stage, [0, 0, 0], [1.75, 0.25, 0])).to.equal('green red');
    await change(byId(stage).lost, { texture: null, material: '#it' });
    expect(huesAt(stage, [1.75, 0.25, 0])).to.equal('green');
  });
});
