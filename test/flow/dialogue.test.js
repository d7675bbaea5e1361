import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { expectWarnings, listen, mount } from '../support/page.js';
import { fixture, say, script, storyOf, wait } from './story.js';

const ENTRIES = `
  <template data-entry="ask">
    <p data-speaker="Terminal">Hello, {who}.</p>
    <p>Open the door?</p>
    <button value="yes">Yes</button><button value="0">No, {who}</button>
  </template>
  <template data-entry="bye"><p>One.</p><p>Two.</p></template>`;

async function openDialogue(attributes = 'speed="0"', more = '', entries = ENTRIES) {
  const page = await storyOf(`
    <flow-var name="who" value="Ada"></flow-var><dialogue-box id="box" ${attributes}>${entries}</dialogue-box>
    ${script(`<flow-dialogue entry="ask" into="answer"></flow-dialogue>${say('end')}`, 'id="s"')}${more}`);
  const { stage, box } = page;
  const parts = (name) => [...box.shadowRoot.querySelectorAll(`[part~=${name}]`)];
  const shown = (name = 'text') =>
    parts(name)
      .map((part) => part.innerText)
      .join('|');
  const tap = (action, value = true) => {
    stage.input.set(action, value);
    stage.step();
    stage.input.set(action, false);
    stage.step();
  };
  stage.step();
  return { ...page, parts, shown, tap };
}

describe('<dialogue-box>', () => {
  it('shows speakers, variables and choices, and gives the flow the choice', async () => {
    const { stage, told, box, shown } = await openDialogue();
    const events = listen(stage, 'dialogue-line', 'dialogue-end');
    expect([shown('speaker'), shown(), box.matches(':state(open)')]).to.eql(['Terminal', 'Hello, Ada.', true]);
    box.next();
    box.next();
    expect([told(), shown(), shown('choice')]).to.eql(['', 'Open the door?', 'Yes|No, Ada']);
    box.choose(1);
    expect(box.open, 'the choice waits for the input frame').to.equal(true);
    expect([told(), stage.vars.answer, box.open, shown('panel')]).to.eql(['end', 0, false, '']);
    expect(events.details).to.eql([
      { entry: 'ask', speaker: '', text: 'Open the door?' },
      { entry: 'ask', value: 0 },
    ]);
  });

  it('types in game time, and gives a screen reader the whole line at once', async () => {
    const { stage, box, shown, tap } = await openDialogue('speed="30"');
    stage.step(10);
    expect(shown()).to.equal('Hello');
    expect(box.shadowRoot.querySelector('[aria-live]').textContent.trim()).to.equal('Terminal: Hello, Ada.');
    tap('use');
    expect(shown()).to.equal('Hello, Ada.');
  });

  it('shows markup in a variable as text', async () => {
    const { stage, box, shown } = await openDialogue();
    stage.restart();
    stage.vars.who = '<b>"{x}"</b>';
    stage.step();
    expect([shown(), box.shadowRoot.querySelector('b')]).to.eql(['Hello, <b>"{x}"</b>.', null]);
  });

  it('is played by actions, which the game does not get meanwhile', async () => {
    const { stage, told, shown, tap } = await openDialogue();
    const presses = listen(stage, 'action-press');
    const seen = [];
    stage.addEventListener('step', () => seen.push(stage.input.down('use') || stage.input.down('move')));
    tap('jump');
    tap('move', { x: 0, y: -1 });
    expect(shown('highlighted')).to.equal('No, Ada');
    tap('move', { x: 0, y: -1 });
    tap('use');
    expect([told(0), stage.vars.answer, presses.length, seen.includes(true)]).to.eql(['end', 'yes', 0, false]);
    tap('use');
    expect(presses).to.have.length(1);
  });

  it('keeps the highlighted choice in sight on a small stage', async () => {
    const buttons = '<button>A choice that takes up a whole row</button>'.repeat(6);
    const { stage, parts, tap } = await openDialogue(
      'speed="0"',
      '',
      `<template data-entry="ask">${buttons}</template>`,
    );
    tap('move', { x: 0, y: 1 });
    const [last, frame] = [parts('highlighted')[0], stage].map((element) => element.getBoundingClientRect());
    expect(parts('choice').at(-1)).to.equal(parts('highlighted')[0]);
    expect(last.bottom).to.be.within(frame.top + last.height, frame.bottom);
  });

  it('does not capture actions when passive', async () => {
    const { stage, shown } = await openDialogue('passive speed="0"');
    stage.input.set('use', true);
    stage.step();
    expect([stage.input.pressed('use'), shown()]).to.eql([true, 'Hello, Ada.']);
  });

  it('is played by clicks, and a double click answers one line', async () => {
    const { stage, told, parts, shown } = await openDialogue();
    parts('panel')[0].click();
    parts('next')[0].click();
    told();
    expect(shown('choice')).to.equal('Yes|No, Ada');
    parts('choice')[0].click();
    parts('choice')[1].click();
    expect([told(), stage.vars.answer]).to.eql(['end', 'yes']);
  });

  it('is played by real keys, and restores the focus', async () => {
    const { stage, box, shown } = await openDialogue();
    stage.restart();
    stage.focus();
    stage.step();
    const press = async (key) => {
      await sendKeys({ press: key });
      stage.step(2);
    };
    await press('Space');
    expect(box.shadowRoot.activeElement.textContent).to.equal('Yes');
    await press('Tab');
    expect(shown('highlighted')).to.equal('No, Ada');
    await press('ArrowUp');
    expect(box.shadowRoot.activeElement.textContent).to.equal('Yes');
    await press('Enter');
    expect([stage.vars.answer, document.activeElement]).to.eql(['yes', stage]);
  });

  it('leaves the focus in a field', async () => {
    const { stage } = await openDialogue();
    const field = mount('<input>').firstChild;
    stage.restart();
    field.focus();
    stage.step();
    expect(document.activeElement).to.equal(field);
  });

  it('skips as far as a choice, and shows queued dialogues in turn', async () => {
    const { told, box, shown } = await openDialogue(
      'speed="0"',
      script(`<flow-dialogue entry="bye"></flow-dialogue>${say('bye')}`),
    );
    box.skip();
    expect([told(), shown()]).to.eql(['', 'Open the door?']);
    box.choose(0);
    expect([told(), shown()]).to.eql(['end', 'One.']);
    box.skip();
    expect(told()).to.equal('end bye');
  });

  it('closes when its script stops or its flow loses a race', async () => {
    const race = `<flow-any><flow-dialogue entry="bye"></flow-dialogue>${wait(5)}</flow-any>`;
    const { told, s, shown } = await openDialogue('speed="0"', script(race));
    s.stop();
    expect(shown()).to.equal('');
    expect([told(), shown()]).to.eql(['', 'One.']);
    expect([told(5), shown()]).to.eql(['', '']);
  });

  it('resumes the flow when it is removed', async () => {
    const { told, box } = await openDialogue();
    box.remove();
    expect(told()).to.equal('end');
  });

  it('is restored by a snapshot, and can then be answered differently', async () => {
    const { stage, told, box, shown } = await openDialogue();
    box.next();
    told();
    const snapshot = stage.snapshot();
    for (const [index, answer] of ['yes', 0].entries()) {
      expect([shown(), stage.vars.answer]).to.eql(['Open the door?', undefined]);
      box.choose(index);
      expect([told(), stage.vars.answer]).to.eql(['end', answer]);
      stage.restore(snapshot);
    }
  });

  it('reads a file, and changes language in the middle of a line', async () => {
    const { stage, box, shown } = await openDialogue(`speed="0" src="${fixture('en.json')}"`, '', '');
    expect(shown()).to.equal('Hello, Ada.');
    box.src = fixture('de.json');
    expect(stage.step()).to.equal(0);
    await stage.settled;
    expect(shown()).to.equal('Hallo, Ada.');
    expectWarnings('in the entry "bad", line 1 has no "text"; leaving that entry out.');
  });

  it('reports one problem for a file that is not JSON, and the script continues', async () => {
    const { told } = await openDialogue(`src="${fixture('intro.html')}"`, '', '');
    expect(told()).to.equal('end');
    expectWarnings('could not be loaded: it is not JSON');
  });

  it('refuses a choice that is not there', async () => {
    const { told, box } = await openDialogue();
    box.choose(0);
    box.next();
    box.choose(2);
    expect([told(), box.open]).to.eql(['', true]);
    expectWarnings('choose(): this line has no choices', 'choose(2): expected a whole number from 0 to 1');
  });
});
