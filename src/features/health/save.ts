import { count, element, notNegative, perElement, record } from '../../state/saves/schema/schema.js';
import { section } from '../../state/saves/section.js';
import { Health } from './health-system.js';
import { HitPoints } from './hit-points.js';

export const hitPoints = section(
  'hitPoints',
  Health,
  record({
    values: perElement(element(HitPoints), 'value', notNegative),
    immune: perElement(element(HitPoints), 'until', count),
  }),
);
