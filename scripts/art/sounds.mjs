// Writes the demos' sounds into demo/sounds/, as 16-bit mono WAV files.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { seededRandom } from 'three/src/math/MathUtils.js';
import { ROOT } from '../project.mjs';
import { between, chime, knock, render, rumble, slide, struck, tone, wavOf } from './synth.mjs';

const FOLDER = join(ROOT, 'demo/sounds');

seededRandom(5);

const clatter = (count, seconds) =>
  Array.from({ length: count }, (_, i) => {
    const share = (i + seededRandom()) / count;
    return knock(between(450, 1700), 0.5 * (1 - share) + 0.06, between(0.012, 0.03), seconds * share ** 1.7);
  }).flat();

const SOUNDS = {
  break: {
    seconds: 0.55,
    peak: 0.8,
    voices: [struck(rumble(slide(7000, 900, 0.05)), 1.3, 0.06), ...knock(170, 0.8, 0.05), ...clatter(16, 0.45)],
  },
  hit: {
    seconds: 0.22,
    peak: 0.75,
    voices: [struck(tone(slide(190, 75, 0.03)), 0.8, 0.05), ...knock(260, 0.7, 0.035)],
  },
  boom: {
    seconds: 1.4,
    peak: 0.9,
    voices: [
      struck(rumble(slide(5000, 700, 0.06)), 1.4, 0.1),
      struck(rumble(slide(900, 110, 0.3)), 2.2, 0.33),
      struck(tone(slide(130, 38, 0.1)), 1.1, 0.25),
    ],
  },
  shot: {
    seconds: 0.45,
    peak: 0.8,
    voices: [struck(rumble(slide(6000, 350, 0.035)), 1.8, 0.08), struck(tone(slide(340, 60, 0.035)), 1.1, 0.08)],
  },
  coin: { seconds: 0.5, peak: 0.5, voices: [...chime(1047, 0.05), ...chime(1568, 0.11, 0.07)] },
};

await mkdir(FOLDER, { recursive: true });
for (const [name, sound] of Object.entries(SOUNDS)) await writeFile(join(FOLDER, `${name}.wav`), wavOf(render(sound)));
