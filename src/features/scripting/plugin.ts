import { markupFiles } from '../../assets/formats/markup-files.js';
import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { preloadLanguage } from '../../expressions/language.js';
import { FlowActivator } from './flow-activator.js';
import { FlowScript } from './flow-script.js';
import { FlowVar, persistedValues } from './flow-var.js';
import { FlowActivate } from './nodes/flow-activate.js';
import { FlowAll } from './nodes/flow-all.js';
import { FlowAny } from './nodes/flow-any.js';
import { FlowAttr } from './nodes/flow-attr.js';
import { FlowDo } from './nodes/flow-do.js';
import { FlowElse } from './nodes/flow-else.js';
import { FlowEmit } from './nodes/flow-emit.js';
import { FlowIf } from './nodes/flow-if.js';
import { FlowLog } from './nodes/flow-log.js';
import { FlowMacro } from './nodes/flow-macro.js';
import { FlowOn } from './nodes/flow-on.js';
import { FlowSet } from './nodes/flow-set.js';
import { FlowStart } from './nodes/flow-start.js';
import { FlowSteps } from './nodes/flow-steps.js';
import { FlowWait } from './nodes/flow-wait.js';
import { FlowWhile } from './nodes/flow-while.js';
import { ObjectActivator } from './object-activator.js';
import { FlowSystem } from './runtime/flow-system.js';
import { scripts, htmlEdits } from './save.js';

declare module '../../core/runtime/runtime.js' {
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
  systems: [FlowSystem],
  save: [scripts, htmlEdits],
  preload: {
    'flow-var[persist]': (_tag, { runtime }) => void persistedValues.need(runtime),
    'flow-script': (tag, preloader) => preloader.file(tag, 'src', markupFiles, { required: true }),
    'flow-script, flow-activator > *, object-activator > *': preloadLanguage,
  },
});
