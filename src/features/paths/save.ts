import { byElement, count, element, flag, nonNegative, nullable, number } from '../../state/saves/schema/schema.js';
import { section } from '../../state/saves/section.js';
import { PathProgress } from './path-progress.js';
import { ProgressSystem } from './progress-system.js';

export const progress = section(
  'progress',
  ProgressSystem,
  byElement(element(PathProgress), {
    ...{ distance: number, offset: number, lost: flag, laps: count },
    ...{ start: number, lapStart: number, bestLap: nonNegative, finish: nullable(number) },
  }),
);
