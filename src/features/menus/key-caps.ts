import { css, html, type TemplateResult } from 'lit';
import type { Runtime } from '../../core/runtime/runtime.js';
import { givenText } from './texts.js';

type Names = Readonly<Partial<Record<string, string>>>;

const NAMES: Names = {
  ...{ ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→', Escape: 'Esc', Backquote: '`', Minus: '-' },
  ...{ Equal: '=', BracketLeft: '[', BracketRight: ']', Backslash: '\\', Semicolon: ';', Quote: "'", Comma: ',' },
  ...{ Period: '.', Slash: '/', ControlLeft: 'Ctrl', ControlRight: 'Ctrl' },
  ...{ primary: 'Click', secondary: 'Right click', middle: 'Middle click', 'wheel-up': 'Wheel ↑' },
  ...{ 'wheel-down': 'Wheel ↓', mouse: 'Mouse', tap: 'Tap', drag: 'Drag', stick: 'Stick' },
  ...{ back: 'Back', start: 'Start', home: 'Home', 'left-press': 'L3', 'right-press': 'R3', dpad: 'D-pad' },
  ...{ 'dpad-up': 'D-pad ↑', 'dpad-down': 'D-pad ↓', 'dpad-left': 'D-pad ←', 'dpad-right': 'D-pad →' },
  ...{ 'left-stick': 'L stick', 'right-stick': 'R stick' },
};
const PLAYSTATION: Names = { a: '✕', b: '○', x: '□', y: '△', lb: 'L1', rb: 'R1', lt: 'L2', rt: 'R2' };
const NINTENDO: Names = { a: 'B', b: 'A', x: 'Y', y: 'X', lb: 'L', rb: 'R', lt: 'ZL', rt: 'ZR' };

export const keyCapStyles = css`
  kbd {
    display: inline-block;
    box-sizing: border-box;
    min-width: 1.85em;
    padding: 0 0.45em;
    border-radius: 0.4em;
    background: #f3f6fb;
    color: #141b2b;
    box-shadow:
      0 0.15em 0 #8793ab,
      0 0 0 1px rgb(20 27 43 / 35%);
    font: inherit;
    font-size: 0.82em;
    font-weight: 700;
    line-height: 1.75;
    text-align: center;
    text-shadow: none;
    white-space: nowrap;
  }
  kbd.round {
    border-radius: 1em;
    background: #28324a;
    color: white;
    box-shadow: inset 0 0 0 0.12em #c9d3e6;
    line-height: 1.85;
  }
`;

/** What is printed on a key in the player's own layout, where the browser tells. */
const printed = new Map<string, string>();

export async function readKeyboardLayout(): Promise<void> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
  // A frame may not ask, and then keys have their names from the US layout.
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  for (const [code, key] of layout ?? []) if (!code.startsWith('Digit')) printed.set(code, key.toUpperCase());
}

/** A control's name for players: a key's code, a gamepad or pointer button, or a gesture. */
export function nameOf({ stage }: Runtime, control: string, player: number): string {
  const { gamepads } = (stage as typeof stage & { input: { gamepads: { id: string; player: number }[] } }).input;
  const id = gamepads.find((pad) => pad.player === player)?.id ?? '';
  const brand = /054c|dualshock|dualsense/i.test(id) ? PLAYSTATION : /057e|nintendo/i.test(id) ? NINTENDO : {};
  return (
    givenText(stage.querySelector('game-menu'), `key-${control}`) ??
    printed.get(control) ??
    brand[control] ??
    NAMES[control] ??
    (/^[a-z]/.test(control)
      ? control.toUpperCase()
      : control.replace(/^(Key|Digit)|(Left|Right)$/, '').replace(/^Numpad/, 'Num '))
  );
}

/** Draws names as keys or, with `round`, as a gamepad's or a touch screen's buttons. */
export function keyCaps(names: readonly string[], round: boolean): TemplateResult[] {
  return names.map((name) => html`<kbd part="key" class=${round ? 'round' : 'flat'}>${name}</kbd> `);
}
