// What the editors and the code that saves their work know of each other.
import type { Runtime } from '../../core/runtime/runtime.js';

export interface DomPosition {
  readonly parent: ParentNode;
  readonly before: Node | null;
}

/**
 * One change to the authored level. Null means absent. Its node is in the page, in a template's content, or in the inert
 * template of a fetched file. It is never one that the kit instantiated, and it never moves from one file to another.
 */
export type Change =
  | {
      readonly kind: 'attribute';
      readonly node: Element;
      readonly name: string;
      from: string | null;
      to: string | null;
    }
  | { readonly kind: 'text'; readonly node: Text; from: string; to: string }
  /** An insertion, a move or a removal. `before` may be any sibling, even one that the kit instantiated. */
  | { readonly kind: 'place'; readonly node: Element | Text; from: DomPosition | null; to: DomPosition | null };

/** What saving may ask of the editors of one stage. */
export interface SaverHost {
  readonly runtime: Runtime;
  /** The absolute URL of the fetched file that a node is in, or null for a node of the page. */
  fileOf(node: Node): string | null;
  /** Loads a fetched file's inert template, and keeps it loaded, so that edits to it last. Null if it cannot be loaded. */
  openFile(url: string): Promise<HTMLTemplateElement | null>;
  /** Makes changes as one undo step, for example those of a draft. They are reported to the saver like any others. */
  edit(label: string, perform: (edits: Edits) => void): void;
  /** An element as indented HTML, without the nodes and attributes that the kit added. */
  markupOf(element: Element): string;
  /** Shows a sentence in the status line of each open editor. */
  announce(text: string): void;
  /** Call it when `unsaved` has changed. */
  notify(): void;
}

export interface Edits {
  set(element: Element, name: string, value: string | null): void;
  setText(node: Text, data: string): void;
  /** Inserts or moves a node. A null position removes it. */
  move(node: Element | Text, position: DomPosition | null): void;
}

/** Keeps the edits of one stage, and writes them to their files. It lasts as long as the stage is on the page. */
export interface Saver {
  /** Called just before each change is made, at every move of a drag too. An undo arrives as the opposite change. */
  willChange(change: Change): void;
  /** Called when an edit, an undo or a redo has made all its changes. */
  didEdit(): void;
  readonly unsaved: boolean;
  /** Writes the edits into their files or, with no server, offers them as downloads. It announces the outcome. */
  save(): Promise<void>;
  /** The absolute URLs of the folder's models, images, sounds and HTML files. Empty with no server. */
  files(): Promise<string[]>;
  /** Copies a dropped file into the folder, and resolves to its absolute URL. It rejects with a sentence for the user. */
  storeFile(file: File): Promise<string>;
}
