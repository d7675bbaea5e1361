// Shows the page that the address names, and ties its source to its scene.
import { hasDraft, readDraft, writeDraft } from './drafts.js';
import { Editor } from './editor.js';
import { findingsIn } from './findings.js';
import { pageWith, Scene } from './scene.js';
import { sourceFor } from './source.js';

const TYPING_PAUSE_MS = 400;
const MAX_PROBLEMS = 3;

const $ = (selector) => document.querySelector(selector);
const articles = [...document.querySelectorAll('article')];
const pages = articles.map(({ dataset }) => dataset.page);
const game = await (await fetch('game.html')).text();

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const original = () => sourceFor(game, pages, page).text;

let page, timer;
/** What the checker has found in the source, and what the running scene has reported. */
let [findings, problems] = [[], []];
const scene = new Scene($('iframe'), tell);
const editor = new Editor($('#source'), () => {
  writeDraft(page, editor.text === original() ? null : editor.text);
  showEdited();
  clearTimeout(timer);
  timer = setTimeout(run, TYPING_PAUSE_MS);
});

function tell(message) {
  problems.push(message);
  showProblems();
}

function showProblems() {
  const found = findings.map(({ line, message }) => {
    const row = make('p', { textContent: ` ${message}` });
    row.prepend(make('button', { textContent: `Line ${line}:`, onclick: () => editor.scrollTo(line) }));
    return row;
  });
  const others = problems.filter(
    (problem) => !findings.some(({ message }) => problem.includes(message.replace(/\.$/, ''))),
  );
  $('#problems').replaceChildren(
    ...found,
    ...others.slice(0, MAX_PROBLEMS).map((textContent) => make('p', { textContent })),
  );
}

function showEdited() {
  $('#revert').disabled = $('#edited').hidden = editor.text === original();
  for (const [i, link] of links.entries()) link.classList.toggle('edited', hasDraft(pages[i]));
}

async function run() {
  clearTimeout(timer);
  const { text } = editor;
  [findings, problems] = [[], []];
  showProblems();
  scene.run(text);
  const found = text === original() ? [] : await findingsIn(text);
  if (text !== editor.text) return;
  editor.showFindings((findings = found));
  showProblems();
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
  $('#next').href = next?.href ?? '../editor/';
  $('#next').textContent = next ? `Next: ${next.textContent}` : 'Open the editor';
  const { text, added } = sourceFor(game, pages, page);
  const edited = readDraft(page) ?? text;
  editor.open(edited, edited === text ? added : []);
  showEdited();
  run();
}

async function download() {
  const { text } = editor;
  const file = await pageWith(text, text === original() || !(await findingsIn(text)).length);
  const link = make('a', { download: `${page}.html`, href: URL.createObjectURL(file) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

const links = articles.map(({ dataset }) => make('a', { href: `#${dataset.page}`, textContent: dataset.name }));
$('nav').append(...links);
$('#run').onclick = run;
$('#revert').onclick = () => (editor.text = original());
$('#download').onclick = () => download().catch(({ message }) => tell(message));
addEventListener('hashchange', open);
open();
