// Shows the page that the address names, and ties its source to its scene.
import { Editor } from './editor.js';
import { pageWith, Scene } from './scene.js';
import { sourceFor } from './source.js';

const TYPING_PAUSE_MS = 400;

const $ = (selector) => document.querySelector(selector);
const articles = [...document.querySelectorAll('article')];
const pages = articles.map(({ dataset }) => dataset.page);
const game = await (await fetch('game.html')).text();

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const tell = (textContent) => $('#problems').append(make('p', { textContent }));

let page, timer;
const scene = new Scene($('iframe'), tell);
const editor = new Editor($('#source'), () => {
  sessionStorage.setItem(`tour ${page}`, editor.text);
  clearTimeout(timer);
  timer = setTimeout(run, TYPING_PAUSE_MS);
});

function run() {
  clearTimeout(timer);
  $('#problems').replaceChildren();
  $('#revert').disabled = editor.text === sourceFor(game, pages, page).text;
  scene.run(editor.text);
}

function open() {
  const index = Math.max(0, pages.indexOf(location.hash.slice(1)));
  page = pages[index];
  for (const [i, article] of articles.entries()) {
    article.hidden = i !== index;
    links[i].ariaCurrent = i === index ? 'page' : null;
  }
  document.title = `${articles[index].querySelector('h1').textContent} · hybrid-stage tour`;
  const next = links[index + 1];
  Object.assign($('#next'), { href: next?.href ?? '../', textContent: `Next: ${next?.textContent ?? 'the games'}` });
  const { text, added } = sourceFor(game, pages, page);
  const edited = sessionStorage.getItem(`tour ${page}`) ?? text;
  editor.open(edited, edited === text ? added : []);
  run();
}

async function download() {
  const link = make('a', { download: `${page}.html`, href: URL.createObjectURL(await pageWith(editor.text)) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

const links = articles.map(({ dataset }) => make('a', { href: `#${dataset.page}`, textContent: dataset.name }));
$('nav').append(...links);
$('#run').onclick = run;
$('#revert').onclick = () => (editor.text = sourceFor(game, pages, page).text);
$('#download').onclick = () => download().catch(({ message }) => tell(message));
addEventListener('hashchange', open);
open();
