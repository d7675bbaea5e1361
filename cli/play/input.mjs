/** @import { InputEntry } from './index.mjs' */

/** @typedef {InputEntry & { steps: number, player: number }} Entry */

/** @type {(value: unknown) => boolean} */
const isPair = (value) => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);
/** @type {(value: unknown) => boolean} */
const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
/** @type {(value: unknown) => boolean} */
const isPush = (value) => typeof value === 'boolean' || Number.isFinite(value) || isPair(value);

/** @type {Map<string, [expected: string, accepts: (value: any) => boolean]>} */
const FIELDS = new Map([
  ['click', ['a CSS selector or [x, y]', (value) => (typeof value === 'string' && value !== '') || isPair(value)]],
  [
    'drag',
    [
      'two points, such as [[600, 400], [600, 550]]',
      (value) => Array.isArray(value) && value.length === 2 && value.every(isPair),
    ],
  ],
  ['key', ['the code of a key, such as "Escape"', (value) => typeof value === 'string' && value !== '']],
  [
    'hold',
    [
      'actions, such as {"move": [0, 1], "jump": true}',
      (value) => isRecord(value) && Object.values(value).every(isPush),
    ],
  ],
  ['player', ['a whole number from 1', (value) => Number.isSafeInteger(value) && value >= 1]],
  ['steps', ['a whole number from 0', (value) => Number.isSafeInteger(value) && value >= 0]],
]);

/**
 * Checks scripted input, and fills in its defaults.
 * @param {unknown} input
 * @returns {Entry[]}
 */
export function readInput(input) {
  if (!Array.isArray(input))
    throw new Error('the input must be a list, such as [{"hold": {"jump": true}, "steps": 30}].');
  return input.map((entry, index) => {
    const where = input.length > 1 ? `entry ${index + 1} of the input` : 'the input';
    if (!isRecord(entry)) throw new Error(`${where} must be an object, such as {"steps": 60}.`);
    for (const [name, value] of Object.entries(entry)) {
      const field = FIELDS.get(name);
      if (!field) throw new Error(`${where} has "${name}"; an entry may have ${[...FIELDS.keys()].join(', ')}.`);
      if (!field[1](value)) throw new Error(`${where} has "${name}": ${JSON.stringify(value)}; expected ${field[0]}.`);
    }
    return { steps: 'hold' in entry ? 1 : 0, player: 1, ...entry };
  });
}

/** @type {(entries: Entry[]) => number} */
export const stepsOf = (entries) => entries.reduce((sum, { steps }) => sum + steps, 0);
