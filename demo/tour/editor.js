// The source pane. npm start makes codemirror.js from the packages of CodeMirror.
import { basicSetup, Decoration, EditorState, EditorView, html, oneDark, StateField } from './codemirror.js';

const TAGS = new URL('../../dist/editors/vscode.html-custom-data.json', import.meta.url);

/** The kit's tags, attributes and keywords, as CodeMirror completes them. */
async function extraTags() {
  const { tags, valueSets } = await (await fetch(TAGS)).json();
  const valuesOf = ({ values, valueSet }) => values ?? valueSets.find(({ name }) => name === valueSet)?.values;
  const attribute = (each) => [each.name, valuesOf(each)?.map(({ name }) => name) ?? null];
  return Object.fromEntries(
    tags.map((tag) => [tag.name, { attrs: Object.fromEntries(tag.attributes.map(attribute)) }]),
  );
}

const language = html({ extraTags: await extraTags() });

/** Marks some lines, and follows them through edits. */
function marking(numbers) {
  const mark = Decoration.line({ class: 'added' });
  return StateField.define({
    create: ({ doc }) => Decoration.set(numbers.map((number) => mark.range(doc.line(number).from))),
    update: (marks, { changes }) => marks.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });
}

export class Editor {
  #view;
  #extensions;

  constructor(parent, onEdit) {
    this.#view = new EditorView({ parent });
    this.#extensions = [
      basicSetup,
      oneDark,
      language,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Source of the scene', tabindex: 0 }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit()),
    ];
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** An edit like any other, so it can be undone. */
  set text(insert) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }

  /** Starts afresh, scrolled to the first of the `added` lines. */
  open(doc, added) {
    const state = EditorState.create({ doc, extensions: [this.#extensions, marking(added)] });
    this.#view.setState(state);
    const { from } = state.doc.line(added[0] ?? 1);
    // CodeMirror's own scrollIntoView would scroll a narrow page too.
    this.#view.requestMeasure({
      read: (view) => view.lineBlockAt(from).top,
      write: (top, view) => (view.scrollDOM.scrollTop = top - 40),
    });
  }
}
