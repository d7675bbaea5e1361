import { expect } from '@open-wc/testing';
import * as THREE from 'three';
import { loadThree } from '../../src/index.js';
import { addressOf, glb } from '../models/gltf-files.js';
import { linksDuring } from '../render/lighting.js';
import { frontOn, huesAt } from '../render/scenes.js';
import { byId, expectWarnings, nextTask } from '../support/page.js';
import { colorAt } from '../support/pixels.js';
import { serve } from '../support/server.js';
import { QUARTERS, STRIPES, material, picturesIn, surface, vertex } from './scenes.js';

const BOX = '<mesh-shape id="box" material="#it"></mesh-shape>';
const hueOf = (stage) => huesAt(stage, [0, 0, 0]);

describe('a material', () => {
  it("is each prefab copy's own, though the ids are the same", async () => {
    const stage = await frontOn(`${material('color="blue"')}${BOX}
      <template id="thing">${BOX}${material('color="{color}"')}</template>
      <prefab-copy id="left" template="thing" data-color="red" position="-2 0 0"></prefab-copy>
      <prefab-copy template="thing" data-color="lime" position="2 0 0"></prefab-copy>`);
    const hues = () => huesAt(stage, [-2, 0, 0], [0, 0, 0], [2, 0, 0]);
    expect(hues()).to.equal('red blue green');
    const own = byId(stage).left.querySelector('stage-material');
    own.dissolve = 1;
    expect(hues()).to.equal('black blue green');
    own.remove();
    expect(hues()).to.equal('blue blue green');
    own.dissolve = 0;
    byId(stage).left.append(own);
    expect(hues()).to.equal('red blue green');
  });

  it('can be disabled, renamed, added late and given as an element', async () => {
    const stage = await frontOn(`${material('color="red"')}${BOX}`);
    const { it: paint, box } = byId(stage);
    paint.disabled = true;
    expect(hueOf(stage)).not.to.equal('red');
    paint.disabled = false;
    expect(hueOf(stage)).to.equal('red');
    paint.id = 'other';
    expect(hueOf(stage)).not.to.equal('red');
    expectWarnings('material="#it": no element has that id');
    stage.insertAdjacentHTML('beforeend', material('color="lime"'));
    expect(hueOf(stage)).to.equal('green');
    box.material = paint;
    expect(hueOf(stage)).to.equal('red');
  });

  it('is a problem where the name or the target is wrong', async () => {
    const src = addressOf(glb([{ material: 'Leaves' }]));
    const stage = await frontOn(`${material('color="lime"')}<mesh-shape id="box" material="#box" hidden></mesh-shape>
      <mesh-shape material="Leaves: #it" hidden></mesh-shape><gltf-model src="${src}" material="Leafs: #it; *: it"></gltf-model>`);
    expectWarnings(
      'but that is a <mesh-shape>',
      'only a model has named materials',
      'no material "Leafs"; it has "Leaves"',
    );
    expect(hueOf(stage)).to.equal('green');
  });

  it('is written by flows, and restored by a load and a restart, outside the hash', async () => {
    const code = surface('s.color = tint;');
    const stage = await frontOn(`${material('data-tint="red"', code)}${BOX}
      <stage-material id="sea" color="blue"></stage-material><mesh-shape id="far" material="#it" position="2 0 0"></mesh-shape>
      <flow-script><flow-start><flow-wait seconds="0.1"></flow-wait>
        <flow-attr target="#it" name="data-tint" value="lime"></flow-attr>
        <flow-attr target="#far" name="material" value="#sea"></flow-attr></flow-start></flow-script>`);
    const hues = () => huesAt(stage, [0, 0, 0], [2, 0, 0]);
    stage.step(10);
    expect(hues()).to.equal('green blue');
    const hash = stage.hash();
    byId(stage).sea.color = 'lime';
    expect(stage.hash()).to.equal(hash);
    const save = await stage.save();
    stage.restart();
    expect(hues()).to.equal('red red');
    await stage.load(save);
    expect(hues()).to.equal('green green');
  });

  it('in a template has its files and shaders before the first spawn, and leaves nothing behind', async () => {
    const { folder } = serve({ 'own.glsl': 'void surface(inout Surface s) { s.color = s.color.grb * 0.987; }' });
    const stage = await frontOn(`<mesh-shape position="4 0 0"></mesh-shape>
      <stage-material id="shared" shading="toon" color="blue">${vertex('v.position.y += 0.0123;')}</stage-material>`);
    stage.capture();
    const { textures, geometries } = stage.stats;
    stage.insertAdjacentHTML(
      'beforeend',
      `<template id="thing">${material(`texture="${STRIPES}" ao-map="${QUARTERS}" subdivisions="2" src="${folder}own.glsl"`)}
        ${BOX}<mesh-shape material="#shared" position="2 0 0"></mesh-shape></template>`,
    );
    stage.step();
    await stage.settled;
    stage.capture();
    let copy;
    const links = linksDuring(() => {
      copy = stage.spawn('#thing');
      expect(huesAt(stage, [-0.25, 0, 0], [2, 0, 0])).to.equal('green blue');
    });
    expect(links).to.equal(0);
    copy.remove();
    byId(stage).thing.remove();
    stage.step();
    await nextTask();
    stage.capture();
    // The two one-pixel stand-ins for maps stay for the life of the page.
    expect(stage.stats.textures).to.be.at.most(textures + 2);
    expect(stage.stats.geometries).to.equal(geometries);
  });
});

describe("a page's three.js material", () => {
  const LAMPS = `${'<stage-light type="point" position="0 50 0" range="1"></stage-light>'.repeat(5)}
    <stage-light type="point" position="0 0 5" color="red" intensity="80"></stage-light>`;

  it('is live as a property, is left as it was, and survives a save and a restart', async () => {
    expect((await loadThree()).MeshBasicMaterial).to.equal(THREE.MeshBasicMaterial);
    const stage =
      await frontOn(`<mesh-shape id="box"></mesh-shape><mesh-shape id="own" color="blue" position="2 0 0"></mesh-shape>
      <backdrop-plane id="wall" size="1" position="-2 0 0"></backdrop-plane>`);
    const { box, own, wall } = byId(stage);
    const paint = new THREE.MeshBasicMaterial({ color: 'red' });
    const before = JSON.stringify(paint);
    paint.addEventListener('dispose', () => expect.fail('it was disposed of'));
    box.material = own.material = wall.material = paint;
    const hues = () => huesAt(stage, [-2, 0, 0], [0, 0, 0], [2, 0, 0]);
    expect(hues()).to.equal('red red blue');
    box.opacity = 0.5;
    expect(colorAt(stage, [0, 0, 0])[0]).to.be.within(100, 140);
    expect(JSON.stringify(paint)).to.equal(before);
    paint.color.set('lime');
    expect(picturesIn(stage)).to.equal(5);
    const save = await stage.save();
    stage.restart();
    await stage.load(save);
    expect(box.material).to.equal(paint);
    expect(hues()).to.equal('green green blue');
    box.material = own.material = wall.material = null;
    expect(picturesIn(stage)).to.equal(0);
  });

  it('keeps its hook and stays live on a plane, which keeps its grid lines', async () => {
    const stage = await frontOn('<backdrop-plane id="wall" size="4" grid-lines position="0.017 0 0"></backdrop-plane>');
    const paint = new THREE.MeshStandardMaterial({ color: 'red' });
    paint.onBeforeCompile = (shader) => {
      shader.fragmentShader = shader.fragmentShader.replace(
        '#include <map_fragment>',
        'diffuseColor.rg = diffuseColor.gr;',
      );
    };
    byId(stage).wall.material = paint;
    expect(huesAt(stage, [0.5, 0.5, 0])).to.equal('green');
    expect(colorAt(stage, [1.017, 0.5, 0])[1]).to.be.below(colorAt(stage, [0.5, 0.5, 0])[1] - 10);
    expect(picturesIn(stage)).to.equal(5);
  });

  it('may be a ShaderMaterial that knows nothing of instancing', async () => {
    const stage = await frontOn('<mesh-shape id="box" position="2 0 0"></mesh-shape>');
    const uniforms = { tint: { value: new THREE.Color('lime') } };
    const fragmentShader = 'uniform vec3 tint; void main() { gl_FragColor = vec4(tint, 1.0); }';
    byId(stage).box.material = new THREE.ShaderMaterial({ uniforms, fragmentShader });
    expect(huesAt(stage, [0, 0, 0], [2, 0, 0])).to.equal('black green');
    uniforms.tint.value.set('blue');
    expect(huesAt(stage, [2, 0, 0])).to.equal('blue');
  });

  it('keeps clustering on, and is lit by the clusters with its own hook in place', async () => {
    const stage = await frontOn(
      `${LAMPS}<mesh-shape id="box" position="-2 0 0"></mesh-shape><scene-group id="group"></scene-group>`,
    );
    const { box, group } = byId(stage);
    box.material = new THREE.MeshLambertMaterial();
    const hooked = new THREE.MeshStandardMaterial();
    hooked.onBeforeCompile = (shader) => {
      shader.vertexShader = shader.vertexShader.replace('#include <begin_vertex>', '$&\ntransformed.x += 2.0;');
    };
    for (const each of [new THREE.MeshPhongMaterial(), hooked])
      group.object3D.add(new THREE.Mesh(new THREE.BoxGeometry(), each));
    expect(huesAt(stage, [-2, 0, 0], [0, 0, 0], [2, 0, 0])).to.equal('red red red');
    // With three's own lights, one more lamp would compile every shader again.
    const links = linksDuring(() => {
      stage.insertAdjacentHTML(
        'beforeend',
        '<stage-light type="point" position="2 0 1.5" color="lime" intensity="60" range="1.5"></stage-light>',
      );
      expect(colorAt(stage, [2, 0, 0])[1]).to.be.above(200);
    });
    expect(links).to.equal(0);
  });
});
