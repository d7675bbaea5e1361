import { html, type TemplateResult } from 'lit';
import { authoredChildren } from '../editing/authored.js';
import type { ToolStore } from '../editing/tool-store.js';

/** Tags that get a field for their text even while they have none. */
const TEXTUAL = 'mesh-text, world-label, hud-panel, touch-button, p, h1, h2, h3, h4, span, label, button, li, a';
/** Editing these could run code. A material's shader cannot. */
const CODE = 'style, script:not([type^="x-shader/"])';

function write({ level }: ToolStore, element: Element, node: Text | null, typed: string): void {
  const [, lead = '', , trail = ''] = /^(\s*)([^]*?)(\s*)$/.exec(node?.data ?? '') ?? [];
  level.edit('Set the text', () => {
    if (node) level.setText(node, lead + typed + trail);
    else level.move(new Text(typed), { parent: element, before: element.firstChild });
  });
}

/** A field for each run of text directly inside an element. The space around a run is kept. */
export function textFields(store: ToolStore, element: Element): TemplateResult[] {
  const source = store.level.sourceOf(element);
  if (source.matches(CODE) || source instanceof HTMLTemplateElement) return [];
  const texts = authoredChildren(store.backend, source).filter((node) => node instanceof Text);
  const runs: (Text | null)[] = texts.filter(({ data }) => data.trim());
  if (!runs.length && source.matches(TEXTUAL)) runs.push(texts.find(({ data }) => !data) ?? null);
  return runs.map((node, i) => {
    const value = node?.data.trim() ?? '';
    const onKeyDown = (event: KeyboardEvent): void => {
      const area = event.currentTarget as HTMLTextAreaElement;
      if (event.key === 'Escape') area.value = value;
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing || value.includes('\n')) return;
      event.preventDefault();
      write(store, source, node, area.value);
    };
    return html`
      <textarea
        class="text"
        aria-label=${i ? `text ${i + 1}` : 'text'}
        placeholder="Its text"
        rows=${Math.min(8, value.split('\n').length)}
        .value=${value}
        @keydown=${onKeyDown}
        @change=${({ target }: Event) => write(store, source, node, (target as HTMLTextAreaElement).value)}
      ></textarea>
    `;
  });
}
