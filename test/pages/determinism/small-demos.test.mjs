import { compareRuns } from './compare.mjs';

compareRuns({
  animation: { events: ['action-press'] },
  'cloud-hop': { large: true, events: ['jump', 'whoosh', 'zone-enter', 'damage', 'defeat'] },
  'coin-dash': { large: true, events: ['zone-enter', 'stage-start'] },
  'drag-and-drop': { events: ['pointermove', 'zone-enter'], pointer: true },
  'first-game': { events: ['prop-break', 'zone-enter'] },
  phaser: {
    large: true,
    events: ['collision-start'],
    engine: { ready: 'window.game?.isRunning', painter: 'game.scene.scenes[0].sys', trigonometry: true },
  },
  pixi: { large: true, events: ['collision-start'], engine: { ready: 'imps.size', painter: 'app.renderer' } },
});
