import type { SaverHost } from '../../editing/saver.js';
import { ask } from '../ask.js';
import { fileNameOf } from '../files.js';
import type { FileEdits } from '../file-edits.js';
import type { AuthoredDom } from '../journal.js';
import type { Draft } from './draft-store.js';
import { redo, shows, treeOf } from './redo.js';

/** Makes a draft's edits again, as one undo step. Resolves to the files that have to stay in the draft. */
export async function restore(host: SaverHost, dom: AuthoredDom, draft: Draft): Promise<FileEdits[]> {
  const wanted = new Map<FileEdits, Node>();
  const kept: FileEdits[] = [];
  for (const file of draft.files) {
    const root = file.kind === 'page' ? document : await host.openFile(file.url);
    const tree = root && treeOf(dom, root);
    if (tree && shows(tree, file.before, file.after)) wanted.set(file, root);
    else if (tree && shows(tree, file.after, file.before)) {
      // The file has these edits by now, unless it is only this page that still shows them.
      if (draft.isOwn) kept.push(file);
    } else {
      const name = fileNameOf(file.url);
      const cause = root ? 'It has changed since, so some of them may not fit.' : 'It cannot be loaded now.';
      const choices = [...(root ? (['Restore them'] as const) : []), 'Discard them' as const];
      const when = new Date(draft.time).toLocaleString();
      const answer = await ask(
        `${name} has unsaved edits from ${when}. ${cause}`,
        choices,
        'Decide later',
        host.runtime.signal,
      );
      if (root && answer === 'Restore them') wanted.set(file, root);
      else if (!answer) kept.push(file);
    }
  }
  if (host.runtime.signal.aborted) return [...draft.files];
  if (wanted.size) {
    host.edit('Restore the draft', (edits) => wanted.forEach((root, file) => redo(treeOf(dom, root), file, edits)));
    host.announce('Your unsaved edits are back. Undo discards them.');
  }
  return kept;
}
