import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { analyze } from '../../scripts/manifest/analyze.mjs';
import { referenceOf } from '../../scripts/manifest/reference.mjs';

const manifest = await analyze(['test/tooling/fixtures/lamps.ts']);
const lamp = manifest.modules[0].declarations.find(({ tagName }) => tagName === 'desk-lamp');
const attribute = (name) => lamp.attributes.find((found) => found.name === name);

describe('the manifest', () => {
  it('uses the declared name of an attribute, and gives its default as a page would write it', () => {
    const { fieldName, description, default: initial } = attribute('points-to');
    assert.deepEqual([fieldName, description, initial], ['aim', 'Where it shines.', '0 1 0']);
  });

  it('includes inherited attributes, in kebab case and with their range', () => {
    const { inheritedFrom, description, expects, default: initial } = attribute('dim-level');
    assert.deepEqual(
      [inheritedFrom.name, description, expects, initial],
      ['Lamp', 'How bright it is.', 'a number from 0 to 1', '0.5'],
    );
  });

  it("gives an overriding attribute its own default and its parent's description", () => {
    const { inheritedFrom, description, default: initial } = attribute('watts');
    assert.deepEqual([inheritedFrom, description, initial], [undefined, 'Its power.', '25']);
  });

  it('marks commands', () => {
    assert.equal(
      lamp.members
        .filter(({ command }) => command)
        .map(({ name }) => name)
        .join(),
      'flicker',
    );
  });

  it('leaves out private, protected and internal members', () => {
    assert.deepEqual(lamp.members.map(({ name }) => name).sort(), ['aim', 'count', 'dimLevel', 'flicker', 'watts']);
  });

  it('makes a reference page that lists what is shared once', () => {
    const page = referenceOf(manifest);
    assert.equal(page.split('`dim-level`').length, 2);
    for (const text of ['### `<desk-lamp>`', '[Lamp](#lamp)', '`flicker()`', '`lamp-lit`', '`shade`']) {
      assert.ok(page.includes(text), text);
    }
  });
});
