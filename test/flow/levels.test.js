import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { listen, stepUntil } from '../support/page.js';
import { say, script, storyOf, wait } from './story.js';

const TERMINAL = `
  <ground-plane size="20 20"></ground-plane>
  <character-body position="0 0.9 0"><player-control></player-control></character-body>
  <flow-activator id="power"></flow-activator>
  <trigger-zone size="3" action="use"><flow-activator id="terminal" event="zone-use"></flow-activator></trigger-zone>
  <rigid-body id="slab" type="kinematic" position="4 1.5 -6" size="2 3 0.2">
    <pose-tween id="slide" to-position="0 3 0" relative duration="1"></pose-tween>
    <object-activator id="door"><flow-do target="#slide" action="play" wait></flow-do></object-activator>
  </rigid-body>
  <dialogue-box id="box" speed="0"><template data-entry="d0060"><p>Opening.</p></template></dialogue-box>
  <flow-script id="s">
    <flow-var name="doors" value="0"></flow-var>
    <flow-on activator="#terminal" when="#power">
      <flow-dialogue entry="d0060"></flow-dialogue>
      <flow-activate target="#door" feedback></flow-activate>
      <flow-set name="doors" value="doors + 1"></flow-set>
    </flow-on>
  </flow-script>`;

function use(stage) {
  stage.input.set('use', true);
  stage.step();
  stage.input.set('use', false);
  stage.step();
}

/** Plays on from a snapshot twice, and expects the same run. */
function expectSameAgain({ stage }, play) {
  const [snapshot, before] = [stage.snapshot(), stage.hash()];
  const first = [play(), stage.hash()];
  stage.restore(snapshot);
  expect(stage.hash()).to.equal(before);
  expect([play(), stage.hash()]).to.eql(first);
  return first[0];
}

describe('a level with a script', () => {
  it('answers at the terminal only with power, and goes on when the door has finished moving', async () => {
    const page = await storyOf(TERMINAL);
    const { stage, power, box, slab, s } = page;
    stage.step(5);
    use(stage);
    expect(box.open).to.equal(false);
    power.activate();
    use(stage);
    expect(box.line.text).to.equal('Opening.');
    const uses = listen(stage, 'zone-use');
    use(stage);
    expect([box.open, uses.length]).to.eql([false, 0]);
    stage.step(30);
    expect([s.vars.doors, slab.position.y > 2]).to.eql([0, true]);
    expectSameAgain(page, () => stepUntil(stage, () => s.vars.doors === 1));
    expect(slab.position.y).to.be.closeTo(4.5, 1e-4);
  });

  it('receives a real click on the dialogue, which does not reach the scene behind it', async () => {
    const { stage, told, box } = await storyOf(`
      <mesh-shape size="50 50 1"><flow-activator event="click">${say('scene')}</flow-activator></mesh-shape>
      <stage-camera position="0 0 5" look-at="0 0 0"></stage-camera>
      <dialogue-box id="box" speed="0"><template data-entry="hi"><p>Hi.</p></template></dialogue-box>
      ${script(`<flow-dialogue entry="hi"></flow-dialogue>${say('read')}`)}`);
    stage.step();
    stage.draw();
    const { x, y } = box.shadowRoot.querySelector('[part=text]').getBoundingClientRect();
    const click = () => sendMouse({ type: 'click', position: [Math.round(x + 5), Math.round(y + 5)] });
    await click();
    expect(told(3)).to.equal('read');
    await click();
    expect(told(3)).to.equal('read scene');
  });

  it('restores the scripts, macros and variables of spawned copies that have since gone', async () => {
    const page = await storyOf(`
      <template id="tell">${say('{word}')}</template>
      <template id="bot">
        <flow-var name="laps"></flow-var>
        <flow-script><flow-on every="0.05" repeat>
          <flow-set name="laps" value="laps + 1"></flow-set>${wait(1)}
          <flow-macro template="tell" data-word="lap"></flow-macro><flow-set name="story" value="story + laps"></flow-set>
        </flow-on></flow-script>
      </template>
      <prefab-spawner template="bot" every="0.1" life="0.15"></prefab-spawner>`);
    for (let round = 0; round < 8; round++) expectSameAgain(page, () => page.told(11));
    expect(page.told()).to.contain('lap 2');
  });

  it('restores a level that has since been swapped for another', async () => {
    const level = (name, next) => `
      <template id="${name}"><flow-var name="n" value="1"></flow-var>${script(`
        <flow-set name="n" value="n + 1"></flow-set>${wait(4)}<flow-set name="story" value="story + '${name}' + n"></flow-set>
        <flow-attr target="level" name="template" value="${next}"></flow-attr>`)}</template>`;
    const page = await storyOf(
      `${level('a', 'b')}${level('b', 'a')}<prefab-copy id="level" template="a"></prefab-copy>`,
    );
    page.told(2);
    expect(expectSameAgain(page, () => page.told(6))).to.equal('a2');
    expect(expectSameAgain(page, () => page.told(7))).to.equal('a2b2a2');
    page.stage.restart();
    expect(page.told(5)).to.equal('a2');
  });
});
