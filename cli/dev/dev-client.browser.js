// `hybrid-stage dev` adds this script to each page. It reloads the page when a file that it uses changes, and shows
// check's findings. src/devtools/saving/dev-server.ts reads its global.
(() => {
  const RECONNECT_MS = 1000;
  const MAX_SHOWN = 50;
  const STYLES = `
    section { position: fixed; z-index: 2147483647; inset: auto auto 8px 8px; box-sizing: border-box; max-width: min(28rem, 100vw - 16px);
      padding: 6px 10px; border: 1px solid #ff8f8f; border-radius: 8px; background: #2b1419; color: #fff; font: 13px/1.5 system-ui, sans-serif; }
    summary { cursor: pointer; font-weight: 600; }
    ul { max-height: 30vh; margin: 4px 0; padding: 0; overflow: auto; list-style: none; }
    li { margin: 4px 0; font: 12px/1.4 ui-monospace, monospace; overflow-wrap: anywhere; }
    p { margin: 2px 0; }
    button { margin-left: 8px; font: inherit; }`;

  const script = document.currentScript;
  script.remove();
  const dev = {
    project: script.dataset.project,
    /** The version of each file as the page first loaded it, or last saved it, by URL path. Null for a missing file. */
    versions: new Map(),
    /** Functions that return true while a reload would interrupt unsaved edits. */
    holds: new Set(),
    /** Settles when the save that is under way has put its file's version in `versions`. */
    saving: Promise.resolve(),
  };
  globalThis.hybridStageDev = dev;

  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const notices = document.createElement('hybrid-stage-notices');
  const shadow = notices.attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);
  shadow.adoptedStyleSheets = [sheet];
  let findings = [];
  /** The files that differ on disk from what the page shows. */
  const outdated = new Set();

  function show() {
    const parts = [];
    if (outdated.size) {
      const names = [...outdated].map((path) => decodeURIComponent(path.split('/').at(-1)) || 'index.html');
      const reload = make('button', { onclick: () => location.reload() }, 'Reload');
      parts.push(make('p', {}, `${names.join(', ')} changed on disk. A reload keeps your unsaved edits.`, reload));
    }
    if (findings.length) {
      const title = make('summary', {}, `check found ${findings.length} problem${findings.length > 1 ? 's' : ''}`);
      const list = make('ul', { tabIndex: 0 }, ...findings.slice(0, MAX_SHOWN).map((line) => make('li', {}, line)));
      parts.push(make('details', { open: shadow.querySelector('details')?.open ?? true }, title, list));
    }
    shadow.replaceChildren(make('section', { role: 'status' }, ...parts));
    if (parts.length) document.documentElement.append(notices);
    else notices.remove();
  }

  async function isOutdated(path) {
    const { headers } = await fetch(location.origin + path, { method: 'HEAD' });
    return (headers.get('etag')?.slice(1, -1) ?? null) !== dev.versions.get(path);
  }

  /** The news may be of one of this page's own saves, even of an earlier one, so it asks again while none is under way. */
  async function onChanged(paths) {
    for (let saving; saving !== dev.saving;) {
      await (saving = dev.saving);
      for (const path of paths) outdated[(await isOutdated(path)) ? 'add' : 'delete'](path);
    }
    if (outdated.size && ![...dev.holds].some((holds) => holds())) location.reload();
    else show();
  }

  let socket;
  const watch = (loaded) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(loaded));

  function connect() {
    socket = new WebSocket(`ws://${location.host}/.hybrid-stage/watch?page=${encodeURIComponent(location.pathname)}`);
    socket.onopen = () => [...dev.versions].forEach(watch);
    socket.onclose = () => setTimeout(connect, RECONNECT_MS);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.changed) return onChanged(message.changed);
      findings = message.findings;
      show();
    };
  }

  function noteLoaded(entries) {
    for (const { name, serverTiming = [] } of entries) {
      const { origin, pathname } = new URL(name, location.href);
      const version = serverTiming.find((timing) => timing.name === 'version')?.description;
      if (origin !== location.origin || version === undefined || dev.versions.has(pathname)) continue;
      dev.versions.set(pathname, version || null);
      watch([pathname, version || null]);
    }
  }

  connect();
  noteLoaded(performance.getEntriesByType('navigation'));
  new PerformanceObserver((list) => noteLoaded(list.getEntries())).observe({ type: 'resource', buffered: true });
  if (new URLSearchParams(location.search).has('inspect'))
    document.querySelector('hybrid-stage')?.setAttribute('inspect', 'edit');
})();
