import { expect } from '@open-wc/testing';
import { byId, stageOf } from '../support/page.js';

const ROAD = '<scene-path id="road" points="30 0; 0 30; -30 0; 0 -30" closed smooth width="6"></scene-path>';

async function landOf(markup) {
  const stage = await stageOf(`<template id="post"><mesh-shape></mesh-shape></template>
    <height-field id="land" position="5 2 0" size="100 16 100" noise="3">${markup}</height-field>`);
  return { stage, ...byId(stage) };
}

describe('on a height field', () => {
  it('a path with no heights keeps to the land, also when that changes', async () => {
    const { land, path } = await landOf('<scene-path id="path" points="-40 -10; 40 10"></scene-path>');
    for (const noise of [3, 4]) {
      land.noise = noise;
      for (let metres = 0; metres < path.length; metres += 3) {
        const { x, y, z } = path.positionAt(metres);
        expect(y).to.be.closeTo(land.heightAt(x, z), 0.25);
      }
    }
  });

  it('a road stays over the land, and meets it with no step', async () => {
    const { stage, land, road } = await landOf(ROAD);
    const heights = [];
    for (let metres = 0; metres < road.length; metres += 7) {
      const hits = Array.from({ length: 41 }, (_, i) => {
        const { x, z } = road.positionAt(metres, i / 4 - 5);
        return stage.raycast([x, 50, z], [0, -1, 0]);
      });
      expect(hits.slice(8, 33).every(({ element }) => element === road)).to.equal(true);
      expect([hits[0].element, hits[40].element]).to.eql([land, land]);
      hits.slice(1).forEach(({ point }, i) => expect(point.y).to.be.closeTo(hits[i].point.y, 0.05));
      heights.push(hits[20].point.y);
    }
    expect(Math.max(...heights) - Math.min(...heights)).to.be.above(2);
  });

  it('a scatter stands on the levelled land, within its slope and height', async () => {
    const { land, road, wood } = await landOf(
      `<prefab-scatter id="wood" template="post" count="300" slope="12" height="6" avoid="#road"></prefab-scatter>${ROAD}`,
    );
    for (const width of [6, 14]) {
      road.width = width;
      expect(wood.places).to.have.length(300);
      for (const { x, y, z } of wood.places) {
        expect(y).to.equal(land.heightAt(x, z)).and.to.be.at.least(6);
        expect(land.normalAt(x, z).y).to.be.above(Math.cos(Math.PI / 9));
        expect(Math.abs(Math.hypot(x - 5, z) - 30)).to.be.above(width / 2 + 0.5);
      }
    }
  });
});
