// What is downloaded at the first `record()` or `replay()`.
export { Deck } from './deck.js';
export { Player } from './player.js';
export { Recorder } from './recorder.js';
export { openTape } from './tape.js';
