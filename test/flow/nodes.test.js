import { expect } from '@open-wc/testing';
import { FlowNode } from '../../src/index.js';
import { expectNear, expectWarnings, listen } from '../support/page.js';
import { logged, say, script, send, storyOf, wait } from './story.js';

describe('flow nodes', () => {
  it('takes the first branch of if and else whose test is true', async () => {
    const { stage, told, a } = await storyOf(`
      <flow-activator id="a">
        <flow-if test="n == 1">${say('one')}</flow-if>
        <flow-else test="n == 2">${wait(1)}${say('two')}</flow-else>
        <flow-else>${say('many')}</flow-else>
        <flow-if test="n > 1">${say('!')}<flow-else>${say('.')}</flow-else></flow-if>
      </flow-activator>`);
    for (const n of [1, 2, 3]) {
      stage.vars.n = n;
      a.activate();
      told(2);
    }
    expect(told()).to.equal('one . two ! many !');
  });

  it('loops while a test is true, and skips a disabled node', async () => {
    const { told } = await storyOf(
      script(`
        <flow-set name="i" value="0" local></flow-set>
        <flow-while test="i < 3">
          <flow-set name="i" value="i + 1"></flow-set>${say('lap')}<flow-wait></flow-wait>
          <flow-steps disabled>${say('never')}</flow-steps>
        </flow-while>${say('end')}`),
    );
    expect([told(), told(), told(2)]).to.eql(['lap', 'lap lap', 'lap lap lap end']);
  });

  it('stops looping once its script has left the game', async () => {
    const { told, bot } = await storyOf(
      `<scene-group id="bot">${script(`<flow-while test="true">${say('x')}${wait(2)}</flow-while>${say('end')}`)}</scene-group>`,
    );
    told();
    bot.despawn();
    expect(told(10)).to.equal('x end');
  });

  it('finishes the loop of an activator that has despawned its own element', async () => {
    const { told, a } = await storyOf(`
      <scene-group><flow-activator id="a">
        <flow-do action="despawn"></flow-do><flow-while test="story.length < 6">${say('x')}${wait(1)}</flow-while>
      </flow-activator></scene-group>`);
    a.activate();
    expect(told(5)).to.equal('x x x');
  });

  it('waits for a camera to finish its blend', async () => {
    const { told } = await storyOf(`
      <stage-camera></stage-camera><stage-camera id="close" position="0 1 2"></stage-camera>
      ${script(`<flow-do target="close" action="activate" args="0.5" wait></flow-do>${say('cut')}`)}`);
    expect([told(29), told(4)]).to.eql(['', 'cut']);
  });

  it('waits for all branches', async () => {
    const { told } = await storyOf(
      script(
        `<flow-all><flow-steps>${wait(4)}${say('slow')}</flow-steps><flow-steps>${wait(2)}${say('quick')}</flow-steps></flow-all>${say('end')}`,
      ),
    );
    expect([told(3), told(), told()]).to.eql(['quick', 'quick', 'quick slow end']);
  });

  it('cancels the losers of a race', async () => {
    const { stage, told, loser } = await storyOf(
      script(`
        <flow-any>
          <flow-steps><flow-wait id="loser" event="bell"></flow-wait>${say('bell')}</flow-steps>
          <flow-steps>${wait(2)}${say('timeout')}</flow-steps>
        </flow-any>${say('end')}`),
    );
    expect([told(), loser.running, loser.matches(':state(running)')]).to.eql(['', true, true]);
    expect([told(2), loser.running, loser.matches(':state(running)')]).to.eql(['timeout end', false, false]);
    send(stage, 'bell');
    expect(told(2)).to.equal('timeout end');
  });

  it('waits whole steps of game time, at any rate', async () => {
    const nodes = `<flow-wait seconds="0.1"></flow-wait>${say('a')}<flow-wait seconds="{1 / 2}"></flow-wait>${say('b')}`;
    const { told } = await storyOf(script(nodes), 'rate="30"');
    expect([told(3), told(), told(14), told()]).to.eql(['', 'a', 'a', 'a b']);
  });

  it('waits until a variable or the scene changes, and not at all if the test is already true', async () => {
    const { stage, told, box } = await storyOf(`
      <flow-var name="keys"></flow-var><scene-group id="box"></scene-group>
      ${script(`
        <flow-wait until="keys == 0"></flow-wait>${say('now')}
        <flow-wait until="keys > 1"></flow-wait>${say('keys')}
        <flow-wait until="get('#box', 'position.y') > 1"></flow-wait>${say('up')}`)}`);
    expect(told()).to.equal('now');
    stage.vars.keys = 2;
    expect(told(5)).to.equal('now keys');
    box.position = '0 2 0';
    expect(told()).to.equal('now keys up');
  });

  it('waits for an event from one element that passes match and test', async () => {
    const { told, a, b } = await storyOf(`
      <scene-group id="a"></scene-group><scene-group id="b"></scene-group>
      ${script(`<flow-wait event="hit" from="a" match="b" test="event.force > 1"></flow-wait>${say('x')}`)}`);
    told();
    send(b, 'hit', { other: b, force: 2 });
    send(a, 'hit', { other: a, force: 2 });
    send(a, 'hit', { other: b, force: 1 });
    expect(told()).to.equal('');
    send(a, 'hit', { other: b, force: 2 });
    expect(told()).to.equal('x');
  });

  it('passes arguments to a command, and waits for one that takes time', async () => {
    const { told, box } = await storyOf(`
      <scene-group id="box"></scene-group><object-activator id="door">${wait(5)}${say('open')}</object-activator>
      ${script(`
        <flow-do target="box" action="look-at" args="[2 + 3, 0, 0]" wait></flow-do>${say('turned')}
        <flow-do target="door" action="activate" wait></flow-do>${say('end')}`)}`);
    expect([told(4), told(5)]).to.eql(['turned', 'turned open end']);
    expectNear(box.rotation, [0, 90, 0], 1e-4);
  });

  it('stops waiting for a command whose element leaves the game', async () => {
    const { told, door } = await storyOf(`
      <object-activator id="door" manual-feedback></object-activator>
      ${script(`<flow-do target="door" action="activate" wait></flow-do>${say('end')}`)}`);
    expect(told(3)).to.equal('');
    door.remove();
    expect(told()).to.equal('end');
  });

  it('emits an event with a detail, and logs text', async () => {
    const { stage, s } = await storyOf(
      script(
        '<flow-emit type="won" detail="6 * 7"></flow-emit><flow-log message="{0.1 + 0.2} left"></flow-log>',
        'id="s"',
      ),
    );
    const events = listen(stage, 'won');
    expect(logged(() => stage.step())).to.eql(['0.3 left']);
    expect([events.details, events.targets]).to.eql([[42], [s]]);
  });

  it('writes properties and HTML attributes as text, and a restore or a restart undoes both', async () => {
    const { stage, box, p } = await storyOf(`
      <flow-var name="who" value="<b>&quot;Ada"></flow-var><scene-group id="box"></scene-group><p id="p" hidden></p>
      ${script(`
        <flow-attr target="box" name="position" value="0 {1 + 1} 0"></flow-attr>
        <flow-attr target="p" name="hidden" value="false"></flow-attr>${wait(1)}
        <flow-attr target="p" name="title" value="Hi {who}"></flow-attr>`)}`);
    const look = () => [box.position.y, p.hidden, p.title];
    stage.step();
    const halfway = stage.snapshot();
    stage.step();
    expect(look()).to.eql([2, false, 'Hi <b>"Ada']);
    stage.restart();
    expect(look()).to.eql([0, true, '']);
    stage.restore(halfway);
    expect(look()).to.eql([2, false, '']);
  });
});

describe('<flow-macro>', () => {
  it('fills its parameters, leaves other braces, and may come before its template', async () => {
    const { stage, told, p } = await storyOf(`
      <p id="p"></p>
      ${script('<flow-macro template="tell" data-word="a" data-steps="2"></flow-macro><flow-macro template="tell" data-word="b" data-steps="1"></flow-macro>')}
      <template id="tell">
        <flow-wait seconds="{{steps} / 60}"></flow-wait>${say('{word}')}
        <flow-attr target="p" name="title" value="{story}"></flow-attr>
      </template>`);
    expect([told(2), told(), told(), p.title]).to.eql(['', 'a', 'a b', 'a b ']);
    stage.restart();
    expect(told(4)).to.equal('a b');
  });

  it('can give a script entries and variables', async () => {
    const { told, a, s } = await storyOf(`
      <template id="count"><flow-var name="n" value="{from}"></flow-var>
        <flow-on activator="{on}"><flow-set name="n" value="n + 1"></flow-set></flow-on></template>
      <flow-activator id="a"></flow-activator>
      <flow-script id="s"><flow-macro template="count" data-from="5" data-on="#a"></flow-macro></flow-script>`);
    a.activate();
    told();
    expect(s.vars.n).to.equal(6);
  });
});

describe("a page's own nodes", () => {
  const cancelled = [];
  customElements.define(
    'own-countdown',
    class extends FlowNode {
      run(flow) {
        flow.state.left = flow.evaluate(this.getAttribute('steps'));
      }
      finished(flow) {
        return flow.state.left-- <= 0;
      }
      cancel(flow) {
        cancelled.push(flow.state.left);
      }
    },
  );
  customElements.define(
    'own-shout',
    class extends FlowNode {
      run({ vars }) {
        vars.story = vars.story.toUpperCase();
      }
    },
  );
  customElements.define(
    'own-on-change',
    class extends FlowNode {
      fires({ state, vars }) {
        const before = state.last ?? vars.level;
        state.last = vars.level;
        return before !== state.last;
      }
    },
  );

  it('can be instant or wait, through a restore', async () => {
    const { stage, told } = await storyOf(
      script(`${say('go')}<own-countdown steps="2 + 2"></own-countdown><own-shout points="3"></own-shout>`),
    );
    told(2);
    const snapshot = stage.snapshot();
    for (let run = 0; run < 3; run++) {
      expect([told(2), told()]).to.eql(['go', 'GO']);
      stage.restore(snapshot);
    }
  });

  it('are notified when they are cancelled', async () => {
    const { told, s } = await storyOf(script('<own-countdown steps="9"></own-countdown>', 'id="s"'));
    told(2);
    s.stop();
    expect(cancelled).to.eql([7]);
  });

  it('can be entries', async () => {
    const { stage, told } = await storyOf(
      `<flow-var name="level"></flow-var><flow-script><own-on-change>${say('new')}</own-on-change></flow-script>`,
    );
    expect(told(3)).to.equal('');
    stage.vars.level = 2;
    expect(told(3)).to.equal('new');
  });

  it('are skipped when they throw', async () => {
    const { stage, told } = await storyOf(
      script(`<own-shout></own-shout><flow-set name="story" value="'on'"></flow-set>`),
    );
    stage.vars.story = 1;
    expect(told()).to.equal('on');
    expectWarnings(/^<own-shout>: failed: .*toUpperCase.*; skipping it\.$/);
  });
});
