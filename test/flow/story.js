import { byId, stageOf } from '../support/page.js';

/** A node that adds a word to the story so far. */
export const say = (word) => `<flow-set name="story" value="story + '${word} '"></flow-set>`;

export const wait = (steps) => `<flow-wait seconds="${steps / 60}"></flow-wait>`;

/** A script that runs `nodes` at the start. */
export const script = (nodes, attributes = '') =>
  `<flow-script ${attributes}><flow-start>${nodes}</flow-start></flow-script>`;

/** A stage, its elements by id, and `told(steps)`, which steps and returns all that `say` has said. */
export async function storyOf(markup, attributes) {
  const stage = await stageOf(`<flow-var name="story" value=""></flow-var>${markup}`, attributes);
  const told = (steps = 1) => {
    stage.step(steps);
    return stage.vars.story.trim();
  };
  return { stage, told, ...byId(stage) };
}

export const fixture = (name) => new URL(`fixtures/${name}`, import.meta.url).href;

export function send(target, type, detail = null) {
  target.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
}

/** What `act` writes with `console.log`. */
export function logged(act) {
  const lines = [];
  const { log } = console;
  console.log = (line) => lines.push(line);
  try {
    act();
  } finally {
    console.log = log;
  }
  return lines;
}
