// Runs hybrid-stage check on the source pane. npm start makes checker.js, which is loaded at the first edit.

const EVENTS = new URL('../../dist/cli/events.json', import.meta.url);
/** The checker follows addresses only from a file, so it looks for none from this one. */
const SOURCE = new URL('https://tour.invalid/index.html');

let loading;

/** Resolves to each slip's `line` and `message`. */
export async function findingsIn(text) {
  loading ??= Promise.all([import('./checker.js'), fetch(EVENTS).then((response) => response.json())]);
  const [{ check }, manifest] = await loading;
  const disk = { read: () => new TextEncoder().encode(text).buffer, list: () => [], root: null };
  return check([SOURCE], disk, manifest);
}
