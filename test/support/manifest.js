const { modules } = await (await fetch('/custom-elements.json')).json();

/** Each of the kit's tags, as the manifest declares it. */
export const TAGS = modules.flatMap(({ declarations }) => declarations).filter(({ tagName }) => tagName);

/** Attribute values of every kind, which are bad for most attributes. */
export const VALUES = [
  ...[
    '',
    ' ',
    '0',
    '1',
    '2',
    '0.3',
    '-1',
    '40',
    '1e9',
    '1e-9',
    'NaN',
    '1e999',
    'false',
    '1..3',
    '2 2',
    '1 2 3',
    '0 1 0',
    '0 0 0',
  ],
  ...[
    '-1 1 1',
    '1e9 1e9 1e9',
    '0 0 1 1',
    '1 0; 2 1; 0 3',
    'red',
    'x ry',
    'a[',
    '{',
    '<b>"',
    'KeyW',
    'left-stick',
    'ease-in',
  ],
];

export const keywordsOf = ({ choices = [] }) => choices;
