import { expect } from '@open-wc/testing';
import { readDraft } from '../../src/devtools/saving/drafts/draft-store.js';
import { redo, shows, treeOf } from '../../src/devtools/saving/drafts/redo.js';
import { patchFile } from '../../src/devtools/saving/writing/patch.js';
import { dom, EditedFile, outline } from './edited-file.js';

const lines = (...each) => `${each.join('\n')}\n`;

/** The text after some edits, which are given the file and its elements by id. */
function saved(text, edit, onDisk = text) {
  const file = new EditedFile(text);
  edit(file, new Proxy({}, { get: (_, id) => file.find(`#${id}`) }));
  const result = file.savedInto(onDisk);
  return result.missing.length ? result : result.text;
}

describe('a saved file', () => {
  it('keeps the quotes, the case and the spacing of a changed attribute', () => {
    const text = saved(`<x-a id=a  SIZE = '1' mass=2 color=red ccd dup=1 dup=2 last="1"/>`, (file, { a }) => {
      for (const [name, value] of Object.entries({
        size: "it's",
        mass: '3',
        color: 'a b',
        ccd: 'false',
        dup: null,
        new: '',
      }))
        file.set(a, name, value);
    });
    expect(text).to.equal(`<x-a id=a  SIZE = 'it&#39;s' mass=3 color="a b" ccd="false" last="1" new/>`);
  });

  it('gives a tag with one attribute a line another line', () => {
    const edit = (file, { a }) => (file.set(a, 'mass', null), file.set(a, 'at', '1 2'));
    expect(saved(lines('<x-a', '  id="a"', '  mass="1"', '  size="2"', '></x-a>'), edit)).to.equal(
      lines('<x-a', '  id="a"', '  size="2"', '  at="1 2"', '></x-a>'),
    );
  });

  it('indents what is added or moved, drops the line of what is removed, and leaves comments where they are', () => {
    const before = lines(
      '<x-stage id="s">',
      '\t<!-- The hill. -->',
      '\t<x-a id="a"></x-a> <!-- tall -->',
      '\t<x-b id="b"></x-b>',
      '',
      '\t<x-c id="c" points="1',
      '\t\t2">',
      '\t\t<!-- Inside. -->',
      '\t\t<x-d></x-d>',
      '\t</x-c>',
      '\t<x-e id="e"></x-e>',
      '</x-stage>',
    );
    const text = saved(before, (file, { s, b, c, e }) => {
      file.put('<x-new><x-child></x-child></x-new>', s, b);
      file.move(b, null);
      file.put(c, e);
    });
    expect(text).to.equal(
      lines(
        '<x-stage id="s">',
        '\t<!-- The hill. -->',
        '\t<x-a id="a"></x-a> <!-- tall -->',
        '\t<x-new>',
        '\t\t<x-child></x-child>',
        '\t</x-new>',
        '',
        '\t<x-e id="e">',
        '\t\t<x-c id="c" points="1',
        '\t\t2">',
        '\t\t\t<!-- Inside. -->',
        '\t\t\t<x-d></x-d>',
        '\t\t</x-c>',
        '\t</x-e>',
        '</x-stage>',
      ),
    );
  });

  it('takes a new first line', () => {
    const edit = (file, { a }) => (file.put('<x-new></x-new>', file.root, a), file.move(a, null));
    expect(saved(lines('<x-a id=a></x-a>', '<x-b></x-b>'), edit)).to.equal(lines('<x-new></x-new>', '<x-b></x-b>'));
  });

  it('gains an end tag only where the edit needs one', () => {
    const edit = (file, { s, c }) => (file.put('<x-new></x-new>', s, c), file.set(c, 'hidden', ''));
    expect(saved('<div id=s><p>One<p>Two <b>bold</b><p id=c>Three</div>', edit)).to.equal(
      '<div id=s><p>One<p>Two <b>bold</b></p><x-new></x-new><p id=c hidden>Three</div>',
    );
  });

  it('spells new letters as references unless its encoding is known', () => {
    const edit = (file, { a }) => file.setText(a.firstChild, ' Zoë & <co> ');
    expect(saved('<!doctype html><p id=a> Hi </p>', edit)).to.contain('<p id=a> Zo&#235; & &lt;co> </p>');
    expect(saved('<!doctype html><meta charset=utf-8><p id=a> Hi </p>', edit)).to.contain('> Zoë & &lt;co> <');
  });

  it('is refused if HTML cannot spell the edit, or its encoding cannot be cut', () => {
    expect(() => saved('<p id=a>Hi</p>', (file, { a }) => file.put('<div></div>', a))).to.throw('differently');
    const shifted = Uint8Array.from('<p>\x1b$B$"\x1b(B</p>', (letter) => letter.charCodeAt(0));
    expect(() => patchFile(shifted, 'iso-2022-jp', new EditedFile('<p>あ</p>').edits)).to.throw('save it as UTF-8');
  });

  it("has nothing of what the page's scripts have done", () => {
    const text = '<x-s id=s><x-a n=1></x-a><x-a n=2 at=0 size=1></x-a><x-b id=b></x-b><x-box id=box></x-box></x-s>';
    const result = saved(text, (file, { s, b, box }) => {
      const second = s.children[1];
      second.setAttribute('at', '9');
      s.prepend(document.createElement('x-made'));
      box.append(b);
      file.set(second, 'size', '2');
      file.set(b, 'mass', '5');
      s.append(document.createElement('x-later'));
    });
    expect(result).to.equal(text.replace('size=1', 'size=2').replace('id=b>', 'id=b mass="5">'));
  });

  it('names an edited element that it does not have, and loses nothing that was moved into it', () => {
    const text = '<x-s id=s><x-a id=a></x-a></x-s>';
    const result = saved(text, (file, { s, a }) => file.put(a, s.appendChild(document.createElement('x-made'))));
    expect(result).to.eql({ text, missing: ['<x-made>'] });
  });

  it('does not guess between twins whose contents differ', () => {
    const text = '<x-s id=s><x-a><x-one></x-one></x-a><x-a><x-two></x-two></x-a></x-s>';
    const result = saved(text, (file, { s }) => (s.firstChild.remove(), file.set(s.firstChild, 'n', '1')));
    expect(result).to.eql({ text, missing: ['<x-a>'] });
  });

  it('keeps what was changed on disk meanwhile', () => {
    const text = lines('<x-a at=1 size=1></x-a>', '<x-a id=b at=2></x-a>');
    const onDisk = lines('<x-c></x-c>', '<x-a at=1 size=3></x-a>', '<x-a id=b at=2 color=red></x-a>');
    const edit = (file, { b }) => (file.set(b, 'at', '7'), file.set(b.previousElementSibling, 'at', '6'));
    expect(saved(text, edit, onDisk)).to.equal(onDisk.replace('at=2', 'at=7').replace('at=1', 'at=6'));
  });
});

describe('a draft', () => {
  const LEVEL = '<x-s><x-a id="a" at="1">Hi</x-a><x-b></x-b><x-c></x-c></x-s>';
  const EDITED = '<x-s><x-a id="a" at="2">Bye</x-a><scene-group><x-c></x-c></scene-group></x-s>';
  let stored;
  before(async () => (stored = await (await fetch('/test/saving/fixtures/draft-1.json')).text()));

  it('of version 1 still opens', () => {
    const file = new EditedFile(LEVEL);
    redo(treeOf(dom, file.root), readDraft(stored).files[0], file);
    expect(outline(file.root)).to.eql(outline(new EditedFile(EDITED).root));
  });

  it('tells its own file from one that has its edits, and from one that has others', () => {
    const [{ before, after }] = readDraft(stored).files;
    const verdicts = [LEVEL, EDITED, LEVEL.replace('at="1"', 'at="5"')]
      .map((text) => treeOf(dom, new EditedFile(text).root))
      .map((tree) => [shows(tree, before, after), shows(tree, after, before)].join());
    expect(verdicts).to.eql(['true,false', 'false,true', 'false,false']);
  });

  it('is not read if it is damaged, or of a later version', () => {
    const texts = [
      stored.slice(0, 90),
      stored.replace('"version": 1', '"version": 2'),
      stored.replace('"x-b"', '7'),
      'null',
    ];
    expect(texts.map(readDraft)).to.eql([null, null, null, null]);
  });
});
