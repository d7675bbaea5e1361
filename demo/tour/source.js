// game.html is the finished game. A comment that begins with a page's name, as in <!-- physics: … -->, starts a part
// which that page adds. The part ends at a blank line, or at a line that is indented less.

const MARKER = /^(\s*<!-- )(\w+): /;

/** The game as it stands on one of the `pages`, and the numbers of the lines that are new there. */
export function sourceFor(game, pages, page) {
  const now = pages.indexOf(page);
  const lines = [];
  const added = [];
  let open = [];
  for (const line of game.trim().split(/\r?\n/)) {
    const indent = line.search(/\S/);
    const begins = pages.indexOf(MARKER.exec(line)?.[2]);
    open = open.filter((part) => part.indent <= indent);
    if (begins >= 0) open.push({ indent, since: begins });
    const since = open.at(-1)?.since ?? 0;
    if (since > now || (!line && !lines.at(-1))) continue;
    if (!lines.at(-1) && line.startsWith('</')) lines.pop();
    lines.push(line.replace(MARKER, '$1'));
    if (now > 0 && since === now) added.push(lines.length);
  }
  return { text: `${lines.join('\n').trim()}\n`, added };
}
