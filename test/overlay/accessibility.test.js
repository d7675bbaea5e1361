import { expect } from '@open-wc/testing';
import { keyPress } from '../support/devices.js';
import { byId, frames, stageOf } from '../support/page.js';
import { FRONT } from './art.js';

const HUD = `${FRONT}<flat-sprite></flat-sprite><mini-map id="map"></mini-map>
  <world-label id="near">Ann</world-label><world-label id="far" position="0 0 30">Bob</world-label>
  <hud-panel id="outer" test="true">Done <hud-panel id="inner" test="true">in <hud-value id="clock" value="time"></hud-value></hud-panel></hud-panel>`;

describe('the HUD for a screen reader', () => {
  it('announces a panel once, and never a value or a label by itself', async () => {
    const stage = await stageOf(HUD);
    stage.draw();
    const { outer, inner, clock, near, far } = byId(stage);
    const [alert, nested, value] = [outer, inner, clock].map(({ elementRecord }) => elementRecord.internals);
    expect([alert.role, nested.role, value.ariaLive]).to.eql(['alert', null, 'off']);
    expect([near, far].map((label) => label.checkVisibility({ visibilityProperty: true }))).to.eql([true, false]);
    expect(stage.shadowRoot.querySelector('.overlay').getAttribute('aria-hidden')).to.equal('true');
    expect([stage, outer, near].flatMap((element) => element.getAnimations({ subtree: true }))).to.eql([]);
  });

  it('has a minimap that is an image with a name', async () => {
    const stage = await stageOf(HUD);
    const { map } = byId(stage);
    const said = () => ['role', 'aria-label'].map((name) => map.shadowRoot.querySelector('canvas').getAttribute(name));
    expect(said()).to.eql(['img', 'Map']);
    map.label = 'Karte';
    stage.step();
    expect([...said(), map.elementRecord.internals.ariaLabel]).to.eql(['img', 'Karte', 'Karte']);
  });
});

describe('a <hud-panel> that scrolls', () => {
  it('can be reached by Tab and keeps scrolling keys from the game, until its content fits', async () => {
    const stage = await stageOf('<hud-panel id="panel"><p id="story" style="height: 900px">Once</p></hud-panel>');
    const { panel, story } = byId(stage);
    const moves = async (key) => {
      await keyPress(key);
      stage.step();
      return stage.input.pressed('move');
    };
    await frames(2);
    expect(panel.getAttribute('tabindex')).to.equal('0');
    stage.focus();
    expect(await moves('ArrowDown')).to.equal(true);
    await keyPress('Tab');
    const scrolled = new Promise((resolve) => panel.addEventListener('scroll', resolve));
    expect([document.activeElement.id, await moves('ArrowDown')]).to.eql(['panel', false]);
    await scrolled;
    story.style.height = '';
    await frames(2);
    expect(panel.hasAttribute('tabindex')).to.equal(false);
  });
});
