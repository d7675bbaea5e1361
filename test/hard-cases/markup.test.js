import { expect } from '@open-wc/testing';
import { keywordsOf, TAGS } from '../support/manifest.js';
import { byId, expectWarnings, listen, mount, stageOf } from '../support/page.js';

describe('hard cases of markup', () => {
  const asMeant = [
    ['position', '1, 2, 3', { x: 1, y: 2, z: 3 }],
    ['position', '1,2,3', { x: 1, y: 2, z: 3 }],
    ['position', ' \u22121\u00a0 2e1\n.5 ', { x: -1, y: 20, z: 0.5 }],
    ['position', '1,5 2 0', { x: 1.5, y: 2, z: 0 }],
    ['position', '1,5, 2,5, 0', { x: 1.5, y: 2.5, z: 0 }],
    ['position', '1,5 2', { x: 1, y: 5, z: 2 }],
    ['velocity', '0', { x: 0, y: 0, z: 0 }],
    ['size', '2', { x: 2, y: 2, z: 2 }],
    ['size', '1,5', { x: 1.5, y: 1.5, z: 1.5 }],
    ['mass', '1,5', 1.5],
    ['shape', ' Sphere', 'sphere'],
    ['ccd', '', true],
    ['ccd', 'False', false],
    ['hidden', 'false', false],
    ['lock', 'X, rotation', ['x', 'rotation']],
    ['color', 'oklch(70% 0.2 140)', 'oklch(70% 0.2 140)'],
  ];
  for (const [name, text, value] of asMeant) {
    it(`reads ${name}=${JSON.stringify(text)}`, async () => {
      const stage = await stageOf(`<rigid-body ${name}="${text}"></rigid-body>`);
      expect(stage.firstElementChild[name]).to.eql(value);
    });
  }

  const bad = [
    ['mass', 'heavy', 'expected a number above 0; using 1.'],
    ['mass', '0', 'expected a number above 0; using 1.'],
    ['mass', '1e999', 'expected a number above 0; using 1.'],
    ['mass', '1e12', 'expected a number above 0 (no number may be beyond ±1e9); using 1.'],
    ['mass', '0x10', 'expected a number above 0; using 1.'],
    ['size', '-1', 'expected one or three numbers above 0, like "1 2 3"; using 1 1 1.'],
    ['size', '1 0 1', 'only a plane or a disc has no height'],
    ['position', 'NaN 0 0', 'expected three numbers, like "1 2 3"; using 0 0 0.'],
    ['position', '5', 'expected three numbers'],
    ['shape', 'spere', '(did you mean "sphere"?); using box.'],
    ['type', 'static', '(did you mean "fixed"?); using dynamic.'],
    ['color', 'reddish', 'expected a CSS colour'],
    ['plane', 'a[', 'expected an id or a CSS selector'],
    ['fog', '9', 'there is no such attribute (it belongs on <stage-sky>)'],
    ['colour', 'red', 'there is no such attribute (did you mean "color"?)'],
  ];
  for (const [name, text, cure] of bad) {
    it(`reports one problem for ${name}="${text}", and the body still falls`, async () => {
      const stage = mount(
        `<hybrid-stage manual><rigid-body id="crate" ${name}="${text}"></rigid-body></hybrid-stage>`,
      ).firstElementChild;
      const events = listen(stage, 'stage-problem');
      await stage.ready;
      stage.step(30);
      const crate = stage.firstElementChild;
      expectWarnings(cure);
      expect(stage.problems).to.have.length(1);
      expect(events.details).to.eql(stage.problems);
      expect(stage.problems[0]).to.include({ element: crate, attribute: name });
      expect(stage.problems[0].message).to.contain(`<rigid-body id="crate"> ${name}="${text}": `);
      expect(crate.position.y).to.be.below(-1);
    });
  }

  it('reads every keyword in capitals, and every boolean as "false"', () => {
    let read = 0;
    for (const { tagName, attributes } of TAGS) {
      for (const attribute of attributes) {
        const element = document.createElement(tagName);
        const isBoolean = attribute.type?.text === 'boolean';
        for (const word of isBoolean ? [true, false] : keywordsOf(attribute)) {
          element.setAttribute(attribute.name, ` ${String(word).toUpperCase()}\u00a0`);
          expect([element[attribute.fieldName]].flat(), `<${tagName} ${attribute.name}>`).to.eql([word]);
          read++;
        }
      }
    }
    expect(read).to.be.above(400);
  });

  for (const tag of [
    'rigid-body',
    'character-body',
    'destroyable-prop',
    'stage-light',
    'flow-var name="n"',
    'input-action name="n"',
  ]) {
    it(`names self-closing tags as the cause when <${tag} /> swallows a body`, async () => {
      const stage = await stageOf(`<${tag} /><rigid-body position="3 0 0" />`);
      expectWarnings('self-closing tag');
      expect(stage.step(3)).to.equal(3);
    });
  }

  it('reports a missing target, with the id that was meant, and the flow goes on', async () => {
    const stage = await stageOf(`<mesh-shape id="door"></mesh-shape><flow-script><flow-start>
      <flow-do target="#Door" action="hide"></flow-do><flow-set name="done" value="1"></flow-set></flow-start></flow-script>`);
    stage.step();
    expectWarnings('no element has that id or matches that selector (did you mean "door"?)');
    expect(stage.vars.done).to.equal(1);
  });

  it('names a zone with no action, a command with no dashes, and a vector with no brackets', async () => {
    const stage = await stageOf(`<trigger-zone id="zone"><flow-activator event="zone-use">
      <flow-do action="look-at" args="0 5 0"></flow-do></flow-activator></trigger-zone>
      <button id="button" commandfor="zone" command="hide">Hide</button>`);
    byId(stage).button.click();
    expectWarnings('write a vector as a list, like [0, 5, 0]', 'add action="use"', 'expected "--hide"');
  });
});
