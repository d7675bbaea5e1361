// The analyzer parses with a TypeScript of its own, whose node kinds differ from the project's.
import { ts } from '@custom-elements-manifest/analyzer';

/** The expression of a member's `@name` or `@name(…)` decorator. */
export function decoratorOf(member, name) {
  const expressions = (ts.getDecorators(member) ?? []).map(({ expression }) => expression);
  return expressions.find((node) => (ts.isCallExpression(node) ? node.expression : node).getText() === name);
}

/** The `@attribute` accessors of a class, with their parser and default as source text. */
export function attributesOf(classNode) {
  return classNode.members.flatMap((member) => {
    const call = decoratorOf(member, 'attribute');
    if (!call) return [];
    const [parser, options] = call.arguments;
    const property = member.name.getText();
    const given = options?.properties?.find((option) => option.name?.getText() === 'name')?.initializer.text;
    const name = given ?? property.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    return [{ name, property, parser: parser.getText(), initial: member.initializer?.getText() ?? 'null' }];
  });
}
