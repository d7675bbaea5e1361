import { textOf } from '../../assets/formats/text.js';
import { checkAttributes } from './attributes.js';
import type { Disk } from './disk.js';
import { Findings, type Finding } from './findings.js';
import { examplesIn } from './markup.js';
import { checkNames } from './names.js';
import { Page, type CheckContext } from './page.js';
import { checkReachability } from './reach.js';
import { checkTag } from './tags.js';
import type { Vocabulary } from './vocabulary.js';

function checkPage(page: Page): void {
  for (const tag of page.tags) {
    checkTag(page, tag);
    if (page.context.vocabulary.classes.has(tag.name)) checkAttributes(page, tag);
    checkNames(page, tag);
  }
  checkReachability(page);
}

/**
 * The HTML examples in a Markdown file, as pages. Their files do not exist and are not loaded. An example that has a
 * "…" or loads a file counts as incomplete.
 */
function examplesOf(context: CheckContext, markdown: string, file: URL): Page[] {
  const code = examplesIn(markdown, /^(js|ts|javascript|typescript)$/i);
  return examplesIn(markdown, /^html$/i).map((html) => {
    const page = new Page(context, html, file);
    for (const script of code) page.words.add(script);
    page.complete &&= !html.includes('…') && !page.tags.some((tag) => tag.get('src') && tag.name.includes('-'));
    return page;
  });
}

/** Checks HTML and Markdown files, and the files that they load. */
export function checkFiles(files: readonly URL[], disk: Disk, vocabulary: Vocabulary): Finding[] {
  const findings = new Findings();
  const context = { disk, vocabulary, findings };
  const loaded = new Set<string>();
  const fragments = new Map<string, Page>();
  for (const file of files) {
    const warnings: string[] = [];
    const text = textOf(disk.read(file) ?? new ArrayBuffer(0), warnings);
    // The browser, and not the kit, decodes a page, and it honours the page's own charset.
    if (!/<meta[^>]+charset\s*=\s*["']?(?!["']|utf)[^]*<hybrid-stage/i.test(text))
      for (const warning of warnings) findings.inFile(file, `${warning}.`);
    if (/\.(md|markdown)$/i.test(file.pathname)) {
      examplesOf(context, text, file).forEach(checkPage);
      continue;
    }
    const page = new Page(context, text, file);
    if (!page.complete) {
      fragments.set(file.href, page);
      continue;
    }
    page.load();
    checkPage(page);
    for (const address of page.loaders.keys()) loaded.add(address);
  }
  // A level file is checked on its own only if no page loads it.
  for (const [address, page] of fragments) {
    if (loaded.has(address)) continue;
    page.load();
    checkPage(page);
  }
  return findings.list;
}
