import type { Section } from './section.js';
import { clips } from './sections/clips.js';
import { scripts, htmlEdits, variables } from './sections/flow.js';
import { bodies, joints } from './sections/physics.js';
import { blasts, brains, cameras, effects, input, props } from './sections/play.js';
import { hitPoints, poses, spawners, tweens } from './sections/scene.js';

/**
 * All that a save holds of the systems. One that has a `save()` needs a section here, a row in docs/saves.md, and
 * some state in test/replay/fixtures/world.html.
 */
export const SECTIONS: readonly Section[] = [
  ...[poses, tweens, clips, hitPoints, spawners],
  ...[bodies, joints],
  ...[variables, scripts, htmlEdits],
  ...[input, brains, props, blasts, cameras, effects],
];
