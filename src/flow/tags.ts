import { FlowActivator } from './flow-activator.js';
import { FlowAttr } from './nodes/flow-attr.js';
import { FlowDo } from './nodes/flow-do.js';

/** The tags of level scripts, by name. */
export const flowTags = {
  'flow-activator': FlowActivator,
  'flow-attr': FlowAttr,
  'flow-do': FlowDo,
};

declare global {
  interface HTMLElementTagNameMap {
    'flow-activator': FlowActivator;
    'flow-attr': FlowAttr;
    'flow-do': FlowDo;
  }
}
