import { compareRuns } from './compare.mjs';

compareRuns({
  'meteor-yard': { events: ['prop-break', 'damage', 'boost'] },
  'side-step': { events: ['zone-enter', 'damage'] },
  sumo: { events: ['action-press', 'collision-start'] },
  terminal: { events: ['zone-enter', 'damage'] },
  'wrecking-yard': { events: ['prop-break', 'click', 'joint-break'], pointer: true },
});
