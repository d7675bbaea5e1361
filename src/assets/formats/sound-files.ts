import { download, refuseWebPage } from '../cache/download.js';
import { FileKind } from '../cache/file-slot.js';

const SAMPLE_RATE = 48_000;

let decoder: OfflineAudioContext | null = null;

/** Sound files. An offline context decodes them, because it can be created before the user's first gesture. */
export const soundFiles = new FileKind<AudioBuffer>(
  async (url) => {
    const bytes = await download(url);
    refuseWebPage(bytes, 'a sound');
    if (typeof OfflineAudioContext === 'undefined') throw new Error('this browser has no Web Audio');
    decoder ??= new OfflineAudioContext(1, 1, SAMPLE_RATE);
    try {
      return await decoder.decodeAudioData(bytes);
    } catch (error) {
      throw new Error('it is not a sound that this browser can read; MP3 and WAV work everywhere', { cause: error });
    }
  },
  () => undefined,
);
