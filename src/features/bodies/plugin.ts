import { LazyPart } from '../../core/loading/lazy-part.js';
import { LazySystem } from '../../core/runtime/lazy-system.js';
import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { BodyCollider } from './body-collider.js';
import { BodyJoint } from './body-joint.js';
import { JointSystem } from './joint-system.js';
import { preloadSolidBody, preloadCollider } from './preload.js';
import { RigidBody } from './rigid-body.js';
import { joints } from './save.js';
import { TriggerZone } from './trigger-zone.js';
import { ZoneSystem } from './zone-system.js';

declare module '../../core/runtime/runtime.js' {
  interface Stage {
    readonly debug: boolean;
  }
}

const debugLines = new LazySystem(new LazyPart('the code for debug', () => import('./debug-lines.js')));

const elements = {
  'rigid-body': RigidBody,
  'body-collider': BodyCollider,
  'trigger-zone': TriggerZone,
  'body-joint': BodyJoint,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Rigid bodies, zones and joints: the tags that combine a mesh with a physics body. */
export const bodiesPlugin = definePlugin({
  id: 'bodies',
  dependencies: ['lod'],
  elements,
  systems: [JointSystem, ZoneSystem],
  save: [joints],
  preload: { 'rigid-body, trigger-zone': preloadSolidBody, 'body-collider': preloadCollider },
  stageEdited(runtime) {
    if (runtime.stage.debug) debugLines.use(runtime);
  },
});
