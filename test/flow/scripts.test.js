import { expect } from '@open-wc/testing';
import { expectWarnings, nextTask } from '../support/page.js';
import { fixture, logged, say, script, send, storyOf, wait } from './story.js';

describe('<flow-script>', () => {
  it('waits for start() with manual, and times from then', async () => {
    const { told, s } = await storyOf(
      `<flow-script id="s" manual><flow-start>${say('go')}</flow-start><flow-on every="0.1">${say('beat')}</flow-on></flow-script>`,
    );
    expect([told(20), s.running]).to.eql(['', false]);
    s.start();
    expect([told(5), s.matches(':state(running)')]).to.eql(['go', true]);
    s.start();
    expect(told()).to.equal('go beat');
  });

  it('resets its gates, waits and variables on stop(), and leaves no listener', async () => {
    const { stage, told, s, a, gate } = await storyOf(`
      <flow-activator id="a"></flow-activator>
      <flow-script id="s">
        <flow-var name="n" value="1"></flow-var>
        <flow-start>${say('go')}<flow-set name="n" value="2"></flow-set><flow-wait event="bell"></flow-wait>${say('bell')}</flow-start>
        <flow-on id="gate" every="100" when="a"></flow-on>
      </flow-script>`);
    let listeners = 0;
    for (const [method, change] of [
      ['addEventListener', 1],
      ['removeEventListener', -1],
    ]) {
      document[method] = (type, ...rest) => {
        if (type === 'bell') listeners += change;
        EventTarget.prototype[method].call(document, type, ...rest);
      };
    }
    a.activate();
    expect([told(), s.vars.n, gate.open, listeners]).to.eql(['go', 2, true, 1]);
    s.stop();
    delete document.addEventListener;
    delete document.removeEventListener;
    send(stage, 'bell');
    a.activate();
    expect([told(), s.vars.n, gate.open, listeners]).to.eql(['go', 1, false, 0]);
    s.start();
    expect(told()).to.equal('go go');
  });

  it('can stop itself, and start another that receives the same signal', async () => {
    const { told, a } = await storyOf(`
      <flow-activator id="a"></flow-activator>
      <flow-script id="one"><flow-on activator="a">
        <flow-do target="two" action="start"></flow-do><flow-do target="one" action="stop"></flow-do>${say('never')}
      </flow-on><flow-on activator="a">${say('never')}</flow-on></flow-script>
      <flow-script id="two" manual><flow-on activator="a">${say('heard')}</flow-on><flow-start>${say('start')}</flow-start></flow-script>`);
    a.activate();
    expect(told()).to.equal('start heard');
  });

  it('stops when disabled, and starts afresh when enabled', async () => {
    const { told, s } = await storyOf(script(say('go') + wait(3) + say('end'), 'id="s"'));
    told();
    s.disable();
    expect(told(5)).to.equal('go');
    s.enable();
    expect(told(4)).to.equal('go go end');
  });

  it('starts afresh with a stage that is removed and added again', async () => {
    const { stage, told } = await storyOf(script(say('go') + wait(3) + say('end')));
    const holder = stage.parentElement;
    told(2);
    stage.remove();
    await nextTask();
    holder.append(stage);
    await stage.ready;
    expect([told(3), told()]).to.eql(['go', 'go end']);
  });

  it('runs a file once for each script that names it', async () => {
    const fromFile = `<flow-script src="${fixture('intro.html')}"></flow-script>`;
    const { told } = await storyOf(fromFile + fromFile);
    expect(told(4)).to.equal('file 2 file 2 later later');
  });

  it('blocks steps while its file loads, and restores across a change of file', async () => {
    const { stage, told, s } = await storyOf(`<flow-script id="s" src="${fixture('intro.html')}"></flow-script>`);
    told();
    const snapshot = stage.snapshot();
    const hash = stage.hash();
    s.src = fixture('intro.html?again');
    expect(stage.step()).to.equal(0);
    await stage.settled;
    expect(told(4)).to.equal('file 2 file 2 later');
    stage.restore(snapshot);
    expect(stage.hash()).to.equal(hash);
    expect(told(4)).to.equal('file 2 later');
  });

  it('runs no code from a file', async () => {
    const file = `<flow-script>
      <script>window.ranFromFile = true</script>
      <flow-start onclick="window.ranFromFile = true">${say('safe')}</flow-start>
      <template><img onerror="window.ranFromFile = true"></template>
    </flow-script>`;
    const { stage, told } = await storyOf(
      `<flow-script src="data:text/html,${encodeURIComponent(file)}"></flow-script>`,
    );
    stage.querySelector('flow-start').click();
    expect([told(), window.ranFromFile, stage.querySelector('script')]).to.eql(['safe', undefined, null]);
    expectWarnings(
      'fetched markup runs no code, so this was left out: <script>, onclick on <flow-start>, onerror on <img>',
    );
  });

  it('lets the stage start without a missing file', async () => {
    const { told } = await storyOf(`<flow-script src="${fixture('missing.html')}"></flow-script>${script(say('on'))}`);
    expect(told()).to.equal('on');
    expectWarnings('could not be loaded: the server answered 404');
  });

  it('traces who activated what, and why a signal was dropped', async () => {
    const { told, a, power } = await storyOf(`
      <flow-activator id="a"></flow-activator><flow-activator id="power"></flow-activator>
      <object-activator id="door" manual-feedback></object-activator>
      <flow-script log><flow-on activator="#a" when="#power"><flow-activate target="#door" feedback></flow-activate></flow-on></flow-script>`);
    for (const activator of [a, power, a]) activator.activate();
    const gate = '<flow-script> step 1: <flow-on activator="#a" when="#power">';
    const node = '<flow-script> step 1: <flow-activate target="#door" feedback>';
    expect(logged(told)).to.eql([
      `${gate} drops a signal from <flow-activator id="a">: it is shut until #power fires`,
      `${gate} is opened by <flow-activator id="power">`,
      `${gate} is fired by <flow-activator id="a">`,
      `${node} activates <object-activator id="door">`,
      `${node} waits`,
    ]);
  });
});
