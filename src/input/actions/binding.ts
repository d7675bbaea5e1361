import type { Parser } from '../../core/attributes/parsers.js';
import { keyCodes, padControls, pointerControls } from './controls.js';

/** The controls bound to one action. */
export interface Binding {
  /** `KeyboardEvent.code`s that press it, as a button. */
  keys: readonly string[];
  /** Keys that push it forward, as an axis. */
  upKeys: readonly string[];
  downKeys: readonly string[];
  leftKeys: readonly string[];
  rightKeys: readonly string[];
  /** A gamepad's buttons and sticks. */
  buttons: readonly string[];
  /** A pointer's buttons and wheel. */
  pointer: readonly string[];
}

export type Field = keyof Binding;

/** The parts of a binding to change, each an array or a string with spaces in it. */
export type BindingInput = { readonly [Name in Field]?: string | readonly (string | number)[] };

const keys = keyCodes();

export const FIELD_PARSERS: Readonly<Record<Field, Parser<readonly string[]>>> = {
  keys,
  upKeys: keys,
  downKeys: keys,
  leftKeys: keys,
  rightKeys: keys,
  buttons: padControls(),
  pointer: pointerControls(),
};

export const FIELDS = Object.keys(FIELD_PARSERS) as readonly Field[];

export const BUILT_IN: ReadonlyMap<string, Partial<Binding>> = new Map([
  [
    'move',
    {
      upKeys: ['KeyW', 'ArrowUp'],
      downKeys: ['KeyS', 'ArrowDown'],
      leftKeys: ['KeyA', 'ArrowLeft'],
      rightKeys: ['KeyD', 'ArrowRight'],
      buttons: ['left-stick', 'dpad'],
    },
  ],
  ['look', { buttons: ['right-stick'] }],
  ['jump', { keys: ['Space'], buttons: ['a'] }],
  ['use', { keys: ['KeyE'], buttons: ['x'] }],
]);

/** In the order of the keys W, A, S and D. */
const DIRECTIONS = ['up', 'left', 'down', 'right'] as const;

/**
 * Converts `keys` to direction keys for the axes `move` and `look`, whose keys come in groups of four.
 * @returns The converted binding or, if the count is wrong, a description of what was expected.
 */
export function withDirections(action: string, binding: Partial<Binding>): Partial<Binding> | string {
  const { keys: codes, ...rest } = binding;
  if (!codes || (action !== 'move' && action !== 'look')) return binding;
  if (codes.length % DIRECTIONS.length) return `four keys for the axis "${action}", in the order up, left, down, right`;
  const directionOf = (code: string, i: number): string =>
    code.startsWith('Arrow') ? code.slice('Arrow'.length).toLowerCase() : DIRECTIONS[i % DIRECTIONS.length];
  for (const direction of DIRECTIONS) {
    rest[`${direction}Keys`] = [
      ...(rest[`${direction}Keys`] ?? []),
      ...codes.filter((code, i) => directionOf(code, i) === direction),
    ];
  }
  return rest;
}
