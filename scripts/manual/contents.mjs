import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ROOT } from '../project.mjs';

export const DOCS = join(ROOT, 'docs');

/** The name under which the site serves a Markdown file. */
export const pageNameOf = (file) => basename(file, '.md').toLowerCase().replace('readme', 'index') + '.html';

/** The manual's pages, in the order and the groups in which docs/README.md lists them. */
export function readContents() {
  const read = (file) => readFileSync(join(DOCS, file), 'utf8');
  const index = { group: '', title: 'Contents', file: 'README.md', markdown: read('README.md') };
  const listed = index.markdown
    .split(/^## /m)
    .slice(1)
    .flatMap((section) =>
      [...section.matchAll(/^- \[(.+?)\]\((.+?)\)/gm)].map(([, title, file]) => ({
        group: section.split('\n')[0].trim(),
        title,
        file,
        markdown: read(file),
      })),
    );
  return [index, ...listed];
}
