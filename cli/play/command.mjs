import { readFileSync, statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { textIn } from '../files/text.mjs';
import { play } from './index.mjs';

const USAGE = `Usage: hybrid-stage play [page, folder or address] [options]

Runs a game in a headless Chrome or Chromium, and prints its variables and problems. Exits with 1 on a problem.

  --steps <N>          Takes this many steps; 600 by default. With --replay, refuses a longer recording.
  --input <file>       Scripted input, as JSON: [{"hold": {"move": [0, 1], "jump": true}, "steps": 60}]
  --replay <file>      Plays a recording, and checks it against the page.
  --screenshot <file>  Saves the last frame as a PNG.
  --json               Prints {tick, hash, vars, problems, paused}.
  --size <W>x<H>       The window's size; 1280x720 by default.
  --root <folder>      The folder to serve, where addresses that begin with / start.
  --timeout <seconds>  Gives up on a page that makes no progress for this long; 60 by default.`;

const OPTIONS = /** @type {const} */ ({
  help: { type: 'boolean', short: 'h' },
  steps: { type: 'string' },
  input: { type: 'string' },
  replay: { type: 'string' },
  screenshot: { type: 'string' },
  json: { type: 'boolean' },
  size: { type: 'string', default: '1280x720' },
  root: { type: 'string' },
  timeout: { type: 'string', default: '60' },
});

/** @type {(option: string, text: string, pattern: RegExp, expected: string) => number[]} */
function numbersIn(option, text, pattern, expected) {
  const found = pattern.exec(text.trim());
  if (!found) throw new Error(`--${option} ${text}: expected ${expected}.`);
  return found.slice(1).map(Number);
}

/** @type {(option: string, path: string) => Buffer} */
function read(option, path) {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new Error(`--${option} ${path}: there is no such file.`);
  return readFileSync(path);
}

/** @param {string} path */
function inputIn(path) {
  const text = textIn(read('input', path));
  try {
    return JSON.parse(text) ?? {};
  } catch (cause) {
    throw new Error(`--input ${path}: it is not JSON (${/** @type {Error} */ (cause).message}).`, { cause });
  }
}

/** Progress goes to the error stream, so that the result stands alone. A log gets a line every five seconds. */
function progressPrinter() {
  const { stderr } = process;
  let due = 0;
  return (/** @type {number} */ done, /** @type {number} */ total) => {
    due ||= Date.now() + 2000;
    if (Date.now() < due) return;
    due = Date.now() + (stderr.isTTY ? 200 : 5000);
    stderr.write(`Step ${done} of ${total}${stderr.isTTY ? '\r' : '\n'}`);
  };
}

/** @param {string[]} args */
export async function run(args) {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  if (positionals.length > 1) throw new Error(`name one page, in quotes if it has spaces.\n\n${USAGE}`);
  if (values.screenshot !== undefined && !/\.png$/i.test(values.screenshot))
    throw new Error(`--screenshot ${values.screenshot}: expected the name of a .png file.`);
  const [width, height] = numbersIn('size', values.size, /^([1-9]\d{0,3})[x×]([1-9]\d{0,3})$/i, 'a size like 390x844');
  const result = await play(positionals[0] ?? '.', {
    steps:
      values.steps === undefined ? undefined : numbersIn('steps', values.steps, /^(\d{1,15})$/, 'a whole number')[0],
    input: values.input === undefined ? undefined : inputIn(values.input),
    replay: values.replay === undefined ? undefined : read('replay', values.replay),
    timeout: numbersIn('timeout', values.timeout, /^([1-9]\d{0,5})$/, 'whole seconds, from 1')[0],
    screenshot: values.screenshot,
    root: values.root,
    size: [width, height],
    onProgress: progressPrinter(),
  });
  const { tick, hash, vars, problems, paused } = result;
  if (problems.length) process.exitCode = 1;
  if (values.json) return console.log(JSON.stringify(result));
  console.log(`Tick ${tick}, hash ${hash}${paused && !values.replay ? '. The game is paused' : ''}.`);
  for (const [name, value] of Object.entries(vars)) console.log(`  ${name} = ${JSON.stringify(value)}`);
  for (const problem of problems) console.log(problem);
  console.log(`${problems.length || 'No'} problem${problems.length === 1 ? '' : 's'}.`);
}
