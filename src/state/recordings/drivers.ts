// The lazy part that the first `record()` or `replay()` downloads.
export { RecordingDriver } from './recording-driver.js';
export { RecordingPlayer } from './player.js';
export { Recorder } from './recorder.js';
export { openRecording } from './recording-file.js';
