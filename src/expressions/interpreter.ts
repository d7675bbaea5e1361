export { Expression } from './expression.js';
export { callFunction } from './functions.js';
