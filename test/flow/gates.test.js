import { expect } from '@open-wc/testing';
import { say, storyOf, wait } from './story.js';

const page = (attributes, nodes = say('x')) => `
  <flow-activator id="bell"></flow-activator><flow-activator id="power"></flow-activator>
  <flow-script><flow-on id="gate" activator="#bell" ${attributes}>${nodes}</flow-on></flow-script>`;

describe('<flow-on>', () => {
  // Each row is played with a signal (s) or an opening (o) in every step. An x is a firing, a 1 an open gate after it.
  const PLAY = 'sossoossos';
  for (const [attributes, fires, open] of [
    ['', 'x.........', '1111111111'],
    ['stay-open', 'x.........', '1111111111'],
    ['repeat', 'x.xx..xx.x', '1111111111'],
    ['repeat stay-open', 'x.xx..xx.x', '1111111111'],
    ['when="#power"', '..x...x..x', '0100110010'],
    ['when="#power" repeat', '..x...x..x', '0100110010'],
    ['when="#power" stay-open', '..x.......', '0111111111'],
    ['when="#power" repeat stay-open', '..xx..xx.x', '0111111111'],
  ]) {
    it(`follows the gate table for [${attributes}]`, async () => {
      const { stage, told, bell, power, gate } = await storyOf(page(attributes));
      const seen = { fires: '', open: '' };
      for (const move of PLAY) {
        stage.vars.story = '';
        (move === 's' ? bell : power).activate();
        seen.fires += told() || '.';
        seen.open += Number(gate.open);
        expect(gate.matches(':state(open)')).to.equal(gate.open);
      }
      expect(seen).to.eql({ fires, open });
    });
  }

  it('handles the signals of one step in the order given', async () => {
    const { told, bell, power } = await storyOf(page('when="#power"'));
    bell.activate();
    power.activate();
    expect(told()).to.equal('');
    bell.activate();
    power.activate();
    bell.activate();
    bell.activate();
    expect(told()).to.equal('x x');
  });

  it('drops a signal while its last flow runs, without closing the gate', async () => {
    const { told, bell, power, gate } = await storyOf(page('when="#power"', say('x') + wait(3)));
    for (const activator of [power, bell, power, bell]) activator.activate();
    expect([told(), gate.running, gate.open]).to.eql(['x', true, true]);
    expect([told(5), gate.running]).to.eql(['x', false]);
    bell.activate();
    expect(told()).to.equal('x x');
  });

  it('fires its timer without drift, and only once without repeat', async () => {
    const { stage, told } = await storyOf(`
      <flow-var name="beats"></flow-var>
      <flow-script>
        <flow-on every="1">${say('once')}</flow-on>
        <flow-on every="0.025" repeat><flow-set name="beats" value="beats + 1"></flow-set></flow-on>
      </flow-script>`);
    expect([told(59), told(), told(540)]).to.eql(['', 'once', 'once']);
    expect(stage.vars.beats).to.equal(400);
  });

  it("drops a timer's signals at a closed gate", async () => {
    const { told, power } = await storyOf(page('every="0.1" when="#power" repeat stay-open'));
    expect(told(20)).to.equal('');
    power.activate();
    expect([told(3), told(), told(6)]).to.eql(['', 'x', 'x x']);
  });

  it('follows a selector, and a reference that is changed', async () => {
    const { told, bell, power, gate } = await storyOf(page('repeat'));
    gate.activator = 'flow-activator + flow-activator';
    bell.activate();
    expect(told()).to.equal('');
    power.activate();
    expect(told()).to.equal('x');
  });
});
