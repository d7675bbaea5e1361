// The manual's examples. docs/contributing.md describes the comment that may stand before one.
import { cpSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ROOT } from '../project.mjs';

const BLOCK = /(?:^<!-- example\b((?:(?!-->)[^])*)-->\s*)?^```(\w+)\n([^]*?)^```/gm;
const FIELD = /^\s*(scene|setup|input|expect|run by):/m;
const RUNS_IN_A_PAGE = /^(html|js|css)$/;
const MEDIA = /\.(glb|png|svg|hdr|mp3|wav|tmj|glsl)$/;

function fieldsIn(comment = '') {
  const [before, ...parts] = comment.split(FIELD);
  if (before.trim()) throw new Error(`An example's comment has no such field: ${before.trim()}`);
  return Object.fromEntries(parts.flatMap((part, i) => (i % 2 ? [] : [[part, parts[i + 1].trim()]])));
}

/** What goes before and after some markup to make a scene of it. */
function stageAround(markup, scene) {
  if (markup.includes('<hybrid-stage')) return [scene, ''];
  const hasGround = /<(ground-plane|backdrop-plane|height-field|tile-map)/.test(markup + scene);
  return [`<hybrid-stage id="game">${hasGround ? '' : '<ground-plane></ground-plane>'}`, `${scene}</hybrid-stage>`];
}

/**
 * The examples of a Markdown page. One that runs in a page has the markup `before` and `after` its code. A script or a
 * style sheet runs on its `scene`, or else on the last HTML example above it.
 */
export function examplesIn(markdown) {
  let above = '';
  return [...markdown.matchAll(BLOCK)].map(({ 0: all, 1: comment, 2: language, 3: code, index }) => {
    const fields = fieldsIn(comment);
    const line = markdown.slice(0, index + all.length - code.length - 3).split('\n').length - 1;
    const example = { ...fields, language, code, line };
    if (fields['run by'] || !RUNS_IN_A_PAGE.test(language)) return example;
    const { scene = language === 'html' ? '' : above, setup = '' } = fields;
    const [open, close] = language === 'html' ? stageAround(code, scene) : stageAround(scene, '');
    const script = `<script type="module">const stage = document.querySelector('hybrid-stage'); ${setup}\n`;
    const [before, after] = {
      html: [open, close + (setup && `${script}</script>`)],
      css: [`${open}${scene}${close}<style>`, '</style>'],
      js: [`${open}${scene}${close}${script}await stage.settled;\n`, '</script>'],
    }[language];
    if (language === 'html') above = before + code + after;
    return { ...example, before, after };
  });
}

/** Fills the folder in which examples run: with the demos' art by its bare names, and with demo/manual/files. */
export function copyExampleFiles(folder) {
  const demos = join(ROOT, 'demo');
  const art = readdirSync(demos, { recursive: true }).filter((path) => MEDIA.test(path));
  // Of two files with one name, the later in this order is kept.
  for (const path of art.sort()) cpSync(join(demos, path), join(folder, basename(path)));
  cpSync(join(demos, 'manual/files'), folder, { recursive: true });
}
