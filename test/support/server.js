import { nextTask } from './page.js';

const { fetch, setTimeout, clearInterval } = window;
let replaced = {};

/** Replaces a global until the test ends. */
function replace(name, standIn) {
  replaced[name] ??= window[name];
  window[name] = standIn;
}

afterEach(() => {
  Object.assign(window, replaced);
  replaced = {};
});

let folders = 0;

/** A response with this status and no body. */
export const status = (code, headers) => () => new Response(null, { status: code, headers });
/** A response that never comes. */
export const silence = () => new Promise(() => undefined);
export const offline = () => Promise.reject(new TypeError('Failed to fetch'));

/**
 * Mocks a server until the test ends. `files` may be changed at any time. Each entry is the file's content, a function
 * that makes the response, or a list of those for successive requests, of which the last repeats.
 */
export function serve(files, root = location.href) {
  const folder = new URL(`/served-${++folders}/`, root).href;
  const requests = [];
  replace('fetch', async (address, options) => {
    if (!String(address).startsWith(folder)) return fetch(address, options);
    const name = decodeURIComponent(String(address).slice(folder.length));
    const answers = [files[name] ?? status(404)].flat();
    const answer = answers[count(name)] ?? answers.at(-1);
    requests.push({ name, ...options });
    return typeof answer === 'function' ? answer() : new Response(answer);
  });
  const count = (wanted) => requests.filter(({ name }) => name === wanted).length;
  return { folder, files, requests, count };
}

/**
 * Until the test ends, the delays between retries take no time. It returns the list of their lengths in milliseconds.
 */
export function skipPauses() {
  const pauses = [];
  replace('setTimeout', (act, milliseconds, ...rest) => {
    const isPause = milliseconds >= 250 && milliseconds <= 10_000;
    if (isPause) pauses.push(milliseconds);
    return setTimeout(act, isPause ? 0 : milliseconds, ...rest);
  });
  return pauses;
}

/** Until the test ends, intervals tick only in the returned function, which lets that many seconds pass. */
export function manualSeconds() {
  const intervals = new Map();
  let last = 1e9;
  replace('setInterval', (tick) => (intervals.set(++last, tick), last));
  replace('clearInterval', (id) => intervals.delete(id) || clearInterval(id));
  return async (seconds) => {
    for (let i = 0; i < seconds; i++) {
      await nextTask();
      for (const tick of intervals.values()) tick();
    }
    await nextTask();
  };
}
