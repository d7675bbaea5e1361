// Random edits of the demos' own files, as they are and as people save them. The browser's parser judges the result.
import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { parse, parseFragment } from 'parse5';
import { redo, shows, treeOf } from '../../src/devtools/saving/drafts/redo.js';
import { containerOf } from '../../src/devtools/saving/journal.js';
import { patchFile } from '../../src/devtools/saving/writing/patch.js';
import { dom, EditedFile, elementsIn, isPage, outline, parsed } from './edited-file.js';

const FILES = [
  'cloud-hop/index.html',
  'cloud-hop/levels/1.html',
  'cloud-hop/levels/3.html',
  'coin-dash/index.html',
  'first-game/index.html',
  'meteor-yard/index.html',
  'side-step/index.html',
  'terminal/index.html',
  'tour/game.html',
  'wrecking-yard/harbour.html',
];
const RUNS = 10 * window.HYBRID_STAGE_LONG;

/** Bytes are handled as strings of one letter a byte, which can be searched. */
const binary = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
const utf8 = (text) => binary(new TextEncoder().encode(text));
const utf16 = (order) => (text) =>
  text.replace(/[^]/g, (unit) => String.fromCharCode(...order([unit.charCodeAt(0) & 255, unit.charCodeAt(0) >> 8])));
/** A file whose only letter beyond ASCII is `letter`, which is in every comment too. */
const legacy = (encoding, letter, bytes) => ({
  encoding,
  typed: (text) => text.replace(/[^\0-\x7f]|(?<=<!--)/g, letter),
  encode: (text) => text.replaceAll(letter, bytes),
});

const STYLES = {
  'as it is': {},
  'with CRLF and a byte-order mark': { typed: (text) => text.replaceAll('\n', '\r\n'), mark: '\xef\xbb\xbf' },
  'in UTF-16': { encoding: 'utf-16le', mark: '\xff\xfe', encode: utf16((pair) => pair) },
  'in big-endian UTF-16': { encoding: 'utf-16be', mark: '\xfe\xff', encode: utf16((pair) => pair.reverse()) },
  'in Windows-1252': legacy('windows-1252', 'é', '\xe9'),
  'in Shift JIS': legacy('shift_jis', '表', '\x95\x5c'),
  'with bytes that are not UTF-8': legacy('utf-8', '\ufffd', '\xe9'),
  'with few quotes, capitals and tabs': {
    typed: (text) =>
      text
        .replace(/="([\w#.-]+)"(?=[\s>])/g, '=$1')
        .replace(/ position="([^"']*)"/g, " POSITION = '$1'")
        .replace(/^( {2})+/gm, (indent) => '\t'.repeat(indent.length / 2)),
  },
  'with end tags left out': {
    typed: (text) => text.replace(/<\/(li|head|body|html)>|<\/p>(?=\s*<(p|h\d|div|ul|\/div)\b)/g, '').trimEnd(),
  },
  'on one line': { typed: (text) => text.replace(/>\s+</g, '><') },
};

const NAMES = ['position', 'color', 'id', 'src', 'test', 'hidden', 'data-note'];
const VALUES = ['', '1', '0 2.5 -1', '#f80', `a < b && c == 'd"'`, '&amp; &copy', 'Zoë 🦊', 'two\nlines', 'a/', '$& x'];
const ADDED = [
  '<rigid-body position="0 1 0" ccd></rigid-body>',
  '<scene-group>\n<!-- Für später -->\n<mesh-shape></mesh-shape> <world-label>A &lt; B</world-label></scene-group>',
  '<template id="made"><trigger-zone><flow-do action="despawn"></flow-do></trigger-zone></template>',
  '<p>Score <hud-value value="score"></hud-value> <b>now</b><br></p>',
];

/** Whether any element may be a child of this one. HTML cannot spell a <p> inside a <p>. */
const takesAny = (node) => /-|template/.test(node.localName) && !node.closest('p, button, a, svg, h1, h2, h3, li');

/** Makes one edit, and notes the nodes whose markup it may change. */
function editAtRandom(file, [kind, a, b, c], touched) {
  const pick = (list, number) => list[number % list.length];
  const elements = elementsIn(file.root).filter(
    ({ localName }) => !/^(html|head|body|meta|script|style)$/.test(localName),
  );
  const parents = [...elements.filter(takesAny), ...(file.root instanceof Document ? [] : [file.root])];
  const movable = parents.flatMap((parent) => [...containerOf(parent).children]);
  const texts = elements.flatMap(({ childNodes }) =>
    [...childNodes].filter((node) => node instanceof Text && node.data.trim()),
  );
  const node = pick(movable, a);
  const put = (what, parent, before) => {
    touched.parents.add(parent);
    return file.put(what, parent, before);
  };
  const putAnywhere = (what, choices = parents) => {
    const parent = pick(choices, b);
    put(
      what,
      parent,
      pick(
        [...containerOf(parent).children, null].filter((each) => each !== what),
        c,
      ),
    );
  };
  const holder = parents.find((parent) => containerOf(parent) === node?.parentNode);
  if (!node) return;
  if (kind === 'set' || kind === 'unset') {
    const element = pick(elements, a);
    touched.tags.add(element);
    file.set(element, pick([...element.getAttributeNames(), ...NAMES], b), kind === 'set' ? pick(VALUES, c) : null);
  } else if (kind === 'text' && texts.length) {
    touched.whole.add(pick(texts, a).parentNode);
    file.setText(pick(texts, a), pick(VALUES.slice(1), b));
  } else if (kind === 'add') putAnywhere(pick(ADDED, a));
  else if (kind === 'copy') put(node.cloneNode(true), holder, node.nextSibling);
  else {
    touched.whole.add(node);
    touched.parents.add(holder);
    const inside = new Set([node, ...elementsIn(node)]);
    const outside = parents.filter((parent) => !inside.has(parent));
    if (kind === 'remove') file.move(node, null);
    else if (kind === 'group') file.put(node, put('<scene-group></scene-group>', holder, node));
    else putAnywhere(node, outside);
  }
}

/** The stretches of a file that its edits give no cause to change, in order. */
function untouchedParts(text, elements, touched) {
  const sourcesIn = (node) => (node.content ?? node).childNodes.filter(({ tagName }) => tagName);
  const all = (node) => sourcesIn(node).flatMap((child) => [child, ...all(child)]);
  const root = (isPage(text) ? parse : parseFragment)(text, { sourceCodeLocationInfo: true });
  const sources = new Map(all(root).map((source, i) => [elements[i], source]));
  const cuts = [];
  const cut = (location) => location && cuts.push([location.startOffset, location.endOffset]);
  for (const element of touched.tags) cut(sources.get(element)?.sourceCodeLocation.startTag);
  for (const element of touched.whole) cut(sources.get(element)?.sourceCodeLocation);
  const exact = !touched.parents.size && !touched.whole.size;
  for (const parent of touched.parents) {
    const source = sources.get(parent) ?? root;
    // Something may be added between any two children.
    for (const { sourceCodeLocation: at } of (source.content ?? source).childNodes)
      if (at) cuts.push([at.startOffset, at.startOffset], [at.endOffset, at.endOffset]);
    const inside = source.sourceCodeLocation?.startTag.endOffset;
    if (inside) cuts.push([inside, inside]);
  }
  let at = 0;
  const parts = [...cuts.sort((x, y) => x[0] - y[0]), [text.length, text.length]].map(([start, end]) => {
    const part = text.slice(at, Math.max(at, start));
    at = Math.max(at, end);
    return exact ? part : part.trim();
  });
  return parts;
}

const edit = fc.tuple(
  fc.constantFrom('set', 'set', 'unset', 'text', 'add', 'copy', 'remove', 'group', 'move', 'move'),
  ...Array(3).fill(fc.noBias(fc.nat(9999))),
);

describe('saving random edits', () => {
  let texts;
  before(async () => {
    texts = await Promise.all(FILES.map(async (name) => (await fetch(`/demo/${name}`)).text()));
    // The test server adds scripts of its own to pages.
    texts = texts.map((text) => text.replace(/<script[^>]*__web-dev-server[^>]*><\/script>/g, ''));
  });

  Object.entries(STYLES).forEach(
    ([style, { typed = (text) => text, encode = utf8, encoding = 'utf-8', mark = '' }], seed) => {
      it(`gives the edited scene and keeps all else, in a file ${style}`, () => {
        const property = fc.property(
          fc.noBias(fc.nat(FILES.length - 1)),
          fc.array(edit, { minLength: 1, maxLength: 14 }),
          (index, edits) => {
            const text = typed(texts[index]);
            const original = Uint8Array.from(mark + encode(text), (letter) => letter.charCodeAt(0));
            const file = new EditedFile(text);
            const elements = elementsIn(file.root);
            const touched = { tags: new Set(), whole: new Set(), parents: new Set() };
            for (const each of edits) editAtRandom(file, each, touched);
            const wanted = outline(file.root);

            const { bytes, missing } = patchFile(original, encoding, file.edits);
            const saved = new TextDecoder(encoding).decode(bytes);
            expect(missing).to.eql([]);
            expect(outline(parsed(saved))).to.eql(wanted);
            if (text.includes('\r')) expect(saved).not.to.match(/[^\r]\n/);
            const written = binary(bytes);
            expect(written.slice(0, mark.length)).to.equal(mark);
            let at = 0;
            for (const part of untouchedParts(text, elements, touched).map(encode)) {
              at = written.indexOf(part, at);
              expect(at, part).to.be.at.least(0);
              at += part.length;
            }

            const reloaded = new EditedFile(text);
            const { before, after } = file.edits;
            expect(shows(treeOf(dom, reloaded.root), before, after), 'the draft fits').to.equal(true);
            redo(treeOf(dom, reloaded.root), file.edits, reloaded);
            expect(outline(reloaded.root)).to.eql(wanted);
            expect(
              outline(parsed(new TextDecoder(encoding).decode(patchFile(original, encoding, reloaded.edits).bytes))),
            ).to.eql(wanted);

            file.undoAll();
            expect(file.journal.unsaved).to.equal(false);
            expect(binary(patchFile(original, encoding, file.edits).bytes) === binary(original)).to.equal(true);
          },
        );
        fc.assert(property, { seed, numRuns: RUNS, includeErrorInReport: true });
      });
    },
  );
});
