// What is downloaded at the first `record()` or `replay()`.
export { RecordingDriver } from './recording-driver.js';
export { RecordingPlayer } from './player.js';
export { Recorder } from './recorder.js';
export { openRecording } from './recording-file.js';
