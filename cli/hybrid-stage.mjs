#!/usr/bin/env node

/** Each command's module exports `run(args)`, and is loaded only when it is asked for. */
const COMMANDS = new Map([
  ['new', { about: 'Writes a starter game that runs with no build.', load: () => import('./new/command.mjs') }],
  [
    'dev',
    {
      about: 'Serves a game, reloads it on a change, and lets its editor save.',
      load: () => import('./dev/command.mjs'),
    },
  ],
  [
    'check',
    { about: 'Finds the slips in pages and levels, without a browser.', load: () => import('./check/command.mjs') },
  ],
  [
    'play',
    { about: 'Runs a game in a headless browser, and prints what happened.', load: () => import('./play/command.mjs') },
  ],
  ['pack', { about: 'Makes a zip or one HTML file of a game, to publish.', load: () => import('./pack/command.mjs') }],
  [
    'relay',
    { about: 'Passes messages between the players of a <net-session>.', load: () => import('./relay/command.mjs') },
  ],
]);

const USAGE = [
  'Usage: hybrid-stage <command> [options]',
  '',
  ...[...COMMANDS].map(([name, { about }]) => `  ${name.padEnd(8)}${about}`),
  '',
  'hybrid-stage <command> --help lists its options.',
].join('\n');

const [name = '--help', ...args] = process.argv.slice(2);
const command = COMMANDS.get(name);
try {
  if (command) await (await command.load()).run(args);
  else if (['--help', '-h', 'help'].includes(name)) console.log(USAGE);
  else throw new Error(`there is no such command.\n\n${USAGE}`);
} catch (error) {
  console.error(`hybrid-stage ${name}: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
