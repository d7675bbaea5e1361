import { NO_INPUT } from '../../../input/input-frame.js';
import { InputSystem } from '../../../input/input-system.js';
import { count, flag, list, named, number, record } from '../schema/schema.js';
import { section } from '../section.js';

const action = record({ x: number, y: number, down: flag, pressed: flag });

/** The actions held in the last step, which the next step needs to tell a press from a hold. */
export const input = section(
  'input',
  InputSystem,
  list(record({ player: count, yaw: number, actions: named(action) })),
  {
    store: ({ players }) => [...players].map(([player, held]) => ({ player, ...held })),
    restore: (stored) => ({ ...NO_INPUT, players: new Map(stored.map(({ player, ...held }) => [player, held])) }),
  },
);
