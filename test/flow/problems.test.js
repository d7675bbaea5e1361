import { expect } from '@open-wc/testing';
import { expectWarnings } from '../support/page.js';
import { say, script, storyOf } from './story.js';

const AROUND = `
  <flow-var name="score"></flow-var><scene-group id="box"></scene-group><a id="link"></a><script id="code"></script>
  <flow-activator id="bell"></flow-activator>
  <dialogue-box><template data-entry="hello"><p>Hi.</p></template></dialogue-box>
  <template id="ping"><flow-macro template="pong"></flow-macro></template>
  <template id="pong"><flow-macro template="ping"></flow-macro></template>`;

const closed = (tag) => `<${tag}></${tag.split(' ')[0]}>`;

describe('a mistake in a script', () => {
  for (const [tag, message] of [
    [
      'flow-set name="a" value="scroe + 1"',
      '<flow-set> value="scroe + 1": there is no variable "scroe" (did you mean "score"?); declare it',
    ],
    ['flow-set name="a" value="1 + * 2"', '<flow-set> value="1 + * 2": syntax error at column 5: unexpected "*".'],
    ['flow-set name="my-score" value="1"', 'name="my-score": expected a name of letters, digits and _'],
    ['flow-set name="time" value="1"', 'other than time, event'],
    ['flow-set name="a"', '<flow-set> value: is missing; expected an expression.'],
    ['flow-if test="score = 1"', 'column 7: unexpected "="; write == to compare.'],
    ['flow-else', '<flow-else>: must come right after a <flow-if>'],
    ['flow-while', '<flow-while> test: is missing'],
    ['flow-do target="box" action="hied"', 'action="hied": <scene-group> has no command "hied" (did you mean "hide"?)'],
    ['flow-do target="box" action="remove"', 'has no command "remove"'],
    ['flow-do target="#none" action="hide"', 'target="#none": no element has that id'],
    ['flow-do action="hide"', '<flow-do> target: is missing, and there is no scene element around this tag'],
    ['flow-do target="other" action="hide"', 'the event that started this flow has no other element.'],
    ['flow-do target="box" action="look-at" args="0 5 0"', 'args="0 5 0": syntax error at column 3'],
    ['flow-attr target="box" name="positon" value="0"', 'has no such attribute (did you mean "position"?)'],
    [
      'flow-attr target="box" name="position" value="up"',
      '<scene-group id="box"> position="up": expected three numbers',
    ],
    ['flow-attr target="link" name="title" value="a {score"', 'column 3: "{" has no "}"'],
    ['flow-attr target="link" name="onclick" value="go()"', 'since it is an event handler.'],
    ['flow-attr target="link" name="href" value=" JavaScript:go()"', 'since it is a javascript: address.'],
    ['flow-attr target="code" name="type" value="module"', 'since <script> can load or run code.'],
    ['flow-activate target="box"', 'expected an <object-activator>, and <scene-group id="box"> has none.'],
    ['flow-activate target="bell" feedback', 'only an <object-activator> feeds back'],
    ['flow-wait seconds="-1"', 'seconds="-1": expected a number of 0 or more, or an {expression}'],
    ['flow-wait seconds="{\'soon\'}"', 'expected a number, not the text "soon".'],
    ['flow-wait event="frame"', 'event="frame": that event belongs to the picture'],
    ['flow-emit', '<flow-emit> type: is missing'],
    [
      'flow-dialogue entry="helo"',
      'entry="helo": no <dialogue-box> has that entry (did you mean "hello"?); skipping it.',
    ],
    ['flow-dialogue entry="hello" target="box"', 'expected a <dialogue-box>, not <scene-group id="box">.'],
    ['flow-macro template="ping"', '<flow-macro> template="ping": macros form a cycle: ping → pong → ping'],
    ['flow-macro template="box"', 'expected a <template>, not <scene-group id="box">'],
    ['flow-macro template="none"', 'template="none": no element has that id'],
    ['flow-teleport', '<flow-teleport>: there is no such node; a page can define it by extending FlowNode.'],
    ['flow-wiat', '<flow-wiat>: there is no such tag (did you mean <flow-wait>?).'],
    ['flow-start', '<flow-start>: must be inside a <flow-script>'],
  ]) {
    it(`is one problem, and the flow continues: <${tag}>`, async () => {
      const { stage, told, a } = await storyOf(
        `${AROUND}<flow-activator id="a">${closed(tag)}${say('on')}</flow-activator>`,
      );
      a.activate();
      a.activate();
      expect(told(3)).to.equal('on on');
      expectWarnings(message);
      expect(stage.problems).to.have.length(1);
    });
  }

  for (const [markup, message] of [
    [closed('flow-log'), '<flow-log>: must be inside a <flow-activator>, an <object-activator> or a <flow-script>'],
    [`<flow-script>${closed('flow-log')}</flow-script>`, 'must be inside an entry of its script'],
    [`<flow-script>${closed('flow-on')}</flow-script>`, '<flow-on> activator: is missing'],
    [`<flow-script>${closed('flow-on activator="none"')}</flow-script>`, 'activator="none": no element has that id'],
    [`<flow-script>${closed('flow-on every="1" when="box"')}</flow-script>`, 'when="box": expected a <flow-activator>'],
    ['<flow-activator><flow-log /><flow-log /></flow-activator>', 'self-closing tag'],
    [`<flow-activator event="step" test="1 +">${say('no')}</flow-activator>`, 'column 4: expected a value.'],
    [closed('flow-activator event="part-hit"'), 'that event belongs to the picture'],
    [closed('flow-var name="score"'), '<hybrid-stage> has that variable already'],
    [closed('flow-var'), '<flow-var> name: is missing'],
    [script(closed('flow-wait until="later"')), 'until="later": there is no variable "later"'],
    [script(closed('flow-wait event="x" from="none"')), 'from="none": no element has that id'],
    [
      `<dialogue-box><template data-entry="x"><p>{nobody}</p></template></dialogue-box>${script(closed('flow-dialogue entry="x"'))}`,
      '<flow-dialogue> entry="x": in line 1, there is no variable "nobody"',
    ],
    [
      script(`<flow-while id="outer" test="true"><flow-set name="i" value="0"></flow-set>
        <flow-while test="i < 500"><flow-set name="i" value="i + 1"></flow-set></flow-while></flow-while>${say('no')}`),
      '<flow-while id="outer">: more than 10000 nodes ran in one step; it looks like an endless loop',
    ],
    [script(closed('flow-while test="true"')), 'endless loop'],
  ]) {
    it(`is one problem, and other scripts continue: ${message}`, async () => {
      const { told } = await storyOf(AROUND + markup + script(say('on')));
      expect(told(3)).to.equal('on');
      expectWarnings(message);
    });
  }

  const nested = (levels, width) =>
    Array.from(
      { length: levels },
      (_, i) => `<template id="t${i}">${closed(`flow-macro template="t${i + 1}"`).repeat(width)}</template>`,
    ).join('') + `<template id="t${levels}"></template>${script(closed('flow-macro template="t0"') + say('on'))}`;

  it('limits how deep macros go', async () => {
    expect((await storyOf(nested(31, 1))).told()).to.equal('on');
    expect((await storyOf(nested(32, 1))).told()).to.equal('on');
    expectWarnings('template="t0": macros are nested more than 32 deep');
  });

  it('limits how many nodes a macro makes', async () => {
    const { stage } = await storyOf(nested(6, 30));
    expectWarnings('template="t0": it makes more than 10000 nodes');
    expect(stage.querySelectorAll('flow-macro').length).to.be.at.most(10_001);
  });
});
