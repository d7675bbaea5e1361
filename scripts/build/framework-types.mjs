// Declarations of the tags for React's JSX and Vue's templates, made from the manifest.

const camelCase = (name) => name.replace(/-(.)/g, (_dash, letter) => letter.toUpperCase());

/** The types that a property's setter accepts besides its getter's type. */
const INPUTS = { Vector: 'VectorInput', Point: 'PointInput', Range: 'RangeInput' };

/**
 * Both frameworks set a property if the element has one of exactly that name. Otherwise they write the value as text,
 * which loses an object.
 */
function typeOf(tag, { fieldName, type, choices }, asProperty) {
  const [kind] = type.text.split(' | ');
  if (type.text === 'boolean') return "boolean | '' | 'true' | 'false'";
  if (choices && !kind.endsWith('[]')) return choices.map((choice) => `'${choice}'`).join(' | ');
  if (/^number( \| null)?$/.test(type.text)) return "number | `${number}` | ''";
  if (/^string( \| null)?$/.test(type.text)) return 'string | number';
  if (!asProperty) return 'string | number | boolean | readonly (string | number)[]';
  const own = `HTMLElementTagNameMap['${tag.tagName}']['${fieldName}']`;
  return [INPUTS[kind] ?? own, 'string', 'number', ...(kind === 'Range' ? ['boolean'] : [])].join(' | ');
}

/** @param namesOf - The names that an attribute goes by, each with whether it is set as a property. */
function propsOf(tags, namesOf) {
  const lines = tags.flatMap((tag) => [
    `  '${tag.tagName}': {`,
    ...tag.attributes.flatMap((attribute) =>
      [...namesOf(attribute)].flatMap(([name, asProperty]) => [
        `    /** ${attribute.description.replace(/\s+/g, ' ')} */`,
        `    '${name}'?: ${typeOf(tag, attribute, asProperty)} | null | undefined;`,
      ]),
    ),
    '  };',
  ]);
  return `import type { EventDetails, PointInput, RangeInput, VectorInput } from './index.js';

export * from './index.js';

interface Props {
${lines.join('\n')}
}

type Listener<Type extends keyof EventDetails> = (event: CustomEvent<EventDetails[Type]>) => void;`;
}

export function reactTypes(tags) {
  const namesOf = ({ name, fieldName }) => new Map([[name, false]]).set(fieldName, true);
  return `import type { DetailedHTMLProps, HTMLAttributes } from 'react';
${propsOf(tags, namesOf)}

/** React listens to a custom element for whatever follows "on". */
type Listeners = { [Type in keyof EventDetails as \`on\${Type}\`]?: Listener<Type> | undefined };

type Plain<Element> = DetailedHTMLProps<HTMLAttributes<Element>, Element>;
type Tags = { [Tag in keyof Props]: Omit<Plain<HTMLElementTagNameMap[Tag]>, keyof Props[Tag]> & Props[Tag] & Listeners };

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements extends Tags {}
  }
}

// Without this, a declaration file exports all that it declares.
export {};
`;
}

export function vueTypes(tags) {
  // Vue's language tools look a template's names up in camel case.
  const namesOf = ({ name, fieldName }) => [[camelCase(name), name === fieldName]];
  return `import type { HTMLAttributes, PublicProps } from 'vue';
${propsOf(tags, namesOf)}

type PascalCase<Name> = Name extends \`\${infer Head}-\${infer Rest}\`
  ? \`\${Capitalize<Head>}\${PascalCase<Rest>}\`
  : Capitalize<Name & string>;
type Listeners = { [Type in keyof EventDetails as \`on\${PascalCase<Type>}\`]?: Listener<Type> | undefined };

type Tags = {
  [Tag in keyof Props]: new () => HTMLElementTagNameMap[Tag] & {
    $props: Omit<HTMLAttributes, keyof Props[Tag]> & PublicProps & Props[Tag] & Listeners;
  };
};

declare module 'vue' {
  interface GlobalComponents extends Tags {}
}

// Without this, a declaration file exports all that it declares.
export {};
`;
}
