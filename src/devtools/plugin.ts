import { LazyPart } from '../core/loading/lazy-part.js';
import { LazySystem } from '../core/runtime/lazy-system.js';
import { definePlugin, type TagsOf } from '../core/runtime/plugins.js';
import { FlowGraph } from './flow-graph.js';

declare module '../core/runtime/runtime.js' {
  interface Stage {
    readonly inspect: boolean | 'edit';
  }
}

const inspection = new LazySystem(new LazyPart('the code for inspect', () => import('./inspection.js')));

const elements = {
  'flow-graph': FlowGraph,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** The flow graph and the inspector. */
export const devtoolsPlugin = definePlugin({
  id: 'devtools',
  elements,
  stageEdited(runtime) {
    if (runtime.stage.inspect || inspection.existing(runtime)) inspection.use(runtime, (system) => system.sync());
  },
});
