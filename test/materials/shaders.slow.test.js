import { expect } from '@open-wc/testing';
import { addressOf, glb } from '../models/gltf-files.js';
import { HERO } from '../models/animation/rigs.js';
import { FLOOR, brightnessAt, change } from '../render/lighting.js';
import { fromAbove, frontOn, huesAt, imageOf } from '../render/scenes.js';
import { byId, expectWarnings, takeWarnings } from '../support/page.js';
import { colorAt, isGreen, isRed, region } from '../support/pixels.js';
import { serve } from '../support/server.js';
import { STRIPES, material, picturesIn, surface, vertex } from './scenes.js';

const BOX = '<mesh-shape material="#it" size="2"></mesh-shape>';
const LAMPS = '<stage-light type="point" position="0 50 0" range="1"></stage-light>'.repeat(5);
const script = (code) => `<script type="x-shader/x-fragment">${code}</script>`;

describe("a material's shadow", () => {
  const SUN = 'type="sun" position="0 10 -10" shadows';
  // The roof is 1.5 m behind the line on which its shadow falls.
  const LIGHTS = {
    'the sun': `<stage-light ${SUN}></stage-light>`,
    'cascades with pcss': `<stage-light ${SUN} cascades="2" shadow-filter="pcss"></stage-light>`,
    evsm: `<stage-light ${SUN} shadow-filter="evsm"></stage-light>`,
    'a point light': '<stage-light type="point" position="0 10 -10" intensity="500" shadows></stage-light>',
  };
  for (const [name, light] of Object.entries(LIGHTS)) {
    it(`follows its vertices, its holes and dissolve, under ${name}`, async () => {
      const code = vertex('v.position.x += shift;') + surface('if (s.worldPosition.x > cut) discard;');
      const stage = await fromAbove(`${FLOOR}${light}${material('data-shift="0" data-cut="9"', code)}
        <mesh-shape material="#it" size="2 0.1 1.5" position="0 1.5 -1.5"></mesh-shape>`);
      const { it: paint } = byId(stage);
      const dark = () => {
        const [lit, ...others] = brightnessAt(stage, ...[-3, 0, 2.6, 3.6].map((x) => [x, 0, 0]));
        return others.map((each) => each < lit * 0.8);
      };
      expect(dark()).to.eql([true, false, false]);
      paint.dataset.shift = 3;
      expect(dark()).to.eql([false, true, true]);
      paint.dataset.cut = 2.8;
      expect(dark()).to.eql([false, true, false]);
      paint.dissolve = 1;
      expect(dark()).to.eql([false, false, false]);
    });
  }

  it("has a texture's cut-outs where they are tiled, and added light has none", async () => {
    const stage =
      await fromAbove(`${FLOOR}${LIGHTS['the sun']}${material(`texture="${imageOf(['red', '#0000'])}" tile-size="2"`)}
      <mesh-shape material="#it" shape="plane" size="4 0 1.5" position="0 1.5 -1.5"></mesh-shape>`);
    const dark = () => {
      const [lit, ...others] = brightnessAt(stage, ...[-4, -1.5, -0.5, 0.5, 1.5].map((x) => [x, 0, 0]));
      return others.map((each) => each < lit * 0.8);
    };
    expect(dark()).to.eql([true, false, true, false]);
    byId(stage).it.blend = 'add';
    expect(dark()).to.eql([false, false, false, false]);
  });

  it('follows the shader on a skinned model, still or playing in a crowd', async () => {
    const code = vertex('v.worldPosition.x += shift;');
    const stage = await fromAbove(`${FLOOR}${LIGHTS['the sun']}${material('color="lime" data-shift="0"', code)}
      <gltf-model id="hero" src="${HERO}" material="#it" rotation="0 70 0"></gltf-model>`);
    const { it: paint, hero } = byId(stage);
    for (const clip of [null, hero.clips[0]]) {
      await change(hero, { clip });
      stage.step(5);
      const [here, there] = [0, 3].map((shift) => {
        paint.dataset.shift = shift;
        const [lit] = brightnessAt(stage, [-4, 0, 0]);
        const isShadow = ([red, green]) => Math.abs(red - green) < 25 && green < lit * 0.7;
        return [isGreen, isShadow].map((test) => region(stage.capture(), test).x);
      });
      here.forEach((x, i) => expect(there[i] - x, `${clip} ${i}`).to.be.closeTo(90, 3));
    }
  });
});

describe("a material's shaders", () => {
  it('are lit by clustered lamps, and get fog and bloom', async () => {
    const code = surface('s.color = vec3(1.0); s.emissive = glow; s.roughness = 1.0;');
    const stage =
      await frontOn(`${material('data-glow="black"', code)}${BOX}${LAMPS}<stage-effects bloom="3"></stage-effects>
      <stage-light type="point" position="0 0 3" color="red" intensity="10"></stage-light>`);
    expect(huesAt(stage, [0, 0, 0], [1.2, 0, 0])).to.equal('red black');
    byId(stage).it.dataset.glow = 'lime';
    expect(colorAt(stage, [1.2, 0, 0])[1]).to.be.above(30);
    stage.insertAdjacentHTML('beforeend', '<stage-sky color="blue" horizon="blue" fog="1..2"></stage-sky>');
    await stage.settled;
    expect(huesAt(stage, [0, 0, 0])).to.equal('blue');
  });

  it('read numbers, colours and images, and may use names that three has', async () => {
    const code = script(`
      // void vertex(inout Vertex v) { }
      #define HALF 0.5
      uniform float opacity;
      struct Pair { float opacity, other; };
      const float PI = 1.0, weights[2] = float[](1.0, 0.0);
      float rand(vec2 at) { return step(HALF, at.y) * weights[0] * PI; }
      void surface(inout Surface s) {
        Pair pair = Pair(opacity, step);
        s.color = mix(texture(map, s.uv).rgb, color * pair.opacity + corner.xyw * size.y, rand(s.uv));
      }`);
    const uniforms = `data-map="${STRIPES}" data-color="lime" data-opacity="1" data-step="0" data-corner="0 0 0 1" data-size="1 0"`;
    const stage = await frontOn(
      `${material(`shading="unlit" ${uniforms} data-v-7ba5 data-note="for me"`, code)}${BOX}`,
    );
    const hues = () => huesAt(stage, [-0.5, -0.5, 0], [0.5, -0.5, 0], [0, 0.5, 0]);
    expect(hues()).to.equal('red blue green');
    Object.assign(byId(stage).it.dataset, { opacity: 0, size: '0 1' });
    expect(hues()).to.equal('red blue blue');
    expect(picturesIn(stage)).to.equal(0);
  });

  it('blend by alpha, and turn the normal in the world', async () => {
    const code = surface('s.alpha = share; s.normal = facing;');
    const stage = await frontOn(`${material('color="red" data-share="1" data-facing="0 1 0"', code)}${BOX}`);
    const { dataset } = byId(stage).it;
    const [up] = colorAt(stage, [0, 0, 0]);
    dataset.share = 0.5;
    expect(colorAt(stage, [0, 0, 0])[0]).to.be.closeTo(up / 2, 3);
    Object.assign(dataset, { share: 1, facing: '0 -1 0' });
    expect(colorAt(stage, [0, 0, 0])[0]).to.be.below(up * 0.85);
  });

  it('may move a thing into view from outside it', async () => {
    const stage = await frontOn(`${material('color="red"', vertex('v.position.x -= 20.0;'))}
      <mesh-shape material="#it" position="20 0 0"></mesh-shape><mesh-shape material="#it" position="22 0 0" opacity="0.9"></mesh-shape>`);
    expect(huesAt(stage, [0, 0, 0], [2, 0, 0])).to.equal('red red');
  });

  it('come from a file with both functions, which bend a shape that has subdivisions', async () => {
    const { folder } = serve({
      'arch.glsl': `\ufeffvarying float lift;\r
        void cutOut(float by) { if (by > 9.0) discard; }\r
        void vertex(inout Vertex v) { lift = 2.0 - abs(v.position.x); v.position.y += lift; }\r
        void surface(inout Surface s) { cutOut(lift); s.color = lift > 1.0 ? vec3(0, 1, 0) : vec3(1, 0, 0); }`,
    });
    const stage = await frontOn(`${material(`shading="unlit" src="${folder}arch.glsl"`)}
      <mesh-shape material="#it" size="4 0.5 1"></mesh-shape>`);
    expect(huesAt(stage, [0, 0, 0], [0, 2, 0])).to.equal('red black');
    byId(stage).it.subdivisions = 4;
    expect(huesAt(stage, [0, 0, 0], [0, 2, 0], [1.5, 0.5, 0])).to.equal('black green red');
  });

  it('give one problem for each mistake, and work once that is mended', async () => {
    const { folder } = serve({ 'bad.glsl': '\n/* two\nlines */\nvoid vertex(inout Vertex v) {\n  v.position = 1;\n}' });
    const stage = await frontOn(`${material('shading="unlit" color="red" data-odd="1x"')}${BOX}${BOX}`);
    const { it: paint } = byId(stage);
    for (const [code, message] of [
      [script('void main() {}'), 'has neither void vertex(inout Vertex v) nor void surface(inout Surface s)'],
      [script('void surface(Vertex s) {}'), 'does not compile at line 1'],
      [script('void surface(float s) {}'), 'it must have void surface(inout Surface s)'],
      [script('void vertex(inout Vertex v) {\n v.uv = vec2(1.0);'), 'with every brace closed'],
      [script('varying float lost;\nvoid surface(inout Surface s) { s.color.r = lost; }'), 'do not fit together'],
      [surface('s.color.g = odd;'), 'data-odd="1x": expected one to four numbers'],
      [script(' '.repeat(100_001) + 'x'.repeat(100_001)), 'is longer than 100000 characters'],
    ]) {
      paint.innerHTML = code;
      expect(huesAt(stage, [0, 0, 0]), code.slice(0, 99)).to.equal('red');
      expect(
        takeWarnings().map((warning) => warning.includes(message) || warning),
        message,
      ).to.eql([true]);
    }
    paint.innerHTML = '';
    await change(paint, { src: `${folder}bad.glsl` });
    expectWarnings('"bad.glsl" does not compile at line 5, "v.position = 1;"');
    await change(paint, { src: null, innerHTML: surface('s.color = vec3(1, 0, 0);') });
    paint.firstChild.firstChild.replaceData(0, 999, 'void surface(inout Surface s) { s.color = vec3(0, 0, 1); }');
    expect(huesAt(stage, [0, 0, 0])).to.equal('blue');
  });

  it('come with a fetched level, whose other scripts still do not', async () => {
    const image = await (await fetch(imageOf(['lime']))).arrayBuffer();
    const ran = 'window.ranFromLevel = true';
    const { folder } = serve({
      'a/level.html': `<stage-material id="it" shading="unlit" data-picture="lime.png" emissive-map="lime.png">
          <script type="X-Shader/x-fragment" onload="${ran}" src="{code}">
            void surface(inout Surface s) { s.color = texture(picture, s.uv).rgb; }</script>
          <script>${ran}</script><script type="{kind}">${ran}</script><script type="x-shader/{kind}">${ran}</script>
        </stage-material>${BOX}<script type="x-shader/x-vertex"></script>`,
      'a/lime.png': () => new Response(image),
    });
    const stage = await frontOn(`<prefab-copy src="${folder}a/level.html" data-kind="module"></prefab-copy>`);
    expectWarnings('fetched markup runs no code, so this was left out: <script>');
    expect(huesAt(stage, [0, 0, 0])).to.equal('green');
    expect([...stage.querySelectorAll('script')].map((each) => each.cloneNode().outerHTML)).to.eql([
      '<script type="x-shader/x-fragment"></script>',
    ]);
    expect(window.ranFromLevel).to.equal(undefined);
  });

  it('draw no frames for a material that reads time and is not in use', async () => {
    const stage = await frontOn(`${material('', surface('s.color.r = sin(time);'))}<template>${BOX}</template>
      <mesh-shape id="box" src="${addressOf(glb())}"></mesh-shape>`);
    stage.capture();
    expect(picturesIn(stage)).to.equal(0);
    expect(region(stage.capture(), isRed).count).to.be.above(0);
    byId(stage).box.material = '#it';
    expect(picturesIn(stage)).to.equal(5);
    expect(takeWarnings()).to.eql([]);
  });
});
