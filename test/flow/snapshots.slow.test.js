import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { say, script, send, storyOf, wait } from './story.js';

const LEVEL = `
  <flow-var name="n"></flow-var><p id="sign"></p>
  <flow-activator id="bell"><flow-set name="mine" value="random()" local></flow-set>${wait(3)}<flow-set name="n" value="n + mine"></flow-set></flow-activator>
  <flow-activator id="power"></flow-activator>
  <object-activator id="door">${wait(4)}<flow-attr target="sign" name="title" value="{n}"></flow-attr></object-activator>
  <dialogue-box id="box"><template data-entry="ask"><p>At {n}.</p><p>Well?</p><button value="1">A</button><button value="2">B</button></template></dialogue-box>
  <flow-script id="s">
    <flow-var name="pick"></flow-var>
    <flow-start><flow-while test="true">
      <flow-any>${wait(7)}<flow-steps><flow-wait event="knock"></flow-wait>${say('knock')}</flow-steps></flow-any>${say('lap')}
    </flow-while></flow-start>
    <flow-start><flow-wait until="n > 1"></flow-wait>${say('rich')}</flow-start>
    <flow-on every="0.07" repeat>${say('beat')}</flow-on>
    <flow-on activator="bell" when="power">
      <flow-all><flow-dialogue entry="ask" into="pick"></flow-dialogue><flow-activate target="door" feedback></flow-activate></flow-all>
      <flow-set name="story" value="story + pick"></flow-set>
    </flow-on>
    <flow-on activator="power" repeat><flow-dialogue entry="ask"></flow-dialogue></flow-on>
  </flow-script>`;

const MOVES = {
  rest: () => {},
  bell: ({ bell }) => bell.activate(),
  power: ({ power }) => power.activate(),
  knock: ({ stage }) => send(stage, 'knock'),
  answer: ({ box }) => (box.line?.choices.length ? box.choose(1) : box.next()),
  again: ({ s }) => (s.stop(), s.start()),
};

/** The hash, and what a player would see, after each move. */
function play(page, moves) {
  return moves.map((move) => {
    MOVES[move](page);
    return [page.told(), page.stage.hash(), page.sign.title, page.box.shadowRoot.textContent];
  });
}

describe('a waiting script', () => {
  it('carries on from the middle of a wait and of a race', async () => {
    const { stage, told } = await storyOf(
      script(`${wait(4)}${say('waited')}
        <flow-any><flow-steps>${wait(4)}${say('time')}</flow-steps><flow-steps><flow-wait event="bell"></flow-wait>${say('bell')}</flow-steps></flow-any>`),
    );
    told(2);
    const inWait = stage.snapshot();
    told(4);
    const inRace = stage.snapshot();
    expect(told(10)).to.equal('waited time');
    stage.restore(inRace);
    send(stage, 'bell');
    expect(told(10)).to.equal('waited bell');
    stage.restore(inWait);
    expect([told(2), told()]).to.eql(['', 'waited']);
  });

  it('keeps a queued signal', async () => {
    const { stage, told, a } = await storyOf(`<flow-activator id="a">${say('x')}</flow-activator>`);
    const idle = stage.hash();
    a.activate();
    expect(stage.hash()).to.not.equal(idle);
    const snapshot = stage.snapshot();
    told();
    stage.restore(snapshot);
    expect([told(0), told()]).to.eql(['', 'x']);
  });

  it('plays the same after a restore at any step, after a restart, and on another stage', async () => {
    const [page, twin] = [await storyOf(LEVEL), await storyOf(LEVEL)];
    const fresh = page.stage.hash();
    const moves = fc.array(fc.constantFrom(...Object.keys(MOVES), 'rest', 'answer'), { maxLength: 40, size: 'max' });
    const property = fc.property(moves, moves, (before, after) => {
      page.stage.restart();
      twin.stage.restart();
      expect(page.stage.hash()).to.equal(fresh);
      const start = play(page, before);
      const [snapshot, hash] = [page.stage.snapshot(), page.stage.hash()];
      const rest = play(page, after);
      page.stage.restore(snapshot);
      expect(page.stage.hash()).to.equal(hash);
      expect(play(page, after)).to.eql(rest);
      expect(play(twin, [...before, ...after])).to.eql([...start, ...rest]);
    });
    fc.assert(property, { seed: 4, numRuns: 40 });
  });
});
