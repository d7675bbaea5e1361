import { expect } from '@open-wc/testing';
import { byId, expectNear, expectWarnings, stageOf } from '../support/page.js';
import { colorAt, isBlue, isRed, region } from '../support/pixels.js';

async function sceneOf(markup) {
  const stage =
    await stageOf(`<template id="post"><mesh-shape size="1 2 1" position="0 1 0" color="red"></mesh-shape></template>
    <template id="solid"><rigid-body type="fixed">
      <mesh-shape size="3" position="0 4 0"></mesh-shape>
      <body-collider shape="cylinder" size="1 2 1" position="0 1 0"></body-collider>
    </rigid-body></template>
    <template id="coin"><trigger-zone class="coin"></trigger-zone></template>
    <ground-plane id="ground" size="60 40" position="0 2 0" color="grey"></ground-plane>${markup}`);
  return { stage, ...byId(stage) };
}

const scatter = (attributes) => `<prefab-scatter id="wood" ${attributes}></prefab-scatter>`;
const gap = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

describe('<prefab-scatter>', () => {
  it('is left off a minimap by `match` only if it stands on no ground', async () => {
    const { stage, wood, map } = await sceneOf(`${scatter('template="post" on="#ground" count="9" item-scale="4"')}
      <mini-map id="map" style="width: 100px" range="30" match=".hero"></mini-map>`);
    const showsRed = () => {
      stage.draw();
      const canvas = map.shadowRoot.querySelector('canvas');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.some((red, i) => i % 4 === 0 && red > data[i + 1] + 100);
    };
    expect(showsRed()).to.equal(true);
    wood.removeAttribute('on');
    await stage.settled;
    expect(showsRed()).to.equal(false);
    map.removeAttribute('match');
    expect(showsRed()).to.equal(true);
  });

  it('covers its ground, apart from each other and from what it avoids, the same way each time', async () => {
    const markup = `${scatter('template="post" on="#ground" count="150" spacing="2" avoid="#road, .house" clearance="1.5"')}
      <scene-path id="road" points="-30 2 0; 30 2 0" width="6"></scene-path>
      <rigid-body class="house" type="fixed" position="10 3 12" size="4 2 12" rotation="0 90 0"></rigid-body>`;
    const { wood } = await sceneOf(markup);
    const { places } = wood;
    expect(places).to.have.length(150);
    for (const place of places) {
      const { x, y, z } = place;
      expect(y).to.equal(2);
      expect(Math.abs(z)).to.be.within(4.5, 20);
      expect(Math.hypot(Math.max(0, Math.abs(x - 10) - 6), Math.max(0, Math.abs(z - 12) - 2))).to.be.at.least(1.5);
      expect(places.filter((other) => gap(place, other) < 2)).to.have.length(1);
    }
    expect(Math.min(...places.map(({ x }) => x))).to.be.within(-30, -27);
    expect((await sceneOf(markup)).wood.places).to.eql(places);
    wood.clearance = '1..3';
    wood.count = 30;
    wood.avoid = '#road';
    for (const { z } of wood.places) expect(Math.abs(z)).to.be.within(4, 6);
    const before = wood.places;
    wood.seed = 2;
    expect(wood.places).to.have.length(30).and.not.to.eql(before);
  });

  it('keeps off the copies of an earlier scatter, also when they change', async () => {
    const { wood, first } =
      await sceneOf(`<prefab-scatter id="first" template="solid" size="10" count="6"></prefab-scatter>
      ${scatter('template="post" size="10" avoid="#first"')}`);
    for (const seed of [1, 2]) {
      first.seed = seed;
      const gaps = wood.places.flatMap((place) => first.places.map((other) => gap(place, other)));
      expect(Math.min(...gaps)).to.be.within(1.7, 1.9);
    }
  });

  it('draws any number in the same draw calls with no elements, wherever the camera turns', async () => {
    const { stage, wood, eye } = await sceneOf(`<stage-camera id="eye" position="0 9 0" look-at="20 2 0"></stage-camera>
      ${scatter('template="post" on="#ground" count="100" spacing="3"')}`);
    for (const side of [1, -1]) {
      const { x, z } = wood.places.find((place) => side * place.x > 20);
      eye.lookAt = [x, 3, z];
      expect(isRed(colorAt(stage, [x, 3.7, z]))).to.equal(true);
    }
    const { drawCalls } = stage.stats;
    Object.assign(wood, { spacing: 0, count: 3000 });
    stage.capture();
    expect(stage.stats.drawCalls).to.equal(drawCalls);
    expect(wood.children).to.have.length(0);
    expect(stage.querySelectorAll('mesh-shape')).to.have.length(0);
    for (const away of ['hidden', 'disabled']) {
      wood[away] = true;
      expect(region(stage.capture(), isRed).count).to.equal(0);
      wood[away] = false;
      expect(region(stage.capture(), isRed).count).to.be.above(1000);
    }
    wood.remove();
    expect(region(stage.capture(), isRed).count).to.equal(0);
  });

  it('follows a live material', async () => {
    const { stage, paint } = await sceneOf(`<stage-material id="paint" color="red"></stage-material>
      <template id="ball"><mesh-shape shape="sphere" material="#paint"></mesh-shape></template>
      ${scatter('template="ball" position="0 3 0" size="6"')}`);
    expect(region(stage.capture(), isRed).count).to.be.above(500);
    paint.color = 'blue';
    expect(region(stage.capture(), isRed).count).to.equal(0);
    expect(region(stage.capture(), isBlue).count).to.be.above(500);
  });

  it('makes a fixed body solid at each place and scale, through a restart and a load', async () => {
    const markup = `${scatter('template="solid" on="#ground" count="20" spacing="4" item-scale="2" position="3 0 1" rotation="0 30 0"')}
      <rigid-body id="ball" shape="sphere"></rigid-body>`;
    const { stage, wood, ball } = await sceneOf(markup);
    for (const { x, z } of wood.places) {
      const { element, point } = stage.raycast([x + 0.9, 20, z], [0, -1, 0]);
      expect(element).to.equal(wood);
      expect(point.y).to.be.closeTo(6, 1e-3);
    }
    const drop = () => {
      ball.position = { ...wood.places[0], y: 7 };
      stage.step(40);
      return stage.hash();
    };
    const hash = drop();
    expect(ball.position.y).to.be.closeTo(6.5, 0.02);
    stage.restart();
    expect(drop()).to.equal(hash);
    const other = await sceneOf(markup);
    await other.stage.load(await stage.save());
    other.stage.step(30);
    expect(other.ball.position.y).to.be.closeTo(6.5, 0.02);
  });

  it('gives any other template an element for each place, which saves and restarts know', async () => {
    const markup = scatter('template="coin" on="#ground" count="5"');
    const { stage, wood } = await sceneOf(markup);
    const coinsIn = (root) => [...root.querySelectorAll('.coin')];
    coinsIn(stage).forEach((coin, i) => expect(gap(coin.worldPosition, wood.places[i])).to.be.below(1e-9));
    coinsIn(stage)[3].despawn();
    stage.step();
    const other = await sceneOf(markup);
    await other.stage.load(await stage.save());
    expect(coinsIn(other.stage).map(({ gone }) => gone)).to.eql([false, false, false, true, false]);
    stage.restart();
    expect(coinsIn(stage).map(({ gone }) => gone)).to.eql(Array(5).fill(false));
    wood.count = 2;
    stage.step();
    expect(coinsIn(stage)).to.have.length(2);
  });

  it('lines copies up beside a path, evenly on their own line and facing its way', async () => {
    const { stage, wood } =
      await sceneOf(`<scene-path id="ring" points="10 5 0; 0 5 10; -10 5 0; 0 5 -10" closed smooth></scene-path>
      ${scatter('template="coin" along="#ring" offset="-5" count="8"')}`);
    stage.querySelectorAll('.coin').forEach(({ worldPosition, forward }, i) => {
      const [x, z] = [Math.cos((i * Math.PI) / 4), Math.sin((i * Math.PI) / 4)];
      expectNear(worldPosition, [15 * x, 5, 15 * z], 0.03);
      expectNear(forward, [-z, 0, x], 0.01);
    });
    Object.assign(wood, { stretch: '-10..10', spacing: 4, on: '#ground' });
    expect(wood.places.map(({ y }) => y)).to.eql(Array(8).fill(2));
    wood.places.slice(1).forEach((place, i) => expect(gap(place, wood.places[i])).to.be.closeTo(4, 0.03));
  });

  it('gives one problem for each thing that it cannot do', async () => {
    const cases = [
      ['template="pots"', 'did you mean "post"', 0],
      ['', 'needs the id of a <template>', 0],
      ['template="post" on="#post"', 'expected a <height-field> or a <ground-plane>', 0],
      ['template="post" along="#ground"', 'expected a <scene-path>', 0],
      ['template="post" avoid="#lake"', 'no element has that id', 100],
      ['template="post" size="1" spacing="5"', 'room for only 1', 1],
      ['template="coin" count="200000"', 'element-limit', 0],
      ['template="solid" count="5001"', 'more than 5000 colliders', 5001],
    ];
    for (const [attributes, problem, places] of cases) {
      const { stage, wood } = await sceneOf(scatter(attributes));
      stage.step(2);
      expectWarnings(problem);
      expect(wood.places).to.have.length(places);
    }
  });
});
