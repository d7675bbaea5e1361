import { basename, dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import MagicString from 'magic-string';
import ts from 'typescript';
import { ROOT } from '../project.mjs';

const RUNTIME = fileURLToPath(new URL('decorate.js', import.meta.url));
const isAccessor = ts.isAutoAccessorPropertyDeclaration;

/** The one decorator of a member, if it is in the form that decorate.js applies. */
function decoratorOf(member, owner) {
  const [decorator, second] = ts.getDecorators(member);
  const plain =
    owner.name && ts.isIdentifier(member.name) && !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static);
  if (plain && !second && (isAccessor(member) || ts.isMethodDeclaration(member))) return decorator;
  throw new Error(
    `${member.name.getText()}: only a named class's instance accessors and methods can have a decorator, and only one.`,
  );
}

/** Edits `text` so that a class's decorators become one table. */
function lowerClass(owner, text) {
  const members = owner.members.filter((member) => ts.canHaveDecorators(member) && ts.getDecorators(member));
  if (!members.length) return;
  const rows = members.map((member, index) => {
    const decorator = decoratorOf(member, owner);
    const [name, applied] = [member.name.text, decorator.expression.getText()];
    if (!isAccessor(member)) {
      text.remove(decorator.getStart(), decorator.end);
      return `${name}: [${applied}]`;
    }
    const field = `#${name}$`;
    const initial = `${owner.name.text}.#initializers[${index}](${member.initializer?.getText() ?? ''})`;
    text.update(member.getStart(), member.end, `${field} = ${initial};`);
    return `${name}: [${applied}, function () { return this.${field}; }, function (value) { this.${field} = value; }]`;
  });
  text.appendLeft(owner.members.pos, `\nstatic #initializers = decorate$(this, {\n${rows.join(',\n')}\n});`);
}

/**
 * Lowers the decorators of a TypeScript file before esbuild compiles it, in the build and in the browser tests alike.
 * The result ends in an inline source map, which esbuild reads. esbuild's own lowering would add 14 kB gzipped to the
 * module's entry, and turn every private field of a decorated class into a WeakMap.
 */
export function lowerDecorators(source, file) {
  if (!/^\s*@\w/m.test(source)) return source;
  const text = new MagicString(source);
  const visit = (node) => {
    if (ts.isClassLike(node)) lowerClass(node, text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, source, ts.ScriptTarget.Latest, true));
  if (!text.hasChanged()) return source;
  const runtime = relative(dirname(file), RUNTIME).replaceAll(sep, '/');
  text.append(`\nimport { decorate as decorate$ } from './${runtime}';\n`);
  const map = text.generateMap({ hires: 'boundary', source: basename(file), includeContent: true });
  return `${text.toString()}//# sourceMappingURL=${map.toUrl()}`;
}

/** A @web/test-runner plugin that lowers the decorators in src/. Fixtures keep standard ones, as a user's plugin has. */
export function shippedDecorators() {
  return {
    name: 'shipped-decorators',
    transform: ({ path, body }) => (/^\/src\/.*\.ts$/.test(path) ? lowerDecorators(body, join(ROOT, path)) : undefined),
  };
}
