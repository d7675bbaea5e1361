import { count, element, notNegative, perElement, record } from '../../replay/save/schema.js';
import { section } from '../../replay/save/section.js';
import { Health } from '../../scene/health.js';
import { HitPoints } from '../../scene/hit-points.js';

export const hitPoints = section(
  'hitPoints',
  Health,
  record({
    values: perElement(element(HitPoints), 'value', notNegative),
    immune: perElement(element(HitPoints), 'until', count),
  }),
);
