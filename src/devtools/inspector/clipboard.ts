import { TEXT_FIELD } from '../ui/shortcuts.js';
import type { ClientPoint } from './building/surfaces.js';
import type { InspectorStore } from './store.js';

function focusedIn(root: DocumentOrShadowRoot | null | undefined): Element | null {
  const active = root?.activeElement ?? null;
  return active && (focusedIn(active.shadowRoot) ?? active);
}

/**
 * Copies, cuts and pastes the selection as HTML while the inspector has the focus. The browser's own events need no
 * permission, and they are sent to the document when nothing editable has the focus.
 * @param pointer - Gives the pointer's place while it is over the scene.
 */
export function listenToClipboard(host: Element, store: InspectorStore, pointer: () => ClientPoint | undefined): void {
  const listen = (type: 'copy' | 'cut' | 'paste', act: (data: DataTransfer) => boolean): void => {
    const listener = (event: ClipboardEvent): void => {
      const focused = focusedIn(host.shadowRoot);
      if (focused && !focused.matches(TEXT_FIELD) && event.clipboardData && act(event.clipboardData))
        event.preventDefault();
    };
    document.addEventListener(type, listener, { capture: true, signal: store.signal });
  };
  const copy = (data: DataTransfer): boolean => {
    const markup = store.placing.copy();
    if (markup) data.setData('text/plain', markup);
    return markup !== '';
  };
  listen('copy', copy);
  listen('cut', (data) => {
    const copied = copy(data);
    store.arranging.delete();
    return copied;
  });
  listen('paste', (data) => {
    store.placing.paste(data.getData('text/plain'), pointer());
    return true;
  });
}
