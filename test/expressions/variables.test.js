import { expect } from '@open-wc/testing';
import { script, storyOf, wait } from '../flow/story.js';
import { byId, expectWarnings, mount, stageOf } from '../support/page.js';

const set = (name, value, more = '') => `<flow-set name="${name}" value="${value}" ${more}></flow-set>`;

describe('variables', () => {
  it('reads a <flow-var> as a number, a boolean or text, and stage.vars as a plain object', async () => {
    const stage = await stageOf(`
      <flow-var name="a" value="1.5"></flow-var><flow-var name="b" value="False"></flow-var>
      <flow-var name="c" value="a + 1"></flow-var><flow-var name="d"></flow-var>`);
    stage.vars.bag = ['key'];
    expect(JSON.stringify(stage.vars)).to.equal('{"a":1.5,"b":false,"c":"a + 1","d":0,"bag":["key"]}');
    delete stage.vars.bag;
    expect(['a' in stage.vars, 'bag' in stage.vars]).to.eql([true, false]);
  });

  it('keeps a copy of data, and refuses what is not data', async () => {
    const { vars } = await stageOf();
    const bag = { keys: [1] };
    vars.bag = bag;
    bag.keys.push(2);
    bag.self = bag;
    for (const bad of [NaN, () => 1, window, bag]) vars.bag = bad;
    expect(vars.bag).to.eql({ keys: [1] });
    vars.bga++;
    expectWarnings('<hybrid-stage>: vars.bag: expected a finite number', 'vars.bga (did you mean "bag"?): expected');
  });

  it('goes back on a restart to what was declared, or set before the start', async () => {
    const stage = mount(
      '<hybrid-stage manual><flow-var id="v" name="a" value="1"></flow-var></hybrid-stage>',
    ).firstChild;
    stage.vars.early = 1;
    await stage.ready;
    const hash = stage.hash();
    Object.assign(stage.vars, { a: 2, early: 2, late: 2 });
    expect([byId(stage).v.value, stage.hash() === hash]).to.eql([2, false]);
    stage.restart();
    expect([{ ...stage.vars }, stage.hash()]).to.eql([{ a: 1, early: 1 }, hash]);
  });

  it("takes a <flow-var>'s property as the live value, and its attribute as the starting one too", async () => {
    const { stage, v } = await storyOf('<flow-var id="v" name="a" value="1"></flow-var>');
    v.setAttribute('value', '2');
    v.value = 3;
    expect(stage.vars.a).to.equal(3);
    stage.restart();
    expect(stage.vars.a).to.equal(2);
    v.remove();
    expect(stage.vars.a).to.equal(undefined);
  });

  it("sets the nearest of a name, and makes an undeclared one the stage's", async () => {
    const own = (id, n) =>
      `<flow-script id="${id}"><flow-var name="n" value="${n}"></flow-var><flow-start>${set('n', 'n + 1')}${set(id, 'n')}</flow-start></flow-script>`;
    const { stage, one, two } = await storyOf(`<flow-var name="n"></flow-var>${own('one', 10)}${own('two', 20)}`);
    stage.step();
    expect([one.vars.n, two.vars.n, { ...stage.vars }]).to.eql([11, 21, { story: '', n: 0, one: 11, two: 21 }]);
  });

  it('keeps what is set on a script before it is on the page', async () => {
    const { stage, told } = await storyOf('');
    const script = document.createElement('flow-script');
    script.innerHTML = `<flow-start>${set('story', 'word')}</flow-start>`;
    script.vars.word = 'early';
    stage.append(script);
    expect(told()).to.equal('early');
  });

  it('keeps a local to its own flow', async () => {
    const { stage, told, a } = await storyOf(
      `<flow-activator id="a">${set('t', 'round(time * 60)', 'local')}${wait(3)}${set('t', 't * 10')}${set('story', "story + t + ' '")}</flow-activator>`,
    );
    a.activate();
    told();
    a.activate();
    expect([told(5), 't' in stage.vars]).to.eql(['10 20', false]);
  });

  it('gives each prefab copy its own, which a flow keeps after the copy is removed', async () => {
    const { stage, told } = await storyOf(`
      <template id="bot">
        <flow-var name="hits"></flow-var>
        <flow-activator>${set('hits', 'hits + 1')}${wait(2)}${set('story', 'story + hits')}</flow-activator>
      </template>
      <prefab-copy template="bot"></prefab-copy><prefab-copy template="bot"></prefab-copy>`);
    const [first, second] = stage.querySelectorAll('flow-activator');
    for (const activator of [first, first, second]) activator.activate();
    told();
    first.closest('prefab-copy').remove();
    expect([told(2), 'hits' in stage.vars]).to.eql(['221', false]);
  });

  it("ends a level's script when the level is swapped", async () => {
    const { told, level } = await storyOf(`
      <template id="one">${script(wait(3) + set('story', "'too late'"))}</template>
      <template id="two">${script(set('story', "'two'"))}</template>
      <prefab-copy id="level" template="one"></prefab-copy>`);
    told();
    level.template = 'two';
    expect(told(5)).to.equal('two');
  });
});
