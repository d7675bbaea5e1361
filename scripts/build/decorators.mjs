import { fileURLToPath } from 'node:url';
import ts from 'typescript';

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

/** Replacements, as `[start, end, text]`, that turn a class's decorators into one table. */
function editsOf(owner) {
  const members = owner.members.filter((member) => ts.canHaveDecorators(member) && ts.getDecorators(member));
  if (!members.length) return [];
  const rows = [];
  const edits = members.map((member, index) => {
    const decorator = decoratorOf(member, owner);
    const [name, applied] = [member.name.text, decorator.expression.getText()];
    if (!isAccessor(member)) {
      rows.push(`${name}: [${applied}]`);
      return [decorator.getStart(), decorator.end, ''];
    }
    const field = `#${name}$`;
    rows.push(
      `${name}: [${applied}, function () { return this.${field}; }, function (value) { this.${field} = value; }]`,
    );
    const initial = `${owner.name.text}.#initializers[${index}](${member.initializer?.getText() ?? ''})`;
    return [member.getStart(), member.end, `${field} = ${initial};`];
  });
  const top = owner.members.pos;
  return [[top, top, `\nstatic #initializers = decorate$(this, {\n${rows.join(',\n')}\n});`], ...edits];
}

/**
 * Compiles the decorators of a TypeScript file. The compiler's own output spells out all that the standard offers for
 * each one, which for some hundreds of attributes is a twentieth of the download.
 */
export function lowerDecorators(source, fileName) {
  if (!/^\s*@\w/m.test(source)) return source;
  const edits = [];
  const visit = (node) => {
    if (ts.isClassLike(node)) edits.push(...editsOf(node));
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(fileName, source, ts.ScriptTarget.Latest, true));
  if (!edits.length) return source;
  const lowered = edits
    .sort(([a], [b]) => b - a)
    .reduce((text, [start, end, replacement]) => text.slice(0, start) + replacement + text.slice(end), source);
  return `${lowered}\nimport { decorate as decorate$ } from ${JSON.stringify(RUNTIME)};\n`;
}
