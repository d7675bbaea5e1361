import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { lowerDecorators } from '../../scripts/build/decorators.mjs';

/** Uses what the kit's decorators use of the standard, and exports all that it sees happen. */
const SAMPLE = `
  (Symbol as any).metadata ??= Symbol('metadata');
  export const seen: unknown[] = [];
  const listed = (_method, { name, metadata }) => void (metadata.names = [...(metadata.names ?? []), name]);
  const scaled = (factor, live?) => (field, context) => {
    listed(field, context);
    return {
      init: (value) => (seen.push(context.name), value * factor),
      get: live && function () { return live(this); },
      set(value) { field.set.call(this, field.get.call(this) + value * factor); },
    };
  };
  class Base {
    @scaled(2) accessor width = 1;
    plain = seen.push('plain');
    /** A comment. */
    @scaled(3, (base: Base) => base.#secret)
    accessor depth: number = this.width;
    #secret = 7;
    @listed grow(): void { this.width = 5; }
  }
  class Derived extends Base {
    @scaled(10) override accessor depth = 4;
  }
  for (const type of [Base, Derived]) {
    const made = new type();
    made.grow();
    seen.push(made.width, made.depth, type[Symbol.metadata].names, Object.keys(made), Object.keys(type.prototype));
  }`;

async function run(source) {
  const { outputText } = ts.transpileModule(source, { compilerOptions: { target: 'es2022', module: 'esnext' } });
  const code = outputText.replace(/from '(.*)'/, (_all, path) => `from "${pathToFileURL(path)}"`);
  return (await import(`data:text/javascript,${encodeURIComponent(code)}`)).seen;
}

describe("the build's decorators", () => {
  it("behave as TypeScript's standard decorators do", async () => {
    const lowered = lowerDecorators(SAMPLE, 'sample.ts');
    assert.doesNotMatch(lowered, /@\w/);
    const seen = await run(lowered);
    assert.deepEqual(seen.slice(0, 5), ['width', 'plain', 'depth', 12, 7]);
    assert.deepEqual(seen, await run(SAMPLE));
  });

  it('stop the build at an unsupported kind of member', () => {
    for (const member of ['@a field = 1', '@a static accessor b = 1', '@a @b c() {}', '@a get d() {}']) {
      assert.throws(() => lowerDecorators(`class A {\n${member}\n}`, 'a.ts'), /can have a decorator/);
    }
  });
});
