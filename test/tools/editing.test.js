// The inspector, the flow editor and the checker, from the source. test/pages and test/package try them in full.
import { expect } from '@open-wc/testing';
import { check } from '../../src/check.js';
import { byId, frames, mount, stageOf } from '../support/page.js';
import { forgetDrafts } from './forget-drafts.js';

/** Searches shadow roots too. */
const queryAll = (root, selector) =>
  [root, ...root.querySelectorAll('*')].flatMap((element) => [
    ...(element.matches?.(selector) ? [element] : []),
    ...(element.shadowRoot ? queryAll(element.shadowRoot, selector) : []),
  ]);

/** Draws frames until there is a match whose text has `text` in it. */
async function shown(stage, root, selector, text = '') {
  for (let tries = 0; tries < 300; tries++) {
    stage.advance(0);
    await frames(1);
    const found = queryAll(root, selector).find(({ textContent }) => textContent.includes(text));
    if (found) return found;
  }
  throw new Error(`Nothing is ${selector} with "${text}".`);
}

describe('the developer tools', () => {
  afterEach(forgetDrafts);

  it("write a field of the inspector to the element's attribute", async () => {
    const stage = await stageOf(
      '<scene-group id="hill"></scene-group><flow-var id="lives" name="lives"></flow-var>',
      'inspect',
    );
    (await shown(stage, stage, '.row', '#lives')).click();
    const field = await shown(stage, stage, 'input[aria-label=name]');
    field.value = 'hearts';
    field.dispatchEvent(new Event('change', { bubbles: true }));
    expect(byId(stage).lives.getAttribute('name')).to.equal('hearts');
  });

  it("add a node from the flow editor's palette to the script", async () => {
    const [graph, stage] = mount(`<flow-graph editable></flow-graph><hybrid-stage manual>
      <flow-script><flow-start><flow-log message="a"></flow-log></flow-start></flow-script></hybrid-stage>`).children;
    (await shown(stage, graph, '[aria-label="Add Wait"]')).click();
    expect(stage.querySelectorAll('flow-start > flow-wait').length).to.equal(1);
  });

  it('find a misspelt attribute with no stage', async () => {
    const page = new TextEncoder().encode('<hybrid-stage><rigid-body colour="red"></rigid-body></hybrid-stage>');
    const disk = { read: () => page.buffer, list: () => [], root: null };
    const manifest = await (await fetch('/custom-elements.json')).json();
    const findings = check([new URL('file:///game/index.html')], disk, manifest);
    expect(findings.length).to.equal(1);
    expect(findings[0].message).to.contain('did you mean "color"');
  });
});
