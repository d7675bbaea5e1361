import { NO_INPUT } from '../../../input/input-frame.js';
import { InputSystem } from '../../../input/input-system.js';
import { vector } from '../schema/geometry.js';
import { anyElement, count, flag, list, named, nullable, number, optional, record } from '../schema/schema.js';
import { section } from '../section.js';

const action = record({ x: number, y: number, down: flag, pressed: flag });
const sight = record({ body: nullable(anyElement), origin: vector, pitch: number, yaw: number });

/** The actions held in the last step, which the next step needs to tell a press from a hold, and where players looked. */
export const input = section(
  'input',
  InputSystem,
  list(record({ player: count, yaw: number, actions: named(action), sight: optional(sight) })),
  {
    store: ({ players, sights }) =>
      [...new Set([...players.keys(), ...(sights?.keys() ?? [])])].map((player) => {
        const { yaw = 0, actions = new Map<string, never>() } = players.get(player) ?? {};
        return { player, yaw, actions, sight: sights?.get(player) };
      }),
    restore(stored) {
      const active = stored.filter(({ actions }) => actions.size);
      const sights = new Map(stored.flatMap(({ player, sight }) => (sight ? [[player, sight] as const] : [])));
      const players = new Map(active.map(({ player, yaw, actions }) => [player, { actions, yaw }]));
      return { ...NO_INPUT, players, sights: sights.size ? sights : undefined };
    },
  },
);
