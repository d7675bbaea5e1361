import { expect } from '@open-wc/testing';
import { TAGS } from '../support/manifest.js';
import { expectWarnings, stageOf } from '../support/page.js';

/** An attribute's value, and its problem if it has one. */
function read(tag, name, text) {
  const element = document.createElement(tag);
  element.setAttribute(name, text);
  const { fieldName } = TAGS.find(({ tagName }) => tagName === tag).attributes.find((known) => known.name === name);
  return { value: element[fieldName], problem: element.elementRecord.takeDiagnostics()[0]?.text };
}

describe('a comma before exactly three digits', () => {
  for (const [tag, name, text, spellings] of [
    ['rigid-body', 'mass', '1,500', '"1500" or "1.500"'],
    ['rigid-body', 'mass', ' 1,000,000 ', '"1000000"'],
    ['rigid-body', 'gravity-scale', '\u22121,500', '"\u22121500" or "\u22121.500"'],
    ['hybrid-stage', 'element-limit', '100,000', '"100000" or "100.000"'],
    ['rigid-body', 'position', '1,500 2 0', '"1500 2 0" or "1.500 2 0"'],
    ['rigid-body', 'position', '0, 1,500, 0', '"0, 1500, 0" or "0, 1.500, 0"'],
    ['rigid-body', 'size', '1,500', '"1500" or "1.500"'],
    ['ground-plane', 'size', '1,500', '"1500" or "1.500" or "1 500"'],
    ['particle-emitter', 'speed', '1,500', '"1500" or "1.500" or "1 500"'],
    ['particle-emitter', 'speed', '0,125', '"0.125" or "0 125"'],
    ['particle-emitter', 'speed', '1,000..2,000', '"1000..2000" or "1.000..2.000"'],
    ['particle-emitter', 'glow', '1,500', '"1500" or "1.500"'],
    ['stage-camera', 'look-at', '1,500 0 0', '"1500 0 0" or "1.500 0 0"'],
    ['mesh-shape', 'profile', '1 0; 1,500 1; 0 3', '"1 0; 1500 1; 0 3" or "1 0; 1.500 1; 0 3"'],
    ['flow-var', 'value', '1,000', '"1000" or "1.000"'],
    ['flow-wait', 'seconds', '1,500', '"1500" or "1.500"'],
  ]) {
    it(`is a problem in <${tag} ${name}="${text}">`, () => {
      expect(read(tag, name, text).problem).to.contain(`expected ${spellings}, since a comma before three digits`);
    });
  }

  for (const [name, text, value] of [
    ['mass', '1,5', 1.5],
    ['mass', '1,50', 1.5],
    ['mass', '1,5000', 1.5],
    ['mass', '0,125', 0.125],
    ['position', '0,100,0', { x: 0, y: 100, z: 0 }],
    ['position', '100,200,300', { x: 100, y: 200, z: 300 }],
    ['position', '1, 500, 0', { x: 1, y: 500, z: 0 }],
    ['position', '0,125 2 -0,250', { x: 0.125, y: 2, z: -0.25 }],
    ['size', '100,200,300', { x: 100, y: 200, z: 300 }],
    ['at', '100,200', { x: 100, y: 200 }],
  ]) {
    it(`is unambiguous in ${name}="${text}"`, () => {
      expect(read('rigid-body', name, text)).to.eql({ value, problem: undefined });
    });
  }

  it('is never silently accepted by an attribute that takes one number', () => {
    const numeric = TAGS.flatMap(({ tagName, attributes }) =>
      attributes.filter(({ type }) => /\bnumber\b|^Range/.test(type.text)).map(({ name }) => [tagName, name]),
    );
    expect(numeric).to.have.length.above(150);
    expect(numeric.filter(([tag, name]) => !read(tag, name, '1,000').problem)).to.eql([]);
  });

  it('is a problem in a parameter', async () => {
    await stageOf(`<template id="t"><rigid-body mass="{mass}"></rigid-body></template>
      <prefab-copy template="t" data-mass="1,500"></prefab-copy>`);
    expectWarnings('mass="1,500": expected "1500" or "1.500"');
  });

  it("is a problem in a dialogue's choice", async () => {
    const stage = await stageOf(`
      <dialogue-box><template data-entry="bid"><p>How much?</p><button value="1,000">All</button></template></dialogue-box>
      <flow-script><flow-start><flow-dialogue entry="bid"></flow-dialogue></flow-start></flow-script>`);
    stage.step(2);
    expectWarnings('value="1,000": expected "1000" or "1.000"');
  });

  it('is a problem in an expression, and in the data-* that one reads', async () => {
    const stage = await stageOf(`
      <rigid-body id="crate" data-price="1,500" data-weight="1,5"></rigid-body>
      <flow-var name="a"></flow-var>
      <flow-script>
        <flow-start><flow-set name="a" value="1,500"></flow-set></flow-start>
        <flow-start><flow-set name="a" value="a + 2,500"></flow-set></flow-start>
        <flow-start><flow-set name="a" value="max(a, 3,000)"></flow-set></flow-start>
        <flow-start><flow-do target="crate" action="hurt" args="4,500"></flow-do></flow-start>
        <flow-start><flow-set name="a" value="get('#crate', 'dataset.price')"></flow-set></flow-start>
        <flow-start><flow-set name="a" value="get('#crate', 'dataset.weight') + max(0,100,0)"></flow-set></flow-start>
      </flow-script>`);
    stage.step(2);
    expectWarnings(
      '"1500" or "1.500"',
      '"2500" or "2.500"',
      '"3000" or "3.000"',
      '"4500" or "4.500"',
      'data-price="1,500": expected "1500" or "1.500"',
    );
    expect(stage.vars.a).to.equal(101.5);
  });
});
