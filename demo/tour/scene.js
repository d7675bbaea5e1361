// Runs markup in a frame, and makes a file of it that needs nothing else.

const KIT = new URL('../../dist/hybrid-stage.js', import.meta.url);

const HEAD = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Mill Green</title>
<link rel="icon" href="data:,">
<style>
  body { margin: 0; }
  hybrid-stage { width: 100%; height: 100dvh; }
  hybrid-stage::part(hud) { display: flex; flex-wrap: wrap; align-items: baseline; align-content: start; padding: 0.7em; }
  @media not (pointer: coarse) { hybrid-stage::part(hud) { align-content: end; } }
  hybrid-stage > p { margin: 0.2em 0.4em; }
  hybrid-stage > p > button { padding: 0.3em 0.7em; border: 0; border-radius: 1em; background: #14233c; color: white; font: inherit; cursor: pointer; }
</style>
`;

const hasScript = (markup) => /<script/i.test(markup);

export class Scene {
  #frame;
  #tell;
  /** Whether the frame has the kit and no trace of a script, so that its markup can be swapped without a load. */
  #clean = false;

  /** @param tell - Is given each problem of the scene, and each error of its scripts. */
  constructor(frame, tell) {
    this.#frame = frame;
    this.#tell = tell;
    frame.listenTo = (view) => this.#listenTo(view);
  }

  run(markup) {
    if (this.#clean && !hasScript(markup)) {
      this.#frame.contentDocument.body.innerHTML = markup;
      return;
    }
    this.#clean = false;
    this.#frame.onload = () => (this.#clean = !hasScript(markup));
    const scripts = `<script>frameElement.listenTo(window)</script><script src="${KIT}"></script>`;
    this.#frame.srcdoc = `${HEAD}${scripts}<body>${markup}`;
  }

  #listenTo(view) {
    view.addEventListener('stage-problem', ({ detail }) => this.#tell(detail.message), true);
    view.addEventListener('error', ({ message }) => message && this.#tell(message));
    view.addEventListener('unhandledrejection', ({ reason }) => this.#tell(reason?.message ?? String(reason)));
  }
}

/** One page with the kit inside it. The kit's long line comes last, unless a script needs it or an open tag may swallow it. */
export async function pageWith(markup, isSound) {
  const response = await fetch(KIT);
  if (!response.ok) throw new Error(`${KIT.pathname} could not be fetched: ${response.status}.`);
  // Inside a script, HTML takes these three for its own.
  const code = (await response.text()).replace(/<(?=!--|\/?script)/gi, '\\x3C');
  const kit = `<!-- The kit. -->\n<script>${code}</script>\n`;
  const parts = !isSound || /<script(?![^>]*module)/i.test(markup) ? [kit, markup] : [markup, kit];
  return new Blob([[HEAD, ...parts].join('\n')], { type: 'text/html' });
}
