import { isRecord } from '../../core/attributes/records.js';
import { PAD_BUTTONS } from '../actions/controls.js';

// A gamepad that the browser has no mapping for numbers its buttons and axes in any order, and some of its axes rest at
// −1. It is read only through a layout that its player has set up.

/** One physical input of a gamepad. */
export type RawInput =
  | { readonly button: number }
  /** Half of a stick's axis, or a trigger, which rests at one end. */
  | { readonly axis: number; readonly rest: number; readonly full: number }
  /** A d-pad that is reported as one axis, with eight directions clockwise from up. */
  | { readonly hat: number; readonly direction: number };

/**
 * Inputs by the name of a standard button or a stick direction, such as `left-stick-up`. Null means skipped in setup.
 */
export type PadLayout = Readonly<Record<string, RawInput | null>>;

const STICK_DIRECTIONS: Readonly<Record<string, RawInput>> = Object.fromEntries(
  ['left-stick', 'right-stick'].flatMap((stick, i) =>
    Object.entries({ left: [0, -1], right: [0, 1], up: [1, -1], down: [1, 1] }).map(([way, [axis, full]]) => [
      `${stick}-${way}`,
      { axis: 2 * i + axis, rest: 0, full },
    ]),
  ),
);

const STANDARD: PadLayout = {
  ...Object.fromEntries(PAD_BUTTONS.map((name, button) => [name, { button }])),
  ...STICK_DIRECTIONS,
};

/** A worn trigger rests slightly pressed. */
const TRIGGER_DEAD_ZONE = 0.1;
/** A hat switch reports directions from −1 to 1, and a value beyond this limit at rest. */
export const HAT_LIMIT = 1.05;

/** Which of its eight directions a hat is pushed in; null at rest. */
export function hatDirection(value: number): number | null {
  const eighths = (value + 1) * 3.5;
  // Until it is first touched it may read 0, which is between two directions.
  return Math.abs(value) < HAT_LIMIT && Math.abs(eighths - Math.round(eighths)) < 0.25 ? Math.round(eighths) : null;
}

/** How far an input is pushed, from 0 to 1. */
export function depthOf(pad: Gamepad, input: RawInput | null | undefined): number {
  if (!input) return 0;
  if ('button' in input) {
    const button = pad.buttons.at(input.button);
    return button && button.value > TRIGGER_DEAD_ZONE ? button.value : Number(button?.pressed ?? 0);
  }
  if ('hat' in input) {
    const direction = hatDirection(pad.axes.at(input.hat) ?? NaN);
    return Number(direction !== null && [0, 1, 7].includes((direction - input.direction + 8) % 8));
  }
  const value = pad.axes.at(input.axis) ?? input.rest;
  // A trigger that has not been touched yet may read exactly 0, which would be half way.
  if (input.rest && !value) return 0;
  const depth = Math.min(1, (value - input.rest) / (input.full - input.rest));
  return depth > (input.rest ? TRIGGER_DEAD_ZONE : 0) ? depth : 0;
}

/** Cached layouts by gamepad id. Null if the gamepad is known to have none. */
const layouts = new Map<string, PadLayout | null>();

const keyOf = (id: string): string => `hybrid-stage gamepad ${id}`;

function isRawInput(input: unknown): boolean {
  if (!isRecord(input) || !Object.values(input).every(Number.isInteger)) return input === null;
  return ['button', 'axis,rest,full', 'hat,direction'].includes(Object.keys(input).join());
}

function storedLayout(id: string): PadLayout | null {
  try {
    const layout: unknown = JSON.parse(localStorage.getItem(keyOf(id)) ?? 'null');
    return isRecord(layout) && Object.values(layout).every(isRawInput) ? (layout as PadLayout) : null;
  } catch {
    // Storage is blocked or damaged, so the player is asked again.
    return null;
  }
}

/** A gamepad's layout, or null if it is unknown. */
export function layoutOf({ id, mapping }: Gamepad): PadLayout | null {
  if (mapping === 'standard') return STANDARD;
  if (!layouts.has(id)) layouts.set(id, storedLayout(id));
  return layouts.get(id) ?? null;
}

/** Stores a layout for every gamepad of a model, on all pages of this site. */
export function keepLayout(id: string, layout: PadLayout): void {
  layouts.set(id, layout);
  try {
    localStorage.setItem(keyOf(id), JSON.stringify(layout));
  } catch {
    // Storage is blocked or full, so the layout lasts as long as the page.
  }
}

/** The names in a layout that a control is read from: four directions for a stick or the d-pad, else its own. */
export function partsOf(control: string): string[] {
  return PAD_BUTTONS.includes(control) ? [control] : ['up', 'down', 'left', 'right'].map((way) => `${control}-${way}`);
}
