// What the editors and the code that saves their work know of each other. All the data is JSON.

/** An element of a source file. A template's content counts as its children. */
export interface ElementNode {
  /** The same in `before` and in `after`. A key that only `after` has is new, and one that only `before` has is deleted. */
  readonly key: number;
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  /** Left out, on both sides, where nothing inside it has been edited. A new element always has them. */
  readonly children?: readonly MarkupNode[];
}

/** Text, with its entities decoded. Blank text is listed only where it separates the words of a new element. */
export interface TextNode {
  readonly key: number;
  readonly text: string;
}

export type MarkupNode = ElementNode | TextNode;

/**
 * The unsaved edits of one file, as two trees that differ only by what the editors did. Comments are left out, and so is
 * all that the kit has instantiated or written. What the page's own scripts have done is on both sides alike, so `before`
 * may differ a little from the file.
 */
export interface FileEdits {
  /** The absolute URL of the page, or of a fetched file. */
  readonly url: string;
  /** A page's trees hold its `<html>`. A fetched file's hold what `template.innerHTML` makes of its text. */
  readonly kind: 'page' | 'fetched';
  readonly before: readonly MarkupNode[];
  readonly after: readonly MarkupNode[];
}

/** The edits of one stage, from both of its editors. */
export interface AuthoredEdits {
  readonly stage: HTMLElement;
  /** False again once every edit is undone or saved. */
  readonly hasUnsaved: boolean;
  /** Calls `listener` after each edit, undo and redo, which is at every move of a drag. Returns a function that stops it. */
  subscribe(listener: () => void): () => void;
  /** The files that have unsaved edits. `markSaved` takes one as it was at this call, so that later edits stay unsaved. */
  unsaved(): { readonly files: readonly FileEdits[]; markSaved(url: string): void };
  /** Makes a draft's edits again, as one undo step. Resolves to the files that no longer fit, which it leaves alone. */
  applyDraft(files: readonly FileEdits[]): Promise<FileEdits[]>;
  /** The stage and its templates, or an edited fetched file, written afresh. It is for when the file's text cannot be read. */
  markupOf(url: string): string;
  /** Shows a sentence in the status line of each open editor. */
  announce(text: string): void;
}

/** The folder that the page is in. */
export interface Project {
  /** Writes the unsaved edits into their files or, with no server, offers them as downloads. */
  save(): Promise<void>;
  /** The absolute URLs of the folder's models, images, sounds and HTML files. Empty with no server. */
  files(): Promise<string[]>;
  /** Copies a dropped file into the folder, and resolves to its absolute URL. It rejects with a sentence for the user. */
  copyIn(file: File): Promise<string>;
}
