import { expect } from '@open-wc/testing';
import { expectWarnings, listen, mount, stageOf, stepUntil } from '../support/page.js';
import { say, script, send, storyOf, wait } from './story.js';

describe('<flow-activator>', () => {
  it('turns the pad green when the crate lands in it, until a restart', async () => {
    const { stage, pad } = await storyOf(`
      <rigid-body id="crate" position="0 2 0"></rigid-body>
      <trigger-zone id="pad" size="2 0.2 2" color="gray" match="#crate">
        <flow-activator event="zone-enter"><flow-attr name="color" value="limegreen"></flow-attr></flow-activator>
      </trigger-zone>`);
    stepUntil(stage, () => pad.color === 'limegreen');
    expect(pad.getAttribute('color')).to.equal('gray');
    stage.restart();
    expect(pad.color).to.equal('gray');
  });

  it('emits at once, and runs its children in the next flow phase, for every firing', async () => {
    const { stage, told, a } = await storyOf(
      `<flow-activator id="a">${say('in')}${wait(2)}${say('out')}</flow-activator>`,
    );
    const events = listen(stage, 'activate');
    a.activate();
    a.activate();
    expect(events.targets).to.eql([a, a]);
    expect([told(0), told(), told(2)]).to.eql(['', 'in in', 'in in out out']);
  });

  it('filters by from, match and test, and commands the other element', async () => {
    const { told, bell, bot, cat } = await storyOf(`
      <scene-group id="bell"></scene-group><scene-group id="bot"></scene-group><scene-group id="cat"></scene-group>
      <flow-activator event="ring" from="bell" match="#bot" test="event.force > 2">
        <flow-do target="other" action="despawn"></flow-do>${say('rung')}
      </flow-activator>`);
    send(cat, 'ring', { other: bot, force: 3 });
    send(bell, 'ring', { other: cat, force: 3 });
    send(bell, 'ring', { other: bot, force: 2 });
    expect(told()).to.equal('');
    send(bell, 'ring', { other: bot, force: 3 });
    expect([told(), bot.gone]).to.eql(['rung', true]);
  });

  it('fires once with one-shot, and again after a restart', async () => {
    const { stage, told, a } = await storyOf(`<flow-activator id="a" one-shot>${say('x')}</flow-activator>`);
    for (let run = 0; run < 2; run++) {
      expect(a.matches(':state(spent)')).to.equal(false);
      a.activate();
      a.activate();
      expect([told(), a.spent, a.matches(':state(spent)')]).to.eql(['x', true, true]);
      stage.restart();
    }
  });

  it('fires on stage-start, also after a restart, and on nothing while disabled', async () => {
    const { stage, told } = await storyOf(`
      <flow-activator event="stage-start">${say('go')}</flow-activator>
      <flow-activator event="stage-start" disabled>${say('no')}</flow-activator>`);
    expect(told()).to.equal('go');
    stage.restart();
    expect(told()).to.equal('go');
  });

  for (const leave of ['despawn', 'remove']) {
    it(`finishes its flow and signals its script after ${leave}()`, async () => {
      const { told, coin, a, lamp } = await storyOf(`
        <scene-group id="lamp"></scene-group>
        <scene-group id="coin">
          <flow-activator id="a">${wait(2)}<flow-do target="lamp" action="hide"></flow-do>${say('done')}</flow-activator>
        </scene-group>
        <flow-script><flow-on activator="#a">${say('heard')}</flow-on></flow-script>`);
      told();
      a.activate();
      coin[leave]();
      expect([told(3), lamp.hidden]).to.eql(['heard done', true]);
    });
  }

  it('works in the step right after it is appended', async () => {
    const { stage, told } = await storyOf('');
    stage.insertAdjacentHTML('beforeend', `<flow-activator>${say('new')}</flow-activator>`);
    stage.lastElementChild.activate();
    expect(told()).to.equal('new');
  });

  it('ignores its own activate event', async () => {
    const { told, a } = await storyOf(`<flow-activator id="a" event="activate">${say('x')}</flow-activator>`);
    a.activate();
    expect(told(3)).to.equal('x');
  });

  it('reports a pressed button whose commandfor names nothing', async () => {
    const stage = await stageOf('<button commandfor="farc" command="--activate"></button>');
    stage.querySelector('button').click();
    expectWarnings('commandfor="farc": no element has that id');
  });

  it('is fired by a commandfor button', async () => {
    const { told } = await storyOf(`<flow-activator id="a">${say('x')}</flow-activator>`);
    mount('<button commandfor="a" command="--activate"></button>').firstChild.click();
    expect(told()).to.equal('x');
  });

  it('cuts off an activator that doubles its own signals', async () => {
    const again = '<flow-do target="a" action="activate"></flow-do>';
    const { stage, a } = await storyOf(`<flow-activator id="a">${again}${again}</flow-activator>`);
    a.activate();
    stage.step(16);
    expectWarnings('<flow-activator id="a">: activators fired more than 10000 times in one step');
    const events = listen(stage, 'activate');
    stage.step(2);
    expect(events).to.have.length(0);
  });
});

describe('<object-activator>', () => {
  const ask = (word, more = 'feedback') => `<flow-activate target="#door" ${more}></flow-activate>${say(word)}`;

  it('blocks a script that asks for feedback until its nodes have run, and no other script', async () => {
    const { stage, told } = await storyOf(`
      <object-activator id="door">${wait(5)}${say('open')}</object-activator>
      ${script(ask('after'))}${script(ask('now', ''))}`);
    const events = listen(stage, 'activate', 'feedback');
    expect([told(), told(10)]).to.eql(['now', 'now open open after']);
    expect(events.types).to.eql(['activate', 'activate', 'feedback', 'feedback']);
  });

  it('answers each activation separately', async () => {
    const { told } = await storyOf(`
      <object-activator id="door">${wait(10)}</object-activator>
      ${script(ask('first'))}${script(wait(5) + ask('second'))}`);
    expect([told(14), told(5)]).to.eql(['first', 'first second']);
  });

  it('waits for feedback() with manual-feedback', async () => {
    const { told, door } = await storyOf(
      `<object-activator id="door" manual-feedback></object-activator>${script(ask('x'))}`,
    );
    expect(told(30)).to.equal('');
    door.feedback();
    expect(told()).to.equal('x');
  });

  it('does not miss immediate feedback', async () => {
    const { told, door } = await storyOf(
      `<object-activator id="door" manual-feedback></object-activator>${script(ask('x'))}`,
    );
    door.addEventListener('activate', () => door.feedback());
    expect(told()).to.equal('x');
  });

  for (const leave of ['disable', 'remove']) {
    it(`resumes the script after ${leave}()`, async () => {
      const { told, door } = await storyOf(
        `<object-activator id="door" manual-feedback></object-activator>${script(ask('x'))}`,
      );
      told(3);
      door[leave]();
      expect(told()).to.equal('x');
    });
  }

  it('ends later flows at a one-shot <flow-activate>, which also finds the activator in its target', async () => {
    const { told, a } = await storyOf(`
      <scene-group id="door"><object-activator>${say('open')}</object-activator></scene-group>
      <flow-activator id="a">${say('try')}${ask('through', 'one-shot')}</flow-activator>`);
    a.activate();
    a.activate();
    expect(told(3)).to.equal('try through try open');
  });
});
