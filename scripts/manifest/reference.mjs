const INTRODUCTION = `# Reference

\`npm run manifest\` generates this page from the source's doc comments.

Each attribute has a camelCase property, unless its row names another. A command is a method that \`<flow-do>\` and
\`<button commandfor>\` can also call. What several tags have in common is listed once, under [Shared](#shared).`;

const code = (text) => (text ? `\`${text}\`` : '');
const camelCase = (name) => name.replace(/-(.)/g, (_dash, letter) => letter.toUpperCase());
const cell = (text = '') => text.replace(/\s*\n\s*/g, ' ').replaceAll('|', '\\|');
const row = (cells) => `| ${cells.map((text) => cell(text)).join(' | ')} |`;
const titleOf = ({ tagName, name }) => (tagName ? code(`<${tagName}>`) : name);
const linkTo = (doc) => `[${titleOf(doc)}](#${doc.tagName ?? doc.name.toLowerCase()})`;

function table(headings, items, cellsOf) {
  if (!items.length) return '';
  return [headings, headings.map(() => '---'), ...items.map(cellsOf)].map(row).join('\n');
}

function signature({ name, parameters = [], return: result }) {
  const list = parameters.map((parameter) => {
    const optional = parameter.optional || parameter.default ? '?' : '';
    return `${parameter.name}${optional}${parameter.type ? `: ${parameter.type.text}` : ''}`;
  });
  const returned = result?.type?.text;
  return code(`${name}(${list.join(', ')})${returned && returned !== 'void' ? `: ${returned}` : ''}`);
}

function attributeCells({ name, fieldName, expects, type, default: initial, description }) {
  const property = fieldName && fieldName !== camelCase(name) ? ` (property ${code(fieldName)})` : '';
  return [code(name) + property, expects ?? code(type?.text), code(initial), description];
}

function tablesOf(doc) {
  const own = (kind) => (doc[kind] ?? []).filter(({ inheritedFrom }) => !inheritedFrom);
  const methods = own('members').filter(({ kind }) => kind === 'method');
  const properties = own('members').filter(({ kind, attribute }) => kind === 'field' && !attribute);
  const commands = methods.filter(({ command }) => command);
  const others = methods.filter(({ command }) => !command);
  const methodCells = (method) => [signature(method), method.description];
  const typedCells = ({ name, readonly, type, description }) => [
    code(name) + (readonly ? ' (read-only)' : ''),
    code(type?.text),
    description,
  ];
  const namedCells = ({ name, description }) => [code(name) || '(default)', description];
  return [
    table(['Attribute', 'Takes', 'Default', 'Description'], own('attributes'), attributeCells),
    table(['Command', 'Description'], commands, methodCells),
    table(['Property', 'Type', 'Description'], properties, typedCells),
    table(['Method', 'Description'], others, methodCells),
    table(['Event', 'Type', 'Description'], own('events'), typedCells),
    table(['Slot', 'Description'], own('slots'), namedCells),
    table(['CSS part', 'Description'], own('cssParts'), namedCells),
    table(['CSS property', 'Description'], own('cssProperties'), namedCells),
    table(['CSS state', 'Description'], own('cssStates'), namedCells),
  ].filter(Boolean);
}

/** The text of docs/reference.md. */
export function referenceOf(manifest) {
  const classes = manifest.modules.flatMap(({ declarations }) => declarations);
  const sortKey = ({ tagName, name }) => tagName ?? name;
  classes.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
  const tags = classes.filter(({ tagName }) => tagName);
  const bases = classes.filter((doc) => !doc.tagName && tablesOf(doc).length);

  function ancestorsOf({ superclass }) {
    const parent = classes.find(({ name }) => name === superclass?.name);
    return parent ? [parent, ...ancestorsOf(parent)] : [];
  }

  function section(doc) {
    const links = ancestorsOf(doc)
      .filter((parent) => tablesOf(parent).length)
      .map(linkTo);
    const shared = links.length ? `It also has everything in ${links.join(', ')}.` : '';
    return [`### ${titleOf(doc)}`, doc.description, shared, ...tablesOf(doc)];
  }

  const contents = table(['Tag', 'Class', 'What it is'], tags, (doc) => [
    linkTo(doc),
    code(doc.name),
    doc.description?.split(/(?<=\.)\s/)[0],
  ]);
  const parts = [INTRODUCTION, contents, '## Tags', ...tags.flatMap(section), '## Shared', ...bases.flatMap(section)];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
