import { expect } from '@open-wc/testing';
import { pageRenderer } from '../../src/render/renderer/page-renderer.js';
import { expectWarnings } from '../support/page.js';
import { isGreen, isRed, region } from '../support/pixels.js';
import { found, sceneOf, wall } from './scene.js';

const text = (content, attributes = '') =>
  `<mesh-text id="text" ${attributes} size="4" color="red" font="sans-serif">${content}</mesh-text>`;

/** The browser's own picture of a line, where `text()` draws it. */
function reference(line, direction) {
  const context = new OffscreenCanvas(320, 180).getContext('2d');
  Object.assign(context, { font: '40px sans-serif', textAlign: 'center', fillStyle: 'red', direction });
  context.fillText(line, 160, 90 + 0.36 * 40);
  return context.getImageData(0, 0, 320, 180).data;
}

describe('<mesh-text>', () => {
  it('shapes and orders text as the browser does, in any script, and as text', async () => {
    const { stage, text: tag } = await sceneOf(text(''));
    for (const [line, direction] of [
      ['AVa <b> 42', 'ltr'],
      ['مرحبا 12 ok!', 'rtl'],
      ['a שלום עולם', 'ltr'],
      ['Привет e\u0301', 'ltr'],
    ]) {
      tag.textContent = line;
      const [own, wanted] = [stage.capture().data, reference(line, direction)];
      let [ink, wrong] = [0, 0];
      for (let i = 0; i < own.length; i += 4) {
        ink += wanted[i + 3] > 127;
        wrong += Math.abs(own[i] - wanted[i + 3]) > 200;
      }
      expect(ink, line).to.be.above(500);
      expect(wrong / ink, line).to.be.below(0.1);
    }
  });

  it('has edges a pixel wide when a letter fills the picture', async () => {
    const { stage } = await sceneOf(text('O', 'size="22"'));
    const image = stage.capture();
    const solid = region(image, ([red]) => red > 240).count;
    expect(solid).to.be.above(4000);
    expect(region(image, ([red]) => red > 15 && red <= 240).count / solid).to.be.below(0.15);
  });

  it('breaks, wraps and aligns lines, and draws a stroke', async () => {
    const { stage, text: tag } = await sceneOf(text('\n   HH HH<br>\n   HH HH\n', 'size="2"'));
    const two = found(stage);
    expect(two.height).to.be.closeTo(2.4 + 1.45, 0.3);
    tag.maxWidth = 4;
    expect(found(stage).height).to.be.closeTo(two.height + 4.8, 0.3);
    tag.align = 'left';
    expect(found(stage).left).to.be.closeTo(0.1, 0.2);
    expect(found(stage, isGreen).count).to.equal(0);
    tag.stroke = 'lime';
    expect(found(stage, isGreen).count).to.be.above(300);
    Object.assign(tag, { stroke: null, outline: 'lime 2' });
    await stage.settled;
    expect(found(stage, isGreen).count).to.be.above(300);
  });

  it('faces the camera as a billboard, and shows through a wall on top', async () => {
    const { stage, text: tag } = await sceneOf(wall() + text('H', 'position="0 0 -3" rotation="0 90 0" in-front'));
    expect(found(stage).count).to.equal(0);
    tag.billboard = true;
    expect(found(stage).count).to.be.above(100);
    tag.inFront = false;
    expect(found(stage).count).to.equal(0);
  });

  it('follows a <hud-value>, and a font that comes late', async () => {
    const { stage, text: tag } = await sceneOf(
      `<flow-var name="n" value="1"></flow-var>${text('i<hud-value value="n"></hud-value>', 'font="Late, sans-serif"')}`,
    );
    stage.step();
    const short = found(stage).width;
    stage.vars.n = 111;
    stage.step();
    const before = found(stage).width;
    expect(before).to.be.above(short + 3);
    const face = await new FontFace('Late', 'local("DejaVu Sans Mono"), local("Menlo"), local("Consolas")', {
      sizeAdjust: '200%',
    }).load();
    document.fonts.add(face);
    try {
      expect(found(stage).width).to.be.above(1.5 * before);
    } finally {
      document.fonts.delete(face);
    }
    tag.font = '3 blind mice';
    stage.draw();
    expectWarnings('expected a font');
  });

  it('draws 300 numbers in one call, with no new shader and only ten glyphs, and then rests', async () => {
    const { stage } = await sceneOf(
      '<template id="hit"><mesh-text color="red" size="1" billboard>{n}</mesh-text></template>',
    );
    stage.draw();
    stage.draw();
    const [{ drawCalls }, shaders] = [stage.stats, pageRenderer().three.info.programs.length];
    const { prototype } = CanvasRenderingContext2D;
    const { fillText } = prototype;
    let glyphs = 0;
    prototype.fillText = function (...args) {
      glyphs++;
      fillText.apply(this, args);
    };
    try {
      for (let n = 0; n < 300; n++) stage.spawn('hit', { n, position: [(n % 20) - 10, Math.floor(n / 20) - 7, 0] });
      expect(region(stage.capture(), isRed).count).to.be.above(2000);
    } finally {
      prototype.fillText = fillText;
    }
    expect(glyphs).to.equal(10);
    expect(stage.stats.drawCalls).to.equal(drawCalls + 1);
    expect(pageRenderer().three.info.programs).to.have.length(shaders);
    const { frames } = stage.stats;
    for (let i = 0; i < 3; i++) stage.advance(1 / 60);
    expect(stage.stats.frames).to.equal(frames);
  });

  it('keeps its picture when other words fill the atlas, and cuts text at its limit', async () => {
    const {
      stage,
      text: tag,
      other,
    } = await sceneOf(
      `${text('Keep')}<mesh-text id="other" size="0.2" color="blue" max-width="30" position="0 6 0"></mesh-text>`,
    );
    const before = found(stage);
    for (const first of 'ab') {
      other.textContent = Array.from(
        { length: 90 },
        (_, i) => first + String.fromCharCode(97 + (i % 26), 97 + Math.floor(i / 26)) + 'word',
      ).join(' ');
      expect(found(stage)).to.eql(before);
    }
    tag.textContent = '1 '.repeat(6000);
    stage.draw();
    expectWarnings('more than 10,000 characters');
  });
});
