import { readdirSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { ROOT } from '../project.mjs';
import { thirdPartyFolder } from './third-party.mjs';

const TEST = /\.test\.m?js$/;
const NEEDS_ASSETS = /\.assets\.test\.m?js$/;
const NEEDS_BUILD = /^test\/(pages|package)\//;

/** Long simulations, fuzzers, hard cases, and all that needs a build. Every feature that these cover also has a quick test. */
const SLOW = [
  NEEDS_ASSETS,
  /\.slow\.test\.m?js$/,
  /^test\/(fuzz\/|net\/(agreement|rollback)|replay\/random-games)/,
  /^test\/(hard-cases\/|net\/cosmetics|overlay\/map-files|replay\/(recording-files|save-failures)|tooling\/lint)/,
  /\/(limits|host-page|warm-up|shaders|save-refusal|fracture)\.test\.js$/,
  NEEDS_BUILD,
];

const isSlow = (file) => SLOW.some((pattern) => pattern.test(file));

function testsAt(path) {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new Error(`There is no test file or folder "${path}".`);
  const files = found.isDirectory() ? readdirSync(path, { recursive: true }).map((name) => join(path, name)) : [path];
  const tests = files.filter((file) => TEST.test(file));
  if (!tests.length) throw new Error(`"${path}" holds no *.test.js or *.test.mjs file.`);
  return tests.map((file) => relative(ROOT, resolve(file)).replaceAll(sep, '/'));
}

/** The tests in the given files and folders. With none given, all of the quick tier, or of the slow one. */
function findTests(paths, slow) {
  if (paths.length) return [...new Set(paths.flatMap(testsAt))].sort();
  return testsAt(join(ROOT, 'test'))
    .filter((file) => isSlow(file) === slow)
    .sort();
}

/** Sorts the chosen tests by what runs them. */
export function selectTests(paths = [], { slow = false } = {}) {
  const all = findTests(paths, slow);
  const leftOut = thirdPartyFolder() ? [] : all.filter((file) => NEEDS_ASSETS.test(file));
  const wanted = all.filter((file) => !leftOut.includes(file));
  return {
    browser: wanted.filter((file) => file.endsWith('.js')),
    node: wanted.filter((file) => file.endsWith('.mjs')),
    needsBuild: wanted.some((file) => NEEDS_BUILD.test(file)),
    leftOut,
  };
}
