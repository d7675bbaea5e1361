import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { declarationsOf } from '../../src/core/attributes/attribute.js';
import { Expression } from '../../src/expressions/expression.js';
import { Scope } from '../../src/expressions/scope.js';
import { ExpressionError } from '../../src/expressions/value.js';
import { readDialogue } from '../../src/features/dialogue/file-reader.js';
import { TAGS, VALUES } from '../support/manifest.js';
import { stageOf, takeWarnings } from '../support/page.js';
import { hasBadNumber } from './ledger.js';
import { runs } from './runs.js';

const check = (quick, arbitrary, property) =>
  fc.assert(fc.property(arbitrary, property), { seed: 9, numRuns: runs(quick), includeErrorInReport: true });

/** A language's tokens in any order, mixed with arbitrary text. */
const soup = (...pieces) =>
  fc
    .array(
      fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 12 }, fc.string({ unit: 'binary', maxLength: 3 })),
      { maxLength: 12 },
    )
    .map((parts) => parts.join(''));

/** JSON with these keys and strings, in any arrangement. */
const jsonWith = (keys, strings) =>
  fc.anything({
    key: fc.constantFrom(...keys, '__proto__'),
    values: [fc.constantFrom(...strings, null, true, 1, 2, -1, 0.5)],
    maxDepth: 5,
    maxKeys: 4,
  });

describe('fuzzing', () => {
  it('each attribute parser returns a finite value that it also accepts, or says what it expected', () => {
    const parsers = new Set(
      TAGS.flatMap(({ tagName }) =>
        [...declarationsOf(customElements.get(tagName)).values()].map(({ parser }) => parser),
      ),
    );
    const text = soup(
      ...VALUES,
      ...' ,;.:-e#()'.split(''),
      '..',
      '\u2212',
      '\u00a0',
      'cubic-bezier(',
      'rgb(',
      'true',
      'red: blue',
    );
    const anything = fc.anything({
      withBigInt: true,
      withNullPrototype: true,
      withTypedArray: true,
      withDate: true,
      withMap: true,
    });
    check(300, fc.oneof(text, text, anything), (input) => {
      for (const parser of parsers) {
        const value = parser.parse(input);
        if (value === undefined ? !parser.expected(input) : hasBadNumber(value))
          throw new Error(`${parser.expected('')} failed`);
        if (value !== undefined && value !== null && parser.parse(value) === undefined)
          throw new Error(`${parser.expected('')} refused its own value`);
      }
    });
    expect(parsers.size).to.be.above(100);
  });

  it("an expression has a finite value or one of the kit's errors, and reaches no prototype", async () => {
    const stage = await stageOf('<flow-var name="n" value="2"></flow-var><mesh-shape id="a"></mesh-shape>');
    const scope = new Scope(stage.runtime, stage);
    const operand = fc.constantFrom(
      'n',
      '0',
      '1e308',
      '.5',
      "'a'",
      "'#a'",
      "'constructor'",
      "'position.y'",
      'true',
      'null',
      'time',
      'event',
      '[]',
    );
    const { formula } = fc.letrec((tie) => ({
      formula: fc.oneof(
        operand,
        fc
          .tuple(tie('formula'), fc.constantFrom(...'+ - * / % < == && ||'.split(' ')), tie('formula'))
          .map((parts) => `(${parts.join(' ')})`),
        fc
          .tuple(
            fc.constantFrom('min', 'abs', 'round', 'random', 'count', 'distance', 'get', 'toString'),
            fc.array(tie('formula'), { maxLength: 2 }),
          )
          .map(([name, args]) => `${name}(${args})`),
        fc
          .tuple(tie('formula'), tie('formula'))
          .chain(([a, b]) =>
            fc.constantFrom(`[${a}, ${b}]`, `${a}[${b}]`, `-${a}`, `${a} ? ${b} : 1`, `(${a}).length`),
          ),
      ),
    }));
    const junk = soup(...`n 1 1e999 . , ( ) [ ] { } ' " \\ ? : ! - + * = & get __proto__ this`.split(' '), ' ');
    let values = 0;
    check(4000, fc.tuple(fc.oneof(formula, junk), fc.constantFrom('value', 'list', 'text')), ([text, form]) => {
      try {
        const value = Expression.of(form === 'text' ? `{${text}}` : text, form).evaluate(scope);
        values++;
        return value !== undefined && typeof value !== 'function' && !hasBadNumber(value);
      } catch (error) {
        if (!(error instanceof ExpressionError)) throw error;
        return true;
      }
    });
    expect(values / runs(4000)).to.be.within(0.1, 0.9);
  });

  it("dialogue is read into lines of text, or refused with one of the kit's errors", () => {
    const json = jsonWith(['a', 'text', 'Text', 'speaker', 'choices', 'value'], ['Hi', '{', '']).map(
      (data) => JSON.stringify(data) ?? '',
    );
    const lines = jsonWith(['text', 'speaker', 'choices', 'value'], ['Hi']).map((data) =>
      JSON.stringify({ a: [data] }),
    );
    const bytes = fc.oneof(
      fc.oneof(json, lines).map((text) => new TextEncoder().encode(text)),
      fc.uint8Array({ minLength: 1 }),
    );
    let read = 0;
    check(2000, bytes, ({ buffer }) => {
      const warnings = [];
      try {
        for (const { speaker, text, choices } of [...readDialogue(buffer, warnings).values()].flat()) {
          for (const words of [speaker, text, ...choices.map((choice) => choice.text)]) expect(words).to.be.a('string');
          read++;
        }
      } catch (error) {
        expect(error.message).to.match(/^(it is not JSON|expected entries)/);
      }
      for (const warning of warnings)
        expect(warning).to.match(/^(in the entry "[^"]*", (expected|line|choice|the ")|it has letters that)/);
    });
    expect(read).to.be.above(20);
  });

  it('bindings are applied in full, or refused with one problem and no change', async () => {
    const stage = await stageOf();
    const entry = jsonWith(
      ['name', 'player', 'keys', 'upKeys', 'buttons'],
      ['jump', 'move', 'KeyA', 'W A S D', 'rt', ''],
    );
    check(
      500,
      fc.oneof(
        entry,
        entry.map((data) => ({ version: 1, actions: [{ name: 'jump', ...data }] })),
      ),
      (data) => {
        const [before, { length }] = [stage.input.bindings, stage.problems];
        stage.input.bindings = data;
        const { bindings } = stage.input;
        if (stage.problems.length > length) expect(bindings).to.eql(before);
        stage.input.bindings = JSON.stringify(bindings);
        expect(stage.input.bindings).to.eql(bindings);
        stage.input.bindings = null;
      },
    );
    for (const warning of takeWarnings()) expect(warning).to.match(/input.bindings: .*keeping the present bindings/s);
  });
});
