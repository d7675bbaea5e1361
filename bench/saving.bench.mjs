import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../scripts/project.mjs';

const ROUNDS = 5;

async function importPatch() {
  const entryPoints = [join(ROOT, 'src/devtools/saving/writing/patch.ts')];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: 'esm', write: false });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`);
}

/** A level of `count` bodies. Of every ten, one is changed, one is removed, one is moved to the end, and one is added. */
function levelOf(count) {
  const body = (key, y = 0) => ({ key, tag: 'rigid-body', attributes: [['position', `${key} ${y} 0`]] });
  const before = Array.from({ length: count }, (_, key) => body(key));
  const kept = before.flatMap(
    (node, i) => [[body(i, 1)], [], [], [node, { ...body(count + i), children: [] }]][i % 10] ?? node,
  );
  const after = [...kept, ...before.filter((_, i) => i % 10 === 2).map((node) => ({ ...node, moved: true }))];
  const root = (children) => ({ key: -1, tag: '#root', children });
  const text = before.map(({ key }) => `<rigid-body position="${key} 0 0"></rigid-body>\n`).join('');
  return [Buffer.from(text), 'utf-8', { kind: 'fetched', before: root(before), after: root(after) }];
}

export default async function* ({ rounds = ROUNDS }) {
  const { patchFile } = await importPatch();
  const levels = { subject: levelOf(20_000), baseline: levelOf(2000) };
  const times = { subject: [], baseline: [] };
  for (let round = -1; round < rounds; round++) {
    for (const [side, level] of Object.entries(levels)) {
      const start = performance.now();
      const { missing } = patchFile(...level);
      if (round >= 0) times[side].push(performance.now() - start);
      if (missing.length) throw new Error(`The edits of ${missing[0]} were not written.`);
    }
  }
  yield { title: 'Saving 8,000 edits of a level of 20,000 elements / 800 of 2,000', limit: 15, ...times };
}
