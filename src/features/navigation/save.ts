import { vector } from '../../state/saves/schema/geometry.js';
import { byElement, count, element, flag, list, named, number, record } from '../../state/saves/schema/schema.js';
import { section } from '../../state/saves/section.js';
import { BodyElement } from '../bodies/body-element.js';
import type NavigationSystem from './navigation-system.js';
import { NAVIGATION, part } from './part.js';

const body = element(BodyElement);
const mesh = list(record({ corners: list(number), surface: list(number) }));

/** The mesh follows from the level, so a save holds only the old tiles that have yet to be replaced. */
export const navigation = section<NavigationSystem>(
  'navigation',
  { id: NAVIGATION.id, load: async () => (await part.load()).default },
  record({
    stale: named(record({ due: count, tile: record({ mesh }) })),
    moved: byElement(body, { tick: count, gliding: flag }),
    leaps: byElement(body, { to: vector, left: number }),
  }),
);
