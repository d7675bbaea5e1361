import { expect } from '@open-wc/testing';
import { expectWarnings, nextTask, stageOf } from '../support/page.js';
import { Room } from './stages.js';

const lobbyOf = (stage) => stage.querySelector('net-lobby');
const part = (stage, name) => lobbyOf(stage).shadowRoot.querySelector(`[part~=${name}]`);
const textOf = (stage, name) => part(stage, name)?.textContent.replace(/\s+/g, ' ').trim();

describe('<net-lobby>', () => {
  const address = location.href;
  const roomInAddress = () => new URLSearchParams(location.search).get('room');
  afterEach(() => history.replaceState(null, '', address));

  async function stepUntil(stages, done) {
    for (let turns = 0; !done(); turns++) {
      if (turns > 2000) throw new Error(`never: ${done}`);
      for (const stage of stages) stage.step();
      await nextTask();
    }
  }

  it('makes a room, shows its link, seats whoever opens it, and tells of a rematch and of leaving', async () => {
    const markup = '<net-session><net-lobby><span slot="left">Spieler {n} ist weg.</span></net-lobby></net-session>';
    const one = await stageOf(markup);
    one.step(2);
    expect(roomInAddress()).to.match(/^\w{12}$/);
    expect([lobbyOf(one).open, part(one, 'link').value]).to.eql([true, location.href]);
    expect(textOf(one, 'card')).to.contain('Player 1 You Player 2 Free seat');

    await new Promise((resolve) => setTimeout(resolve, 2));
    const two = await stageOf(markup);
    await stepUntil([one, two], () => one.tick > 30 && two.tick > 30);
    expect([lobbyOf(one).open, textOf(two, 'notice')]).to.eql([false, 'You are player 2.']);

    part(two, 'opener').click();
    part(two, 'rematch').click();
    await stepUntil([one, two], () => part(one, 'rematch'));
    expect(textOf(one, 'notice')).to.contain('Player 2 wants a rematch.');
    part(one, 'rematch').click();
    await stepUntil([one, two], () => one.tick < 20 && two.tick < 20);

    lobbyOf(two).show();
    part(two, 'leave').click();
    await stepUntil([one], () => textOf(one, 'notice') === 'Spieler 2 ist weg.');
    expect([roomInAddress(), two.firstChild.state, textOf(two, 'opener')]).to.eql([null, 'off', 'Play online']);
  });

  it('stays out of the way when it is optional, until it is shown, and names a connection that fails', async () => {
    const stage = await stageOf('<net-session url="ftp://127.0.0.1/"><net-lobby optional></net-lobby></net-session>');
    for (let i = 0; i < 3; i++) (stage.step(200), stage.draw());
    expect([stage.tick, roomInAddress(), part(stage, 'opener')]).to.eql([600, null, null]);
    lobbyOf(stage).show();
    await stepUntil([stage], () => part(stage, 'retry'));
    expect(textOf(stage, 'card')).to.match(/Cannot connect Url must begin with ws:/);
    expectWarnings('url must begin');
    part(stage, 'leave').click();
    expect([lobbyOf(stage).open, stage.paused, roomInAddress()]).to.eql([false, false, null]);
  });

  it('names the player that the game is waiting for', async () => {
    const room = await Room.playing('', { inside: '<net-lobby></net-lobby>' });
    const [one] = room.stages;
    room.run(90, [one]);
    expect(textOf(one, 'notice')).to.equal('Waiting for player 2…');
  });

  it('shows progress while it catches up, when the jump key does not press Leave', async () => {
    const inside = '<net-lobby></net-lobby>';
    const room = await Room.playing('', { line: { delay: 0.1 } });
    room.run(100);
    const late = await room.add('', { inside });
    late.focus();
    room.runUntil(() => late.lastElementChild.state === 'joining');
    const focused = lobbyOf(late).shadowRoot.activeElement;
    expect(focused.localName).to.equal('progress');
    focused.dispatchEvent(new KeyboardEvent('keydown', { key: ' ', code: 'Space', bubbles: true, composed: true }));
    room.runUntil(() => late.lastElementChild.state === 'watching');
    expect([lobbyOf(late).open, textOf(late, 'opener')]).to.eql([false, 'Watching']);
  });

  it('must be inside a session', async () => {
    await stageOf('<net-lobby></net-lobby>');
    expectWarnings('must be inside a <net-session>');
  });
});
