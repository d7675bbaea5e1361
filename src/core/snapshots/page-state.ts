import { causeOf } from '../diagnostics/problems.js';
import { emit } from '../runtime/events.js';
import type { Runtime } from '../runtime/runtime.js';
import { copyData } from './plain-data.js';

/** What the page's `state-save` listeners gave. */
export type PageState = Record<string, unknown>;

/** Fires the event. Returns a message if a listener threw, which the browser reports only to the window. */
function emitChecked(stage: Element, type: 'state-save' | 'state-load', detail: { data: PageState }): string | null {
  let failure: string | null = null;
  const onError = ({ error, message }: ErrorEvent): void => {
    failure ??= `a ${type} listener threw an error (${causeOf(error ?? message)})`;
  };
  addEventListener('error', onError);
  emit(stage, type, detail);
  removeEventListener('error', onError);
  return failure;
}

/** Fires `state-save`, and copies what the listeners gave. */
export function savePageState(runtime: Runtime): PageState {
  const detail = { data: {} };
  const failure = emitChecked(runtime.stage, 'state-save', detail);
  const { value, failure: notPlain } = copyData(detail.data, 'the state-save data');
  const cause = failure ?? notPlain;
  if (cause) runtime.reportUnsaved(runtime.stage, cause);
  return value;
}

/** Fires `state-load` with a copy of the state. Returns a message if a listener threw. */
export function loadPageState({ stage }: Runtime, state: PageState): string | null {
  return emitChecked(stage, 'state-load', { data: copyData(state, '').value });
}
