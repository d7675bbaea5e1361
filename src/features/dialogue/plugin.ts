import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { declareWaitingState } from '../scripting/save.js';
import { DialogueBox, dialoguePanel } from './dialogue-box.js';
import { FlowDialogue } from './flow-dialogue.js';
import { dialogueFiles } from './lines.js';
import { dialogueState } from './save.js';

declareWaitingState('flow-dialogue', dialogueState);

const elements = {
  'dialogue-box': DialogueBox,
  'flow-dialogue': FlowDialogue,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Dialogue boxes, and the flow node that shows them. */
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
