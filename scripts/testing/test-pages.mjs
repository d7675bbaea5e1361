import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../project.mjs';

const OWN_PAGE = /^\/\/ Needs a page of its own/m;
const MOST_FILES = 24;

/**
 * Puts browser test files together, since each page takes seconds to load the kit and compile its shaders.
 * @returns What to run: pages of many files, and the files that say that they need their own.
 */
export function sharePages(files, browser) {
  const folder = `.cache/${browser || 'Chromium'}`;
  const alone = files.filter((file) => OWN_PAGE.test(readFileSync(join(ROOT, file), 'utf8')));
  const rest = files.filter((file) => !alone.includes(file));
  if (rest.length < 2) return files;
  rmSync(join(ROOT, folder), { recursive: true, force: true });
  mkdirSync(join(ROOT, folder), { recursive: true });
  const pages = [];
  while (rest.length) {
    const page = `${folder}/${pages.length + 1}.test.js`;
    const imports = rest.splice(0, MOST_FILES).map((file) => `import '../../${file}';\n`);
    writeFileSync(join(ROOT, page), imports.join(''));
    pages.push(page);
  }
  return [...pages, ...alone];
}
