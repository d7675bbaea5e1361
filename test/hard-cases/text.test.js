import { expect } from '@open-wc/testing';
import { byId, expectWarnings, stageOf } from '../support/page.js';

const TEXT = `"'><b>bold</b><img src=x onerror=alert(1)>`;
const escaped = TEXT.replace(/["<]/g, (sign) => `&#${sign.charCodeAt(0)};`);

describe('hard cases of text', () => {
  it('dialogue, variables and parameters are shown as text', async () => {
    const stage =
      await stageOf(`<flow-var name="said" value="${escaped}"></flow-var><hud-value id="value" value="said"></hud-value>
      <template id="sign"><p id="words" title="{words}">{words}</p></template>
      <prefab-copy template="sign" data-words="${escaped}"></prefab-copy>
      <dialogue-box id="box" speed="0"><template data-entry="hi"><p data-speaker="{said}">{said}</p><button>{said}</button></template></dialogue-box>
      <flow-script><flow-start>
        <flow-attr target="value" name="digits" value="1"></flow-attr>
        <flow-attr target="words" name="lang" value="{said}"></flow-attr><flow-dialogue entry="hi"></flow-dialogue>
      </flow-start></flow-script>`);
    stage.step(2);
    stage.draw();
    const { value, words, box } = byId(stage);
    const parts = [...box.shadowRoot.querySelectorAll('[part=speaker], [part=text], [part~=choice]')];
    const shown = [value, words, ...parts].map(({ textContent }) => textContent);
    expect([...shown, words.title, words.lang]).to.eql(Array(7).fill(TEXT));
    expect([stage, box.shadowRoot].map((root) => root.querySelector('b, img'))).to.eql([null, null]);
  });

  for (const [name, value] of [
    ['onclick', 'alert(1)'],
    ['OnPointerDown', 'alert(1)'],
    ['href', 'javascript:alert(1)'],
    ['href', ' JaVa&#9;Script:alert(1)'],
  ]) {
    it(`neither a parameter nor a flow can write ${name}="${value}"`, async () => {
      const stage = await stageOf(`<template id="link"><a id="stamped" ${name}="{code}"></a></template>
        <prefab-copy template="link" data-code="${value}"></prefab-copy><a id="written"></a>
        <flow-script><flow-start><flow-attr target="written" name="${name}" value="${value}"></flow-attr></flow-start></flow-script>`);
      stage.step();
      const { stamped, written } = byId(stage);
      expect([stamped.getAttribute(name), written.getAttribute(name)]).to.eql([null, null]);
      expectWarnings('a parameter may not fill', 'a flow may not write that');
    });
  }
});
