// Writes the manual as the web pages that the gallery serves at /docs/.
import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import highlighter from 'highlight.js/lib/common';
import { Marked } from 'marked';
import { gfmHeadingId, unescape } from 'marked-gfm-heading-id';
import { asHtml } from '../../cli/files/text.mjs';
import { ROOT } from '../project.mjs';
import { DOCS, pageNameOf, readContents } from './contents.mjs';
import { copyExampleFiles, examplesIn } from './examples.mjs';

export const SITE = join(ROOT, '.cache/manual');

const LANGUAGES = { vue: 'html', text: 'plaintext', '': 'plaintext' };

function render(markdown) {
  const examples = examplesIn(markdown);
  const renderer = {
    code({ text, lang = '' }) {
      const { before, after } = examples.find(({ code }) => code.trimEnd() === text) ?? {};
      const around = before === undefined ? '' : ` data-before="${asHtml(before)}" data-after="${asHtml(after)}"`;
      const { value } = highlighter.highlight(text, { language: LANGUAGES[lang] ?? lang });
      return `<figure${around}><pre tabindex="0"><code>${value}</code></pre></figure>`;
    },
    link({ href, tokens }) {
      const text = this.parser.parseInline(tokens);
      // The gallery does not serve the kit's source.
      if (/^\.\.\/(?!demo\/|CHANGELOG)/.test(href)) return `${text} (<code>${asHtml(href.slice(3))}</code>)`;
      return `<a href="${asHtml(href.replace(/^[^:#]*\.md/, pageNameOf))}">${text}</a>`;
    },
    html: ({ text }) => (text.startsWith('<!--') ? '' : text),
  };
  const html = new Marked(gfmHeadingId(), { renderer }).parse(markdown);
  return html.replaceAll('<table>', '<table tabindex="0">').replaceAll('<th></th>', '<td></td>');
}

const textOf = (html) =>
  unescape(html.replace(/<[^>]*>/g, ' ').replace(/&lt;|&gt;|&quot;|&amp;/g, ' '))
    .replace(/\s+/g, ' ')
    .trim();

/** A page's sections, as the search box finds them. */
function sectionsOf({ title, file }, html) {
  return html.split(/(?=<h[1-3] )/).map((section) => {
    const [, id, heading, body] = /^<h\d id="(.*?)">(.*?)<\/h\d>([^]*)/.exec(section);
    return { id: `${pageNameOf(file)}#${id}`, page: title, heading: textOf(heading), text: textOf(body) };
  });
}

function navigationOf(pages, current) {
  const link = (page) =>
    `<li><a href="${pageNameOf(page.file)}"${page === current ? ' aria-current="page"' : ''}>${asHtml(page.title)}</a></li>`;
  const groups = [...new Set(pages.map(({ group }) => group))].filter(Boolean);
  const list = (name) => pages.filter(({ group }) => group === name).map(link);
  return groups.map((name) => `<p>${name}</p><ul>${list(name).join('')}</ul>`).join('\n');
}

const pageAround = (title, navigation, html) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${asHtml(title)} · hybrid-stage</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="../demo/site.css">
<link rel="stylesheet" href="../demo/manual/style.css">
<script type="module" src="../demo/manual/search.js"></script>
<script type="module" src="../demo/manual/live-examples.js"></script>
<header>
<a class="home" href="../demo/">hybrid-stage</a> <a href="./">Manual</a>
<search><input type="search" aria-label="Search the manual" placeholder="Search" autocomplete="off">
<div id="results" aria-live="polite"></div></search>
</header>
<main>${html}</main>
<nav aria-label="The manual">${navigation}<p>For a coding assistant</p><ul><li><a href="../dist/llms.txt">llms.txt</a></li></ul></nav>
</html>
`;

export function writeSite(folder = SITE) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const pages = readContents();
  const sections = pages.flatMap((page) => {
    const html = render(page.markdown);
    writeFileSync(join(folder, pageNameOf(page.file)), pageAround(page.title, navigationOf(pages, page), html));
    return page.group ? sectionsOf(page, html) : [];
  });
  writeFileSync(join(folder, 'sections.json'), JSON.stringify(sections));
  for (const name of readdirSync(DOCS)) if (!name.endsWith('.md')) cpSync(join(DOCS, name), join(folder, name));
  cpSync(join(ROOT, 'node_modules/minisearch/dist/es/index.js'), join(folder, 'minisearch.js'));
  copyExampleFiles(join(folder, 'files'));
  return folder;
}
