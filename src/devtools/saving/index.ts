import { causeOf } from '../../core/diagnostics/problems.js';
import { MarkupBackend } from '../backend/markup-backend.js';
import { authoredAttributes, authoredChildren } from '../editing/authored.js';
import type { Change, Saver, SaverHost } from '../editing/saver.js';
import { DevServer } from './dev-server.js';
import { DraftStore } from './drafts/draft-store.js';
import { restore } from './drafts/restore.js';
import { FileWriter } from './file-writer.js';
import { fileNameOf, plainUrl } from './files.js';
import { fileTemplateOf, Journal, type AuthoredDom } from './journal.js';

/** A drag edits at every move, and the draft is written when it pauses. */
const DRAFT_DELAY_MS = 300;
/** The page's address as it was loaded, whatever `pushState` has done since. */
const loadedUrl = (): string =>
  (/^https?:/.test(location.href) && performance.getEntriesByType('navigation').at(0)?.name) || location.href;

class StageSaver implements Saver {
  readonly #host: SaverHost;
  readonly #dom: AuthoredDom;
  readonly #writer: FileWriter;
  readonly #server = DevServer.find();
  readonly #pageUrl = loadedUrl().replace(/#.*/s, '');
  /** By URL. */
  readonly #journals = new Map<string, Journal>();
  /** The edits made while a file is being saved, which are its unsaved ones if that succeeds. */
  #sinceSave: Journal | null = null;
  #saving: Promise<void> = Promise.resolve();
  #unsaved = false;
  #drafts: DraftStore | null = null;
  #draftTimer = 0;

  constructor(host: SaverHost) {
    const backend = new MarkupBackend(host.runtime);
    this.#host = host;
    this.#writer = new FileWriter(host);
    this.#dom = {
      childrenOf: (element) => authoredChildren(backend, element),
      attributesOf: (element) => authoredAttributes(backend, element),
    };
    const { signal } = host.runtime;
    const flush = (): unknown => this.#writeDraft();
    addEventListener('beforeunload', (event) => this.#writeDraft() || event.preventDefault(), { signal });
    // A phone may end a hidden page with no further event.
    document.addEventListener('visibilitychange', flush, { signal });
    signal.addEventListener('abort', flush);
    this.#start().catch((error: unknown) => host.announce(`The draft could not be restored: ${causeOf(error)}.`));
  }

  get unsaved(): boolean {
    return this.#unsaved;
  }

  willChange(change: Change): void {
    const inFile = change.kind === 'place' ? [change.from?.parent, change.to?.parent] : [change.node];
    for (const node of inFile) if (node) this.#openJournalFor(node);
    // A node that is out of its file for a moment is in none, so each journal is asked. It ignores what it does not have.
    for (const journal of this.#journals.values()) journal.record(change);
    this.#sinceSave?.record(change);
  }

  didEdit(): void {
    clearTimeout(this.#draftTimer);
    this.#draftTimer = window.setTimeout(() => {
      if (!this.#writeDraft()) this.#host.announce('This browser cannot keep a draft, so save before you leave.');
    }, DRAFT_DELAY_MS);
    const unsaved = this.#edited().length > 0;
    if (unsaved === this.#unsaved) return;
    this.#unsaved = unsaved;
    this.#host.notify();
  }

  save(): Promise<void> {
    return (this.#saving = this.#saving.then(async () => {
      const server = await this.#server;
      const saving = this.#saveAll(server);
      server?.waitFor(saving);
      await saving;
    }));
  }

  async files(): Promise<string[]> {
    return (await (await this.#server)?.files().catch(() => null)) ?? [];
  }

  async storeFile(file: File): Promise<string> {
    try {
      const server = await this.#server;
      if (!server) throw new Error('only hybrid-stage dev can write to the folder');
      return await server.store(file);
    } catch (cause) {
      throw new Error(`${file.name} was not added: ${causeOf(cause)}.`, { cause });
    }
  }

  #edited(): Journal[] {
    return [...this.#journals.values()].filter((journal) => journal.unsaved);
  }

  #openJournalFor(node: Node): void {
    const fetched = this.#host.fileOf(node);
    const url = fetched ?? this.#pageUrl;
    if (!this.#journals.has(url))
      this.#journals.set(url, new Journal(url, fetched ? fileTemplateOf(node) : document, this.#dom));
  }

  async #start(): Promise<void> {
    const server = await this.#server;
    const { stage, signal } = this.#host.runtime;
    server?.holdReload(() => this.#unsaved, signal);
    // A page with no address of its own, such as a srcdoc frame, could not tell its drafts from another's.
    if (signal.aborted || /^(about|blob|data):/.test(this.#pageUrl)) return;
    const place = [...document.querySelectorAll(stage.localName)].indexOf(stage);
    const drafts = (this.#drafts = new DraftStore(`${server?.project ?? ''}:${plainUrl(this.#pageUrl)}:${place}`));
    const { newest, unreadable } = drafts.find();
    if (unreadable) this.#host.announce('A draft of this page is damaged or from a later version, and was left alone.');
    if (!newest) return;
    const kept = await restore(this.#host, this.#dom, newest);
    // The old draft goes first, in case there is no room for both.
    drafts.write(kept, newest);
    if (!this.#writeDraft()) drafts.write(newest.files, newest);
  }

  /** Returns false if there are unsaved edits, and they could not be stored. */
  #writeDraft(): boolean {
    clearTimeout(this.#draftTimer);
    const files = this.#edited().map((journal) => journal.edits);
    return this.#drafts?.write(files) === true || !files.length;
  }

  async #saveAll(server: DevServer | null): Promise<void> {
    const sentences: string[] = [];
    for (const { url, root } of this.#edited()) {
      const { edits } = this.#journals.get(url) as Journal;
      const sinceSave = (this.#sinceSave = new Journal(url, root, this.#dom));
      try {
        const { written, sentence } = await this.#writer.write(edits, root, server);
        if (written) this.#journals.set(url, sinceSave);
        sentences.push(sentence);
      } catch (error) {
        sentences.push(`${fileNameOf(url)} was not saved: ${causeOf(error)}.`);
      }
      this.#sinceSave = null;
    }
    this.didEdit();
    this.#writeDraft();
    this.#host.announce(sentences.join(' ') || 'There is nothing to save.');
  }
}

/** Starts to keep a stage's edits, and brings back those of its draft. */
export function createSaver(host: SaverHost): Saver {
  return new StageSaver(host);
}
