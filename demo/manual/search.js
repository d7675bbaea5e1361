const MAX_RESULTS = 8;
const field = document.querySelector('search input');
const results = document.querySelector('#results');
let loading;

async function loadIndex() {
  const [{ default: MiniSearch }, sections] = await Promise.all([
    import(new URL('minisearch.js', location)),
    fetch('sections.json').then((response) => response.json()),
  ]);
  const fields = ['page', 'heading', 'text'];
  const index = new MiniSearch({ fields, storeFields: fields });
  index.addAll(sections);
  return index;
}

function linkTo({ id, page, heading, text, terms }) {
  const start = Math.max(0, text.lastIndexOf(' ', text.toLowerCase().indexOf(terms[0]) - 30));
  const part = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const link = Object.assign(document.createElement('a'), { href: id });
  link.append(
    part('b', heading === page ? page : `${page} › ${heading}`),
    part('span', text.slice(start, start + 140)),
  );
  return link;
}

async function search() {
  const index = await (loading ??= loadIndex());
  const options = { boost: { heading: 5, page: 2 }, prefix: true, fuzzy: 0.15 };
  const find = (combineWith) => index.search(field.value, { ...options, combineWith });
  const all = find('AND');
  const links = (all.length ? all : find('OR')).slice(0, MAX_RESULTS).map(linkTo);
  results.replaceChildren(...(links.length || !field.value.trim() ? links : ['Nothing was found.']));
}

field.addEventListener('input', search);
field.addEventListener('focus', search);
results.addEventListener('click', () => results.replaceChildren());
addEventListener('pointerdown', ({ target }) => target.closest('search') || results.replaceChildren());

field.parentElement.addEventListener('keydown', (event) => {
  const stops = [field, ...results.children];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  } else if (event.key === 'Enter' && event.target === field) stops[1]?.click();
  else if (event.key === 'Escape') results.replaceChildren();
});

addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target.matches('input, textarea')) return;
  event.preventDefault();
  field.focus();
});
