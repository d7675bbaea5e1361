// What is downloaded at the first `record()` or `replay()`.
export { Deck } from './recording-driver.js';
export { Player } from './player.js';
export { Recorder } from './recorder.js';
export { openTape } from './recording-file.js';
