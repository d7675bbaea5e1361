import { count, element, nonNegative, perElement, record } from '../../state/saves/schema/schema.js';
import { section } from '../../state/saves/section.js';
import { HealthSystem } from './health-system.js';
import { HitPoints } from './hit-points.js';

export const hitPoints = section(
  'hitPoints',
  HealthSystem,
  record({
    values: perElement(element(HitPoints), 'value', nonNegative),
    immune: perElement(element(HitPoints), 'until', count),
  }),
);
