import { definePlugin, type TagsOf } from '../core/runtime/plugins.js';
import { BackdropPlane } from './backdrop-plane.js';
import { GroundPlane } from './ground-plane.js';
import { HybridStage } from './hybrid-stage.js';

const elements = {
  'hybrid-stage': HybridStage,
  'ground-plane': GroundPlane,
  'backdrop-plane': BackdropPlane,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** The stage and its two planes. */
export const stagePlugin = definePlugin({
  id: 'stage',
  elements,
});
