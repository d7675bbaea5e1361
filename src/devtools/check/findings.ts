import { messageFor } from '../../core/diagnostics/problems.js';
import type { Place, Tag } from './markup.js';

export interface Finding extends Place {
  readonly file: URL;
  readonly message: string;
}

/** The problems found. Each is listed once, even if several pages load the file that it is in. */
export class Findings {
  readonly #found = new Map<string, Finding>();

  /** Sorted by file, line and column. */
  get list(): Finding[] {
    return [...this.#found.values()].sort(
      (a, b) => a.file.href.localeCompare(b.file.href) || a.line - b.line || a.column - b.column,
    );
  }

  inFile(file: URL, message: string, { line, column }: Place = { line: 1, column: 1 }): void {
    this.#found.set(`${file.href}:${line}:${column}:${message}`, { file, line, column, message });
  }

  /**
   * Adds a finding, worded like the stage's problems. `value` is the attribute's value with its parameters filled in.
   */
  add(tag: Tag, text: string, attribute?: string, value?: string): void {
    const written = attribute === undefined ? undefined : tag.attributes.get(attribute);
    const named = { localName: tag.name, id: tag.get('id') } as Element;
    const message = messageFor(named, { attribute, value: value ?? written?.value, text });
    this.inFile(tag.file, message.replace(/\s*\n\s*/g, ' '), written ?? tag.place);
  }
}
