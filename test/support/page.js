import { expect } from '@open-wc/testing';
import '../../src/index.js';

// Importing this file makes every test of a suite fail on a warning or an error that it did not expect, and takes
// what the test mounted off the page afterwards.

const heard = [];
const mounted = [];

for (const level of ['warn', 'error']) console[level] = (...parts) => heard.push(parts.join(' '));

afterEach(async function () {
  for (const element of mounted.splice(0)) element.remove();
  await nextTask();
  const unexpected = takeWarnings();
  // Throwing here would skip the rest of the file.
  if (unexpected.length) this.test.error(new Error(`unexpected warnings:\n${unexpected.join('\n')}`));
});

/** Lets microtasks, such as a removed stage's clean-up, finish. */
export function nextTask() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

export async function frames(count) {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}

/** The warnings since the last call, which then count as expected. */
export function takeWarnings() {
  return heard.splice(0);
}

/** Asserts that the warnings since the last call are exactly these, each a part of the text or a pattern. */
export function expectWarnings(...expected) {
  const warnings = takeWarnings();
  expect(warnings, warnings.join('\n')).to.have.length(expected.length);
  expected.forEach((text, i) =>
    text instanceof RegExp ? expect(warnings[i]).to.match(text) : expect(warnings[i]).to.contain(text),
  );
}

/** Puts HTML on the page until the test ends, and returns the element around it. */
export function mount(markup) {
  const holder = document.createElement('div');
  holder.style.width = '320px';
  holder.innerHTML = markup;
  mounted.push(holder);
  return document.body.appendChild(holder);
}

/** A manual stage of 320 × 180 pixels, started and with nothing loading. */
export async function stageOf(markup = '', attributes = '') {
  const stage = mount(`<hybrid-stage manual quality="low" ${attributes}>${markup}</hybrid-stage>`).firstElementChild;
  await stage.ready;
  await stage.settled;
  return stage;
}

/** The elements below `root` that have an id, by id. */
export function byId(root) {
  return Object.fromEntries([...root.querySelectorAll('[id]')].map((element) => [element.id, element]));
}

/** Collects events in a list, which also has their `types`, `details` and `targets`. */
export function listen(target, ...types) {
  const events = [];
  for (const type of types)
    target.addEventListener(type, ({ detail, target }) => events.push({ type, detail, target }));
  for (const field of ['type', 'detail', 'target']) {
    Object.defineProperty(events, `${field}s`, { get: () => events.map((event) => event[field]) });
  }
  return events;
}

/** Steps until `done()` holds, and fails if it never does. It returns the steps taken. */
export function stepUntil(stage, done, most = 600) {
  for (let steps = 0; steps <= most; steps++) {
    if (done()) return steps;
    stage.step();
  }
  throw new Error(`not within ${most} steps: ${done}`);
}

/** Compares `{x, y, z}` or `{x, y}` with a list of numbers. */
export function expectNear(actual, expected, tolerance = 1e-6) {
  const values = expected.map((_, i) => actual['xyz'[i]]);
  expected.forEach((value, i) =>
    expect(values[i], `[${values}] against [${expected}]`).to.be.closeTo(value, tolerance),
  );
}
