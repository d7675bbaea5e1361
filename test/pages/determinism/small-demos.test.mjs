import { compareRuns } from './compare.mjs';

compareRuns({
  animation: { events: ['action-press'] },
  'cloud-hop': { events: ['jump', 'whoosh', 'zone-enter', 'damage', 'defeat'] },
  'coin-dash': { events: ['zone-enter', 'stage-start'] },
  'drag-and-drop': { events: ['pointermove', 'zone-enter'], pointer: true },
  'first-game': { events: ['prop-break', 'zone-enter'] },
  phaser: {
    events: ['collision-start'],
    engine: { ready: 'window.game?.isRunning', painter: 'game.scene.scenes[0].sys' },
  },
  pixi: { events: ['collision-start'], engine: { ready: 'imps.size', painter: 'app.renderer' } },
});
