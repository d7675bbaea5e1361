import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { DialogueBox, dialoguePanel } from '../../flow/dialogue/dialogue-box.js';
import { dialogueFiles } from '../../flow/dialogue/lines.js';
import { FlowDialogue } from '../../flow/nodes/flow-dialogue.js';
import { declareWaitingState } from '../../replay/save/sections/flow.js';
import { dialogueState } from './save.js';

declareWaitingState('flow-dialogue', dialogueState);

const elements = {
  'dialogue-box': DialogueBox,
  'flow-dialogue': FlowDialogue,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Conversations. */
export const dialoguePlugin = definePlugin({
  id: 'dialogue',
  dependencies: ['scripting'],
  elements,
  preload: {
    'dialogue-box'(tag, preloader) {
      dialoguePanel.want(preloader.runtime);
      preloader.file(tag, 'src', dialogueFiles, { required: true });
    },
  },
});
