import { attributesOf, decoratorOf } from './syntax.mjs';

/** A default as a page would write it; undefined for none. */
function asMarkup(value) {
  if (value === null || value === undefined) return undefined;
  if (typeof value !== 'object') return String(value) || undefined;
  const items = Object.values(value);
  return items.map(asMarkup).join(items.some((item) => typeof item === 'object') ? '; ' : ' ') || undefined;
}

function isPublic({ name, privacy = 'public', static: isStatic }) {
  return privacy === 'public' && !isStatic && Boolean(name) && !/^[#[]|Callback$/.test(name);
}

/**
 * An analyzer plugin for `@attribute` and `@command`. Beside the standard fields, an attribute gets `expects`, its
 * parser's description of a valid value, and `choices` if it takes keywords. A command gets `command: true`.
 * @param facts What `evaluateAttributes` found.
 */
export function declarationsPlugin(facts) {
  const eventDetails = new Map();

  function addAttributes(node, doc) {
    const declared = attributesOf(node).flatMap(({ name, property }) => {
      const field = doc.members.find((member) => member.name === property);
      if (!field) return [];
      const { initial, expects, choices } = facts[`${doc.name}.${property}`];
      Object.assign(field, { attribute: name, default: JSON.stringify(initial) });
      field.type ??= { text: typeof initial };
      const { type, description } = field;
      return [{ name, fieldName: property, description, type, default: asMarkup(initial), expects, choices }];
    });
    const documented = (doc.attributes ?? []).filter(({ name }) => !declared.some((other) => other.name === name));
    doc.attributes = [...declared, ...documented];
  }

  return {
    name: 'hybrid-stage declarations',
    collectPhase({ ts, node }) {
      if (!ts.isInterfaceDeclaration(node) || node.name.text !== 'EventDetails') return;
      for (const { name, type } of node.members) eventDetails.set(name.text, type.getText().replace(/\s+/g, ' '));
    },
    analyzePhase({ ts, node, moduleDoc }) {
      const doc = ts.isClassDeclaration(node) && moduleDoc.declarations.find(({ name }) => name === node.name?.text);
      if (!doc) return;
      // Of a getter and its setter, the analyzer drops only the one that has the @internal comment.
      const internal = node.members
        .filter((member) => ts.getJSDocTags(member).some(({ tagName }) => tagName.text === 'internal'))
        .map((member) => member.name?.getText());
      doc.members = (doc.members ?? []).filter((member) => isPublic(member) && !internal.includes(member.name));
      addAttributes(node, doc);
      for (const method of node.members.filter((member) => decoratorOf(member, 'command'))) {
        const found = doc.members.find(({ name }) => name === method.name.getText());
        if (found) found.command = true;
      }
      // Events that the analyzer guesses from calls to dispatchEvent have no description, and often no name.
      doc.events = (doc.events ?? []).filter(({ name, description }) => name && description);
      for (const event of doc.events) {
        if (eventDetails.has(event.name)) event.type = { text: `CustomEvent<${eventDetails.get(event.name)}>` };
      }
    },
  };
}
