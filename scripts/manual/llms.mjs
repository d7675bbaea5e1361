import { readContents } from './contents.mjs';

const INTRODUCTION = `# hybrid-stage

> A game kit of Web Components. One script and a few tags make a game in any web page, with no build.

This is the whole manual. Use only the tags and attributes that its reference lists, give every tag an end tag, and run
\`hybrid-stage check\` on what you write.
`;

/** The manual for users as one text, without the padding of its tables and the comments for its tests. */
export function manualAsText() {
  const pages = readContents().filter(({ group }) => group && group !== 'Internals');
  const plain = (markdown) =>
    markdown
      .replace(/^<!-- example\b[^]*?-->\s*/gm, '')
      .replace(/^\|.*\|$/gm, (row) => row.replace(/ {2,}/g, ' ').replace(/-{4,}/g, '---'));
  return [INTRODUCTION, ...pages.map(({ file, markdown }) => `<!-- ${file} -->\n\n${plain(markdown)}`)].join('\n');
}
