import type { Runtime } from '../../core/runtime/runtime.js';
import { ActionMap, type BindingEntry } from '../../input/actions/action-map.js';
import type { Field } from '../../input/actions/binding.js';
import { PAD_BUTTONS } from '../../input/actions/controls.js';
import { partsOf } from '../../input/devices/pad-layouts.js';
import { InputSystem } from '../../input/input-system.js';
import { labelFrom, textOf } from './texts.js';

const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;

/** One thing that a player can rebind: an action's key, one direction's key, or its gamepad control. */
export interface Cell {
  readonly id: string;
  readonly action: string;
  readonly player: number;
  readonly field: Field;
  readonly label: string;
  readonly controls: readonly string[];
  /** For an action's key: the mouse buttons that do the same. */
  readonly pointer: readonly string[];
  /** Whether a gamepad cell takes a stick or the d-pad, and not a button. */
  readonly axis: boolean;
}

/** An action of one player. */
export interface Row {
  readonly keys: readonly Cell[];
  readonly pad: Cell;
}

/** The actions that the game uses. */
export function rowsOf(runtime: Runtime, menu: Element): Row[] {
  const map = ActionMap.of(runtime);
  const input = runtime.system(InputSystem);
  const entries = map.all().filter(({ action }) => input.has(action));
  const several = entries.some(({ player }) => player > 1);
  return entries.map(({ action, player, binding }) => {
    const name = `${several ? `${textOf(menu, 'player')} ${player}: ` : ''}${map.labelOf(action) ?? labelFrom(action)}`;
    const directions = DIRECTIONS.filter((direction) => binding[`${direction}Keys`].length);
    const axis = directions.length > 0 || binding.buttons.some((control) => !PAD_BUTTONS.includes(control));
    const cell = (field: Field, label = name): Cell => {
      const pointer = field === 'keys' ? binding.pointer : [];
      return {
        id: `${player} ${field} ${action}`,
        action,
        player,
        field,
        label,
        controls: binding[field],
        pointer,
        axis,
      };
    };
    const keys = directions.map((direction) => cell(`${direction}Keys`, `${name} ${textOf(menu, direction)}`));
    return { keys: axis && !binding.keys.length ? keys : [cell('keys'), ...keys], pad: cell('buttons') };
  });
}

/** The groups of cells that share a control. What the page itself bound twice is meant, and is no conflict. */
export function conflictsIn(rows: readonly Row[], rebound: readonly BindingEntry[]): Cell[][] {
  const users = new Map<string, Cell[]>();
  for (const cell of rows.flatMap(({ keys, pad }) => [...keys, pad])) {
    const parts =
      cell.field === 'buttons'
        ? cell.controls.flatMap(partsOf).map((part) => `${cell.player} ${part}`)
        : [...cell.controls, ...cell.pointer];
    for (const part of new Set(parts)) users.set(part, [...(users.get(part) ?? []), cell]);
  }
  const isRebound = ({ action, player, field }: Cell): boolean =>
    rebound.some((entry) => entry.action === action && entry.player === player && entry.binding[field]);
  const groups = [...users.values()].filter((cells) => cells.length > 1 && cells.some(isRebound));
  return [...new Map(groups.map((cells) => [cells.map(({ id }) => id).join(), cells])).values()];
}
