import { markupFiles } from '../../assets/markup-files.js';
import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { FlowActivator } from '../../flow/flow-activator.js';
import { FlowScript } from '../../flow/flow-script.js';
import { FlowVar } from '../../flow/flow-var.js';
import { Flows } from '../../flow/flows.js';
import { FlowActivate } from '../../flow/nodes/flow-activate.js';
import { FlowAll } from '../../flow/nodes/flow-all.js';
import { FlowAny } from '../../flow/nodes/flow-any.js';
import { FlowAttr } from '../../flow/nodes/flow-attr.js';
import { FlowDo } from '../../flow/nodes/flow-do.js';
import { FlowElse } from '../../flow/nodes/flow-else.js';
import { FlowEmit } from '../../flow/nodes/flow-emit.js';
import { FlowIf } from '../../flow/nodes/flow-if.js';
import { FlowLog } from '../../flow/nodes/flow-log.js';
import { FlowMacro } from '../../flow/nodes/flow-macro.js';
import { FlowOn } from '../../flow/nodes/flow-on.js';
import { FlowSet } from '../../flow/nodes/flow-set.js';
import { FlowStart } from '../../flow/nodes/flow-start.js';
import { FlowSteps } from '../../flow/nodes/flow-steps.js';
import { FlowWait } from '../../flow/nodes/flow-wait.js';
import { FlowWhile } from '../../flow/nodes/flow-while.js';
import { ObjectActivator } from '../../flow/object-activator.js';
import { scripts, htmlEdits } from '../../replay/save/sections/flow.js';

declare module '../../core/runtime.js' {
  interface Stage {
    readonly flowLimit: number;
  }
}

const elements = {
  'flow-activator': FlowActivator,
  'flow-script': FlowScript,
  'flow-var': FlowVar,
  'object-activator': ObjectActivator,
  'flow-activate': FlowActivate,
  'flow-all': FlowAll,
  'flow-any': FlowAny,
  'flow-attr': FlowAttr,
  'flow-do': FlowDo,
  'flow-else': FlowElse,
  'flow-emit': FlowEmit,
  'flow-if': FlowIf,
  'flow-log': FlowLog,
  'flow-macro': FlowMacro,
  'flow-on': FlowOn,
  'flow-set': FlowSet,
  'flow-start': FlowStart,
  'flow-steps': FlowSteps,
  'flow-wait': FlowWait,
  'flow-while': FlowWhile,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Level scripts: activators, flows and their nodes. */
export const scriptingPlugin = definePlugin({
  id: 'scripting',
  elements,
  systems: [Flows],
  save: [scripts, htmlEdits],
  preload: { 'flow-script': (tag, preloader) => preloader.file(tag, 'src', markupFiles, { required: true }) },
});
