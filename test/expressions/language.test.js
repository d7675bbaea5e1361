import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { byId, expectWarnings, stageOf } from '../support/page.js';

let stage;
let page;

/** What a `<flow-set>` makes of an expression; undefined if it has no value. */
function value(expression, detail = null) {
  delete stage.vars.result;
  page.node.value = expression;
  stage.dispatchEvent(new CustomEvent('try', { detail }));
  stage.step();
  return stage.vars.result;
}

function forgetWarnings() {
  expectWarnings(...stage.problems.map(({ message }) => message));
}

describe('expressions', () => {
  beforeEach(async () => {
    stage = await stageOf(`
    <flow-var name="a" value="7"></flow-var><flow-var name="größe" value="2"></flow-var>
    <scene-group id="hero" class="bot" position="3 4 0" data-points="5"></scene-group>
    <scene-group id="home" class="bot"></scene-group><destroyable-prop id="vase" class="bot" pieces="2"></destroyable-prop>
    <flow-activator id="run" event="try"><flow-set id="node" name="result" value="0"></flow-set></flow-activator>`);
    page = byId(stage);
  });

  it('have literals, variables, operators and functions', () => {
    for (const [expression, expected] of [
      ['1 + 2 * 3 - 4 / 2 % 3', 5],
      ['-a + größe + .5e1', 0],
      [`'it\\'s ' + a + "}"`, "it's 7}"],
      ["a > 5 && !false ? 'big' : 'small'", 'big'],
      ["a == '7'", false],
      ['[1, a] == [1, 7]', true],
      ["'apple' < 'pear'", true],
      ['true || unknown', true],
      ['[4, 5, 6][1] + [1].length', 6],
      ['min(3, a, 5) + max(1, 2) + abs(-1) + floor(1.7) + ceil(1.2) + round(1.5)', 11],
      [Array(200).fill('1').join(' + '), 200],
      [`${'('.repeat(64)}1${')'.repeat(64)}`, 1],
    ]) {
      expect(value(expression), expression).to.eql(expected);
    }
  });

  it('read time, the event and the scene', () => {
    expect(value('time')).to.equal(1 / 60);
    expect(value('event.other.id + event.point.y', { other: page.hero, point: { y: 2 }, skip() {} })).to.equal('hero2');
    expect(value("distance('#hero', 'home') + distance('other', [3, 4, 1])", { other: page.hero })).to.equal(6);
    expect(value("get('#hero', 'position.y') + get('hero', 'dataset.points')")).to.equal(9);
    expect(value("[count('.bot'), count('scene-group'), count('#1st')]")).to.eql([3, 2, 0]);
    page.home.despawn();
    page.vase.break();
    expect(value("[count('.bot'), get('vase', 'broken')]")).to.eql([1, true]);
  });

  it("use the stage's seeded random numbers", () => {
    const [first, second] = [stage.random(), stage.random()];
    stage.restart();
    expect(value('[random(), random(10, 20)]')).to.eql([first, 10 + 10 * second]);
  });

  it("call a page's own functions", () => {
    stage.functions.double = (n) => n * 2;
    stage.functions = { leak: () => window, crash: () => JSON.parse('') };
    expect([value('double(a)'), value('leak()'), value('crash()')]).to.eql([14, undefined, undefined]);
    expectWarnings('leak() must return a finite number', 'crash() failed: ');
  });

  it('say what is wrong, and where', () => {
    for (const [expression, message] of [
      ['a b', 'column 3: unexpected "b".'],
      ['a and b', 'column 3: unexpected "and"; write &&.'],
      ['not a', 'write ! for "not".'],
      ['a ** 2', 'column 3: unexpected "**".'],
      ['a; b', 'column 2: unexpected ";".'],
      ['(a + 1', 'column 7: expected ")".'],
      ["'open", 'column 1: unexpected "\'"; the text has no closing quote.'],
      ['a ? 1', 'column 6: expected :.'],
      ['{a}', 'it needs no braces.'],
      ['count(#hero)', "put a selector in quotes, like '#hero'."],
      ['(1, 2)', 'must hold exactly one value.'],
      ['1e999', 'the number 1e999 is too large.'],
      ['1e300 * 1e300', 'the result of "*" is too large.'],
      ['a / 0', 'it divides by zero.'],
      ["'x' * 2", '"*" needs a number, not the text "x".'],
      ['flor(1)', 'there is no function "flor" (did you mean "floor"?)'],
      ['abs()', 'expected abs(x).'],
      ["count('[')", 'expected an id or a CSS selector'],
      ["get('#none', 'id')", 'no element has the id or matches the selector "#none".'],
      ["get('#hero', 'positon')", 'has no "positon" that can be read (did you mean "position"?).'],
      ["get('#hero', 'position.w')", 'an object has no "w"; it has x, y, z.'],
      [`${'('.repeat(65)}1${')'.repeat(65)}`, 'nested more than 64 levels deep'],
      [`${'!'.repeat(65)}1`, 'nested more than 64 levels deep'],
      [`'${'x'.repeat(2000)}'`, 'longer than 2000 characters'],
    ]) {
      expect(value(expression), expression).to.equal(undefined);
      expectWarnings(message);
    }
  });

  it('agree with a reference evaluation of the same tree', () => {
    const OPERATORS = [
      [1, '||', (x, y) => x || y],
      [2, '&&', (x, y) => x && y],
      [3, '==', (x, y) => x === y],
      [3, '!=', (x, y) => x !== y],
      [4, '<', (x, y) => x < y],
      [4, '>=', (x, y) => x >= y],
      [5, '+', (x, y) => x + y],
      [5, '-', (x, y) => x - y],
      [6, '*', (x, y) => x * y],
      [6, '/', (x, y) => x / y],
      [6, '%', (x, y) => x % y],
    ];
    // Brackets are written only where the tree needs them, so that precedence and associativity are tested too.
    const at = (rank, term) => (term.rank < rank ? `(${term.text})` : term.text);
    const atom = (text, result) => ({ rank: 8, text, result });
    const sound = (terms, result) =>
      terms.some((t) => t.result === undefined) || !Number.isFinite(+result) ? undefined : result;
    const binary = ([[rank, sign, apply], x, y]) => {
      const decided = rank < 3 && x.result !== undefined && Boolean(x.result) === (sign === '||');
      const result = decided ? x.result : sound([x, y], apply(x.result, y.result));
      return { rank, text: `${at(rank, x)} ${sign} ${at(rank + 1, y)}`, result };
    };
    const { term } = fc.letrec((tie) => ({
      term: fc.oneof(
        { maxDepth: 5, depthSize: 'xlarge' },
        fc.constantFrom(
          atom('a', 7),
          atom('true', true),
          atom('false', false),
          ...[0, 1, 2, 0.5, 13].map((n) => atom(`${n}`, n)),
        ),
        { weight: 5, arbitrary: fc.tuple(fc.constantFrom(...OPERATORS), tie('term'), tie('term')).map(binary) },
        tie('term').map((x) => ({ rank: 7, text: `-${at(7, x)}`, result: sound([x], -x.result) })),
        tie('term').map((x) => ({ rank: 7, text: `!${at(7, x)}`, result: sound([x], !x.result) })),
        fc
          .tuple(tie('term'), tie('term'))
          .map(([x, y]) => atom(`max(${x.text}, ${y.text})`, sound([x, y], Math.max(x.result, y.result)))),
        fc.tuple(tie('term'), tie('term'), tie('term')).map(([test, x, y]) => ({
          rank: 0,
          text: `${at(1, test)} ? ${x.text} : ${y.text}`,
          result: test.result === undefined ? undefined : (test.result ? x : y).result,
        })),
      ),
    }));
    const agrees = ({ text, result }) => void expect(value(text), text).to.equal(result);
    fc.assert(fc.property(term, agrees), { seed: 1, numRuns: 1000 });
    forgetWarnings();
  });

  it('give a value or a problem for any text, and never fail in another way', () => {
    const token = fc.constantFrom(
      ...`a 1 1. . .5 e ( ) [ ] , ? : ?. + - ! < = && ' " \\ min this null é 😀`.split(' '),
      ' ',
      '\u00a0',
    );
    const texts = fc.array(token, { minLength: 1, maxLength: 8 }).map((tokens) => tokens.join(''));
    fc.assert(
      fc.property(texts, (text) => void value(text)),
      { seed: 2, numRuns: 900 },
    );
    expect(stage.problems.filter(({ message }) => message.includes('failed'))).to.eql([]);
    forgetWarnings();
  });

  it('reach no prototype and no global', () => {
    const detail = { other: page.hero, view: window };
    const hidden = [
      'constructor',
      '__proto__',
      'prototype',
      'toString',
      'ownerDocument',
      'member',
      'object3D',
      'innerHTML',
    ];
    const globals = ['window', 'globalThis', 'document', 'Function', 'eval', 'this', ...hidden];
    for (const name of globals)
      for (const text of [name, `${name}('1')`]) expect(value(text), text).to.equal(undefined);
    for (const start of [
      'a',
      "'x'",
      '[1]',
      'event',
      'event.view',
      'event.other',
      'event.other.position',
      'event.other.dataset',
    ]) {
      for (const key of hidden) {
        for (const text of [`${start}.${key}`, `${start}['${key}']`, `${start}.${key}()`, `get('hero', '${key}')`]) {
          expect(value(text, detail), text).to.equal(undefined);
        }
      }
    }
    page.node.name = '__proto__';
    value('event', { polluted: true });
    expect([{}.polluted, stage.vars.polluted]).to.eql([undefined, undefined]);
    forgetWarnings();
  });
});
