import type { SaverHost } from '../editing/saver.js';
import { ask } from './ask.js';
import type { DevServer } from './dev-server.js';
import type { FileEdits } from './file-edits.js';
import { fileNameOf, offerDownload, readFile } from './files.js';
import { containerOf } from './journal.js';

/** What became of a file's edits. Only a file that is `written` no longer has unsaved ones. */
export interface Outcome {
  readonly written: boolean;
  readonly sentence: string;
}

const MAX_NAMED = 3;

/** The file with its edits. Null if some cannot be written, and the user would rather not save the rest. */
async function patched(original: Uint8Array, edits: FileEdits): Promise<Uint8Array<ArrayBuffer> | null> {
  const { patchFile } = await import('./writing/patch.js');
  const { bytes, missing } = patchFile(original, edits.kind === 'page' ? document.characterSet : 'utf-8', edits);
  if (!missing.length) return bytes;
  const more = missing.length > MAX_NAMED ? ` and ${missing.length - MAX_NAMED} more` : '';
  const question =
    `${fileNameOf(edits.url)} does not have ${missing.slice(0, MAX_NAMED).join(', ')}${more}, so edits to that cannot ` +
    'be saved. A script may have made it, or the file may have changed.';
  return (await ask(question, ['Save the other edits'], 'Cancel')) && bytes;
}

/** Takes the edits of a file to the disk: through `hybrid-stage dev`, or else as a download. */
export class FileWriter {
  readonly #host: SaverHost;
  /** Each downloaded file as it was first read. Its edits stay unsaved, and must not be made twice if it is replaced. */
  readonly #originals = new Map<string, Uint8Array>();

  constructor(host: SaverHost) {
    this.#host = host;
  }

  /** @param root - The document, or the fetched file's template. */
  async write(edits: FileEdits, root: Node, server: DevServer | null): Promise<Outcome> {
    const outcome = await (server?.serves(edits.url) ? this.#save(edits, root, server) : this.#download(edits, root));
    return outcome ?? { written: false, sentence: `${fileNameOf(edits.url)} was not saved.` };
  }

  async #save(edits: FileEdits, root: Node, server: DevServer): Promise<Outcome | null> {
    const { url } = edits;
    const name = fileNameOf(url);
    await server.token();
    const file = await readFile(url);
    if (!file) return this.#downloadAfresh(url, root, 'It is no longer in the folder');
    if (!server.isUnchanged(url, file.etag)) {
      const question =
        `${name} has changed on disk since this page loaded it. Your edits can be added to the new version. ` +
        'Where both have changed the same attribute or text, yours is kept.';
      if (!(await ask(question, ['Add my edits'], 'Cancel'))) return null;
    }
    const bytes = await patched(file.bytes, edits);
    if (!bytes) return null;
    await server.write(url, bytes, file.etag);
    return { written: true, sentence: `Saved ${name}.` };
  }

  async #download(edits: FileEdits, root: Node): Promise<Outcome | null> {
    const { url } = edits;
    const original = this.#originals.get(url) ?? (await readFile(url))?.bytes;
    if (!original) return this.#downloadAfresh(url, root, 'Without hybrid-stage dev this page cannot read its file');
    const bytes = await patched(original, edits);
    if (!bytes) return null;
    this.#originals.set(url, original);
    offerDownload(fileNameOf(url), bytes);
    const sentence = `Downloaded ${fileNameOf(url)}. Put it in place of the old one, or save with hybrid-stage dev.`;
    return { written: false, sentence };
  }

  /** Writes a file from the DOM. It gets another name, because it has neither the layout nor all the text of the old one. */
  #downloadAfresh(url: string, root: Node, cause: string): Outcome {
    const elements = [...containerOf(root).children];
    const lines = elements.map((element) => `${this.#host.markupOf(element)}\n`);
    const name = fileNameOf(url).replace(/\.[^.]*$/, '-edited$&');
    // The byte-order mark overrules any other encoding that the page declares.
    offerDownload(name, `\ufeff${root === document ? '<!doctype html>\n' : ''}${lines.join('')}`);
    return { written: false, sentence: `Downloaded ${name}. ${cause}, so the copy is laid out afresh.` };
  }
}
