export { isGameEvent } from '../core/cosmetic-events.js';
