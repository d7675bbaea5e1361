import { compareRuns } from './compare.mjs';

compareRuns({
  crossroads: { large: true, events: ['build', 'defeat', 'path-end'] },
  'hill-rally': { large: true, player: 'racer', events: ['boost', 'lap-end', 'zone-enter'] },
  'last-stand': { large: true, events: ['reload', 'damage', 'ray-hit', 'blast'], actions: ['fire', 'look', 'rocket'] },
  'meteor-yard': { large: true, events: ['prop-break', 'damage', 'boost'] },
  'side-step': { large: true, events: ['zone-enter', 'damage'] },
  sumo: { events: ['action-press', 'collision-start'] },
  terminal: { large: true, events: ['zone-enter', 'damage'] },
  'wrecking-yard': { large: true, events: ['prop-break', 'click', 'joint-break'], pointer: true },
});
