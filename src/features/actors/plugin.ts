import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { preloadAnimatedModel } from '../animation/preload.js';
import { preloadBody } from '../bodies/preload.js';
import { ActorBrain } from './actor-brain.js';
import { BrainSystem } from './brain-system.js';
import { CharacterBody } from './character-body.js';
import { PlayerControl } from './player-control.js';
import { PlayerSystem } from './player-system.js';
import { brains } from './save.js';
import { SteerChase } from './steer-chase.js';
import { SteerDodge } from './steer-dodge.js';
import { SteerFlee } from './steer-flee.js';
import { SteerPatrol } from './steer-patrol.js';

const elements = {
  'character-body': CharacterBody,
  'player-control': PlayerControl,
  'actor-brain': ActorBrain,
  'steer-dodge': SteerDodge,
  'steer-chase': SteerChase,
  'steer-flee': SteerFlee,
  'steer-patrol': SteerPatrol,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Characters, and the players and brains that drive them. */
export const actorsPlugin = definePlugin({
  id: 'actors',
  dependencies: ['animation', 'bodies'],
  elements,
  systems: [PlayerSystem, BrainSystem],
  save: [brains],
  preload: {
    'character-body'(tag, preloader) {
      preloadAnimatedModel(tag, preloader);
      // A character always collides as a capsule, so its model needs no hulls.
      preloadBody(tag, preloader);
    },
  },
});
