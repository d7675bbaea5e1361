// The source pane. npm start makes codemirror.js from the packages of CodeMirror.
import {
  basicSetup,
  Decoration,
  EditorState,
  EditorView,
  html,
  oneDark,
  StateEffect,
  StateField,
} from './codemirror.js';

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

const setFindings = StateEffect.define();

/** Puts each finding's message under its line. */
const findingMarks = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const findings = effects.find((effect) => effect.is(setFindings))?.value;
    if (!findings) return marks.map(changes);
    const mark = ({ line, message }) =>
      Decoration.line({ attributes: { 'data-problem': message } }).range(newDoc.line(line).from);
    return Decoration.set(findings.map(mark), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Scrolls only the pane to a line. CodeMirror would scroll a narrow page too. */
const scrollingPaneOnly = EditorView.scrollHandler.of((view, { head }, { y, yMargin }) => {
  if (y === 'start') view.scrollDOM.scrollTop = view.lineBlockAt(head).top - yMargin;
  return y === 'start';
});

export class Editor {
  #view;
  #extensions;

  constructor(parent, onEdit) {
    this.#view = new EditorView({ parent });
    this.#extensions = [
      basicSetup,
      oneDark,
      language,
      findingMarks,
      scrollingPaneOnly,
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
    this.scrollTo(added[0] ?? 1);
  }

  scrollTo(line) {
    const { doc } = this.#view.state;
    const { from } = doc.line(Math.min(line, doc.lines));
    this.#view.dispatch({ effects: EditorView.scrollIntoView(from, { y: 'start', yMargin: 40 }) });
  }

  showFindings(findings) {
    this.#view.dispatch({ effects: setFindings.of(findings) });
  }
}
