// Runs an example under its code, which can then be edited. One runs at a time, since each takes a WebGL context.
const HEAD = `<!doctype html><base href="${new URL('files/', location)}">
  <style>body { margin: 0; background: white } hybrid-stage { width: 100%; height: 100vh }</style>
  <script src="${new URL('../dist/hybrid-stage.js', location)}"></script>
  <script>
    const tell = (detail) => frameElement.dispatchEvent(new CustomEvent('problem', { detail }));
    addEventListener('stage-problem', ({ detail }) => tell(detail.message));
    addEventListener('error', ({ message }) => tell(message));
  </script><body>`;

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
let running = [];

/** Puts a field in the place of an example's code. */
function editorOf(figure) {
  const code = figure.querySelector('pre');
  const value = code?.textContent;
  code?.replaceWith(
    make('textarea', { value, rows: value.split('\n').length + 1, spellcheck: false, ariaLabel: 'The example' }),
  );
  return figure.querySelector('textarea');
}

function run(figure) {
  const { before, after } = figure.dataset;
  const frame = make('iframe', {
    title: 'The running example',
    srcdoc: HEAD + before + editorOf(figure).value + after,
  });
  const problems = make('output');
  frame.addEventListener('problem', ({ detail }) => problems.append(make('p', { textContent: detail })));
  frame.addEventListener('load', () => frame.contentDocument.querySelector('hybrid-stage')?.focus());
  for (const part of running) part.remove();
  running = [problems, frame];
  figure.append(...running);
  frame.scrollIntoView({ block: 'nearest' });
}

for (const figure of document.querySelectorAll('figure[data-before]')) {
  const button = make('button', { className: 'button strong', textContent: 'Run and edit' });
  button.addEventListener('click', () => {
    button.textContent = 'Run again';
    run(figure);
  });
  figure.append(button);
}
