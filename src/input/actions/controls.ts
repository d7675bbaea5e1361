import type { Parser } from '../../core/attributes/parsers.js';
import { didYouMean } from '../../core/diagnostics/suggest.js';

/** Aliases for one device's controls: what people type, then the canonical names that it means. */
type Spellings = Iterable<readonly [typed: string, ...meant: string[]]>;

const split = (names: string): string[] => names.split(/\s+/);
const numbered = (prefix: string, from: number, to: number): string[] =>
  Array.from({ length: to - from + 1 }, (_, i) => `${prefix}${from + i}`);

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const SIDED = split('Shift Control Alt Meta');
const KEY_CODES = [
  ...LETTERS.map((letter) => `Key${letter}`),
  ...numbered('Digit', 0, 9),
  ...numbered('Numpad', 0, 9),
  ...numbered('F', 1, 24),
  ...numbered('Lang', 1, 5),
  ...SIDED.flatMap((key) => [`${key}Left`, `${key}Right`]),
  ...split('Add Subtract Multiply Divide Decimal Comma Enter Equal').map((key) => `Numpad${key}`),
  ...split(`ArrowUp ArrowDown ArrowLeft ArrowRight Space Enter Escape Tab Backspace Delete Insert Home End PageUp
    PageDown Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash CapsLock NumLock
    ScrollLock Pause PrintScreen ContextMenu IntlBackslash IntlRo IntlYen Convert NonConvert KanaMode Help
    MediaPlayPause MediaStop MediaTrackNext MediaTrackPrevious AudioVolumeUp AudioVolumeDown AudioVolumeMute`),
];

/** In the order of the Gamepad API's standard mapping. */
export const PAD_BUTTONS = split(
  'a b x y lb rb lt rt back start left-press right-press dpad-up dpad-down dpad-left dpad-right home',
);

/** In the order of the bits of `PointerEvent.buttons`. */
export const POINTER_BUTTONS = ['primary', 'secondary', 'middle'];

/** Parses controls separated by spaces or commas, or an array of them, into their canonical names. */
function controls(what: string, names: readonly string[], spellings: Spellings): Parser<readonly string[]> {
  const known = new Map(names.map((name) => [name.toLowerCase(), [name]]));
  for (const [typed, ...meant] of spellings) known.set(typed.toLowerCase(), meant);
  const isWord = (part: unknown): boolean => typeof part === 'string' || typeof part === 'number';
  const wordsOf = (input: unknown): string[] | undefined => {
    const parts: unknown[] = Array.isArray(input) ? input : [input];
    return parts.every(isWord) ? (parts.join(' ').match(/[^\s,]+/g) ?? []) : undefined;
  };
  return {
    parse(input) {
      const found = wordsOf(input)?.map((word) => known.get(word.toLowerCase()));
      return found?.every((meant) => meant !== undefined) ? Object.freeze([...new Set(found.flat())]) : undefined;
    },
    expected(input) {
      const wrong = wordsOf(input)?.find((word) => !known.has(word.toLowerCase()));
      return wrong ? `${what}, and "${wrong}" is not one${didYouMean(wrong, names)}` : what;
    },
  };
}

/** `KeyboardEvent.code`s. */
export function keyCodes(): Parser<readonly string[]> {
  return controls('key codes such as KeyW, Space or ArrowUp', KEY_CODES, [
    ...LETTERS.map((letter) => [letter, `Key${letter}`] as const),
    ...numbered('', 0, 9).map((digit) => [digit, `Digit${digit}`] as const),
    ...split('Up Down Left Right').map((way) => [way, `Arrow${way}`] as const),
    ...SIDED.map((key) => [key, `${key}Left`, `${key}Right`] as const),
    ['ctrl', 'ControlLeft', 'ControlRight'],
    ['esc', 'Escape'],
    ['return', 'Enter'],
  ]);
}

/** A gamepad's buttons, by name or by number, and its sticks. */
export function padControls(): Parser<readonly string[]> {
  return controls(
    'gamepad controls such as a, rt, start, dpad or left-stick',
    [...PAD_BUTTONS, 'dpad', 'left-stick', 'right-stick'],
    [
      ...PAD_BUTTONS.map((name, index) => [String(index), name] as const),
      ...split('south east west north l1 r1 l2 r2 select').map((name, index) => [name, PAD_BUTTONS[index]] as const),
      ['l3', 'left-press'],
      ['r3', 'right-press'],
    ],
  );
}

/** A pointer's buttons and its wheel. */
export function pointerControls(): Parser<readonly string[]> {
  return controls(
    'pointer buttons: primary, secondary, middle, wheel-up or wheel-down',
    [...POINTER_BUTTONS, 'wheel-up', 'wheel-down'],
    [
      ['left', 'primary'],
      ['right', 'secondary'],
      ['0', 'primary'],
      ['1', 'middle'],
      ['2', 'secondary'],
    ],
  );
}
