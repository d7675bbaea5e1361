/** Calls back once the HTML and its deferred scripts have run, so that the page has added its listeners. */
export function whenParsed(page: Document, signal: AbortSignal, callback: () => void): void {
  const [timing] = (page.defaultView?.performance.getEntriesByType('navigation') ??
    []) as PerformanceNavigationTiming[];
  const { readyState } = page;
  if (readyState === 'complete' || (readyState === 'interactive' && timing?.domContentLoadedEventStart !== 0)) {
    callback();
    return;
  }
  page.addEventListener('DOMContentLoaded', callback, { signal, once: true });
}

/** The state of a stage from its connection to the page until its removal. */
export class Connection {
  readonly ready: Promise<void>;
  resolve!: () => void;
  reject!: (cause: unknown) => void;
  readonly ended = new AbortController();
  begun = false;
  parsed = false;
  failure: string | null = null;

  constructor() {
    this.ready = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
    // The cause is reported as a problem, so a page that never awaits `ready` has missed nothing.
    this.ready.catch(() => undefined);
  }
}
