// What editors need to complete the tags, made from the manifest.

/** The keywords that an attribute accepts, or null if it also accepts other values. */
const valuesOf = ({ choices }) => choices?.map((name) => ({ name })) ?? null;
const isBoolean = ({ type }) => type?.text === 'boolean';

function aboutAttribute({ description = '', expects, default: initial }) {
  return `${description}\n\nTakes ${expects}.${initial && initial !== 'false' ? ` Default: \`${initial}\`.` : ''}`;
}

function aboutTag({ description = '', events = [], members = [] }) {
  const list = (title, items) =>
    items.length ? `\n\n${title}: ${items.map(({ name }) => `\`${name}\``).join(', ')}.` : '';
  const commands = members.filter(({ command }) => command);
  return description + list('Commands', commands) + list('Events', events);
}

/** VS Code's custom data, version 1.1. */
export function vsCodeData(tags) {
  const markdown = (value) => ({ kind: 'markdown', value });
  const events = [...new Set(tags.flatMap((tag) => tag.events ?? []).map(({ name }) => name))].sort();
  const attributeData = (attribute) => ({
    name: attribute.name,
    description: markdown(aboutAttribute(attribute)),
    // "v" is the value set for boolean attributes.
    valueSet: isBoolean(attribute) ? 'v' : attribute.name === 'event' ? 'stage-events' : undefined,
    values: valuesOf(attribute) ?? undefined,
  });
  return {
    version: 1.1,
    tags: tags.map((tag) => ({
      name: tag.tagName,
      description: markdown(aboutTag(tag)),
      attributes: tag.attributes.map(attributeData),
    })),
    valueSets: [{ name: 'stage-events', values: events.map((name) => ({ name })) }],
  };
}

function webTypesValue(attribute) {
  if (isBoolean(attribute)) return { type: 'boolean' };
  // An attribute that takes a list of keywords is not an enum.
  const isKeyword = attribute.choices && !attribute.type.text.endsWith('[]');
  return { type: isKeyword ? attribute.choices.map((choice) => `'${choice}'`).join(' | ') : 'string' };
}

/** JetBrains' Web Types. */
export function webTypes(tags, { name, version }) {
  const described = (items = []) => items.map((item) => ({ name: item.name, description: item.description }));
  const elements = tags.map((tag) => ({
    name: tag.tagName,
    description: aboutTag(tag),
    source: { module: name, symbol: tag.name },
    attributes: tag.attributes.map((attribute) => ({
      name: attribute.name,
      description: aboutAttribute(attribute),
      default: attribute.default,
      value: webTypesValue(attribute),
    })),
    js: { properties: described(tag.members.filter(({ kind }) => kind === 'field')), events: described(tag.events) },
  }));
  return {
    $schema: 'https://json.schemastore.org/web-types',
    name,
    version,
    'js-types-syntax': 'typescript',
    'description-markup': 'markdown',
    contributions: { html: { elements } },
  };
}
