import { readdirSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { ROOT } from '../project.mjs';
import { thirdPartyFolder } from './third-party.mjs';

const TEST = /\.test\.m?js$/;
const NEEDS_ASSETS = /\.assets\.test\.m?js$/;
const NEEDS_BUILD = /^test\/(pages|package)\//;

function testsAt(path) {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new Error(`There is no test file or folder "${path}".`);
  const files = found.isDirectory() ? readdirSync(path, { recursive: true }).map((name) => join(path, name)) : [path];
  const tests = files.filter((file) => TEST.test(file));
  if (!tests.length) throw new Error(`"${path}" holds no *.test.js or *.test.mjs file.`);
  return tests.map((file) => relative(ROOT, resolve(file)).replaceAll(sep, '/'));
}

/** Sorts the tests in the given files and folders, or all tests, by what runs them. */
export function selectTests(paths = []) {
  const all = [...new Set((paths.length ? paths : [join(ROOT, 'test')]).flatMap(testsAt))].sort();
  const leftOut = thirdPartyFolder() ? [] : all.filter((file) => NEEDS_ASSETS.test(file));
  const wanted = all.filter((file) => !leftOut.includes(file));
  return {
    browser: wanted.filter((file) => file.endsWith('.js')),
    node: wanted.filter((file) => file.endsWith('.mjs')),
    needsBuild: wanted.some((file) => NEEDS_BUILD.test(file)),
    leftOut,
  };
}
