import { expect } from '@open-wc/testing';
import { keyPress, mouse, within } from '../support/devices.js';
import { byId, expectWarnings, listen, mount, stageOf } from '../support/page.js';

const SCORE = '<flow-var name="score" value="0"></flow-var>';

describe('<hud-value>', () => {
  it('shows a variable from the start, and follows it through steps, pauses, restores and restarts', async () => {
    const stage = await stageOf(`${SCORE}<p id="line">Score: <hud-value value="score * 10">…</hud-value></p>`);
    const { line } = byId(stage);
    expect(line.innerText).to.equal('Score: 0');
    stage.vars.score = 2;
    stage.step();
    expect(line.innerText).to.equal('Score: 20');
    const snapshot = stage.snapshot();
    stage.pause();
    stage.vars.score = 3;
    stage.advance(0.1);
    expect(line.innerText).to.equal('Score: 30');
    stage.restore(snapshot);
    expect(line.innerText).to.equal('Score: 20');
    stage.restart();
    expect(line.innerText).to.equal('Score: 0');
  });

  it('follows the time and the scene, to the digits asked for', async () => {
    const stage = await stageOf(`
      <scene-group id="thing" class="bot" position="0 -0.004 0"></scene-group>
      <hud-value id="clock" value="time" digits="1"></hud-value>
      <hud-value id="height" value="get('#thing', 'position.y')" digits="2"></hud-value>
      <hud-value id="bots" value="count('.bot') + ' left'" digits="2"></hud-value>`);
    const { thing, clock, height, bots } = byId(stage);
    stage.step(90);
    expect([clock, height, bots].map((value) => value.innerText)).to.eql(['1.5', '0.00', '1 left']);
    clock.digits = 0;
    thing.despawn();
    stage.step(40);
    expect([clock.innerText, bots.innerText]).to.eql(['2', '0 left']);
  });

  it('shows markup as text', async () => {
    const stage = await stageOf('<hud-value value="who"></hud-value>');
    stage.vars.who = '<b>"Ada"</b>';
    stage.step();
    expect(stage.firstElementChild.innerText).to.equal('<b>"Ada"</b>');
    expect(stage.querySelector('b')).to.equal(null);
  });

  it('reads the variables of the script around it', async () => {
    const stage = await stageOf(`${SCORE}
      <flow-script><flow-var name="score" value="7"></flow-var><hud-value value="score"></hud-value></flow-script>`);
    expect(stage.querySelector('hud-value').innerText).to.equal('7');
  });

  it('changes the DOM only when its text changes, and evaluates nothing in a closed panel', async () => {
    const stage = await stageOf(`${SCORE}
      <hud-value value="floor(time)"></hud-value><hud-value value="score"></hud-value>
      <hud-panel test="score > 0"><hud-value value="rank()"></hud-value></hud-panel>`);
    let calls = 0;
    stage.functions.rank = () => ++calls && 'gold';
    const changes = new MutationObserver(() => {});
    changes.observe(stage, { subtree: true, childList: true, characterData: true, attributes: true });
    stage.vars.score = 0;
    stage.step(130);
    expect(changes.takeRecords()).to.have.length(2);
    expect(calls).to.equal(0);
    stage.vars.score = 1;
    stage.step();
    expect(stage.querySelector('hud-panel').innerText).to.equal('gold');
  });

  it('does not affect the simulation', async () => {
    const hud = '<hud-value value="random()"></hud-value><hud-panel test="random() < 0.5"></hud-panel>';
    const [plain, shown] = [await stageOf(SCORE), await stageOf(SCORE + hud)];
    for (const stage of [plain, shown]) stage.step(5);
    expect(shown.hash()).to.equal(plain.hash());
  });

  it('reports one problem for each mistake, and shows a variable that is declared later', async () => {
    const stage = await stageOf(`${SCORE}
      <hud-value id="typo" value="scoer"></hud-value><hud-value value="1 +"></hud-value><hud-value></hud-value>`);
    stage.step(3);
    expectWarnings('syntax error at column 4', 'value: is missing', 'no variable "scoer" (did you mean "score"?)');
    stage.vars.scoer = 4;
    stage.step();
    expect(byId(stage).typo.innerText).to.equal('4');
  });

  it('waits for a variable that is set as the game starts', async () => {
    const stage = await stageOf(`<hud-value value="lives"></hud-value>
      <flow-script><flow-start><flow-set name="lives" value="3"></flow-set></flow-start></flow-script>`);
    for (let run = 0; run < 2; run++) {
      stage.advance(0);
      stage.step();
      expect(stage.firstElementChild.innerText).to.equal('3');
      stage.restart();
    }
  });
});

describe('<hud-panel>', () => {
  const WON = `${SCORE}
    <hud-panel id="won" test="score >= 3">
      <h2>You win</h2><button id="again" commandfor="game" command="--restart" autofocus>Again</button>
    </hud-panel>`;

  it('stays hidden until its test is true, whatever display the page gives it', async () => {
    const holder = mount(`<style>hud-panel { display: grid }</style><hybrid-stage manual>${WON}</hybrid-stage>`);
    const { won } = byId(holder);
    expect(won.checkVisibility()).to.equal(false);
    await holder.lastElementChild.ready;
    expect([won.checkVisibility(), won.open]).to.eql([false, false]);
  });

  it('is a centred card while its test is true, and its button works on a paused stage', async () => {
    const stage = await stageOf(WON, 'id="game"');
    const { won, again } = byId(stage);
    stage.vars.score = 3;
    stage.step();
    stage.pause();
    expect(won.open && won.matches(':state(open)')).to.equal(true);
    expect(within(won).x).to.be.closeTo(within(stage).x, 1);
    expect(within(won).y).to.be.closeTo(within(stage).y, 1);
    await mouse.click(within(again));
    expect([won.checkVisibility(), stage.paused, stage.vars.score]).to.eql([false, false, 0]);
  });

  it('hands the focus to its autofocus control, and back to the game', async () => {
    const stage = await stageOf(WON, 'id="game"');
    const starts = listen(stage, 'stage-start');
    stage.vars.score = 3;
    stage.step();
    await keyPress('Enter');
    expect(starts).to.have.length(1);
    expect(document.activeElement.id).to.equal('game');
  });

  it('leaves the focus with a field outside the game', async () => {
    const stage = await stageOf(WON);
    mount('<input id="field" />').firstElementChild.focus();
    stage.vars.score = 3;
    stage.step();
    expect(document.activeElement.id).to.equal('field');
  });

  it('nests, and hides when it is disabled', async () => {
    const stage = await stageOf(`${SCORE}
      <hud-panel id="outer" test="score">Done <hud-panel test="best">in <hud-value value="best"></hud-value></hud-panel></hud-panel>`);
    const { outer } = byId(stage);
    stage.step();
    Object.assign(stage.vars, { best: 12, score: 1 });
    stage.step();
    expect(outer.innerText).to.match(/^Done\s+in 12$/);
    delete stage.vars.best;
    stage.vars.score = 0;
    stage.step();
    outer.test = null;
    stage.vars.best = 0;
    stage.step();
    expect(outer.innerText.trim()).to.equal('Done');
    outer.disable();
    stage.step();
    expect(outer.checkVisibility()).to.equal(false);
  });
});
