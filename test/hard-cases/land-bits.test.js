import { expect } from '@open-wc/testing';
import { byId, stageOf } from '../support/page.js';

/** FNV-1a over every bit of the numbers. */
function digestOf(numbers) {
  const bytes = new Uint8Array(Float64Array.from(numbers).buffer);
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5).toString(16);
}

// This file runs in Firefox and WebKit too. A change to these digests also changes the worlds of saved games and recordings.
describe('in every browser', () => {
  it('heights, paths and scatter are the same to the last bit', async () => {
    const stage = await stageOf(`<template id="post"><mesh-shape></mesh-shape></template>
      <height-field id="land" position="5 2 0" rotation="0 25 0" size="100 16 100" noise="3">
        <scene-path id="road" points="30 0; 4 9 31; -33 2; 0 -28" closed smooth width="6"></scene-path>
        <prefab-scatter id="wood" template="post" count="200" slope="25" patches="20" spacing="2" avoid="#road" lean></prefab-scatter>
        <prefab-scatter id="row" template="post" along="#road" offset="5" spacing="4"></prefab-scatter>
      </height-field>`);
    const { land, road, wood, row } = byId(stage);
    const steps = Array.from({ length: 200 }, (_, i) => i);
    const numbersOf = (points) => points.flatMap(({ x, y, z }) => [x, y, z]);
    expect(wood.places).to.have.length(200);
    expect({
      heights: digestOf(steps.map((i) => land.heightAt(0.31 * i - 28, ((7 * i) % 61) - 30))),
      path: digestOf(numbersOf(steps.flatMap((i) => [road.positionAt(i, 2), road.directionAt(i)]))),
      scatter: digestOf(numbersOf([...wood.places, ...row.places])),
    }).to.eql({ heights: '75889c34', path: 'acea627e', scatter: '88134eee' });
  });
});
