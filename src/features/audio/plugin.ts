import { soundFiles } from '../../assets/formats/sound-files.js';
import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { sounds } from './lazy.js';
import { SoundBus } from './sound-bus.js';
import { StageSound } from './stage-sound.js';

declare module '../../core/runtime/runtime.js' {
  interface Stage {
    readonly volume: number;
  }
}

const elements = {
  'sound-bus': SoundBus,
  'stage-sound': StageSound,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Sounds and music. */
export const audioPlugin = definePlugin({
  id: 'audio',
  dependencies: ['effects'],
  elements,
  preload: {
    'stage-sound'(tag, preloader) {
      // Create the system early, so that it catches the gesture that unlocks audio.
      sounds.use(preloader.runtime);
      preloader.file(tag, 'src', soundFiles);
    },
  },
  stageEdited: (runtime) => sounds.existing(runtime)?.update(),
});
