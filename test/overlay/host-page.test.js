import { expect } from '@open-wc/testing';
import { byId, expectNear, mount } from '../support/page.js';
import { isRed, region } from '../support/pixels.js';
import { FRONT } from './art.js';

const GAME = `<hybrid-stage manual quality="low" background="black">${FRONT}
  <flat-sprite at="-4 2" color="red"></flat-sprite>
  <world-label id="label" at="2 3">Here</world-label>
  <mini-map id="map" range="10" style="width: 50px"></mini-map>
  <hud-panel id="panel"><hud-value id="value" value="-12"></hud-value></hud-panel>
</hybrid-stage>`;

const RESET = '* { margin: 0; padding: 0; box-sizing: border-box }';
const HOSTS = {
  'under a transform': '.host { transform: scale(0.5) }',
  'under zoom': '.host { zoom: 2; width: 320px }',
  'from right to left': '.host { direction: rtl }',
  'in centred text': '.host { text-align: center; text-indent: 2em }',
  'under a reset': `${RESET} canvas, svg { max-width: 100%; height: auto }`,
  'under a reset in a layer': `@layer base { ${RESET} * { border: 0 solid } canvas { display: block } [hidden] { display: none !important } }`,
};

async function hosted(css) {
  const stage = mount(`<style>${css}</style><div class="host">${GAME}</div>`).querySelector('hybrid-stage');
  await stage.ready;
  await stage.settled;
  stage.draw();
  /** In the stage's own pixels. */
  const boxOf = (element) => {
    const [box, whole] = [element, stage].map((each) => each.getBoundingClientRect());
    const scale = 320 / whole.width;
    const [width, height] = [box.width * scale, box.height * scale];
    return {
      x: (box.left - whole.left) * scale + width / 2,
      y: (box.top - whole.top) * scale + height / 2,
      width,
      height,
    };
  };
  return { ...byId(stage), stage, boxOf, canvas: stage.shadowRoot.querySelector('.overlay') };
}

describe('the 2D layer and the HUD in a page', () => {
  for (const [host, css] of Object.entries(HOSTS)) {
    it(`are positioned correctly ${host}`, async () => {
      const { stage, label, map, panel, value, canvas, boxOf } = await hosted(css);
      expect(boxOf(canvas)).to.eql({ x: 160, y: 90, width: 320, height: 180 });
      expect(canvas.width).to.equal(css.includes('zoom') ? 640 : 320);
      expectNear(region(stage.capture(), isRed), [80, 130], 8);
      expectNear(boxOf(label), [200, 150], 0.5);
      expect(boxOf(map)).to.eql({ x: css.includes('rtl') ? 37 : 283, y: 37, width: 50, height: 50 });
      expect(boxOf(map.shadowRoot.querySelector('canvas'))).to.eql(boxOf(map));
      expectNear(boxOf(panel), [160, 90], 0.5);
      expect(boxOf(panel).height - boxOf(value).height).to.be.above(30);
      const range = new Range();
      const [minus, digit] = [0, 1].map((at) => {
        range.setStart(value.firstChild, at);
        range.setEnd(value.firstChild, at + 1);
        return range.getBoundingClientRect().left;
      });
      expect(minus, 'the sign comes first').to.be.below(digit);
    });
  }

  it("leave a panel where the page's own rules put it, under a reset too", async () => {
    const corner = await hosted(`${RESET} hud-panel { top: 10px; left: 10px }`);
    expect([corner.panel.offsetLeft, corner.panel.offsetTop]).to.eql([10, 10]);
    for (const css of [`${RESET} hud-panel { all: unset }`, 'hud-panel { margin: 0; padding: 0 }'])
      expect(getComputedStyle((await hosted(css)).panel).padding).to.equal('0px');
  });
});
