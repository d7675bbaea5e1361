import { PLAYERS } from '../test/pages/determinism/driver.mjs';
import { openPage } from '../test/pages/support/page.mjs';
import { quantile, short } from './report.mjs';

const SCREEN = { width: 1920, height: 1080 };
const FRAMES = { warmUp: 60, timed: 600 };
const DEMOS = [
  'cloud-hop',
  'meteor-yard',
  'terminal',
  'side-step',
  'wrecking-yard',
  'sumo',
  'coin-dash',
  'lamplight',
  'long-shadows',
  'models',
];

/** Runs in the page. Plays, and returns each frame's milliseconds until the script finishes, and until the GPU does. */
async function play({ warmUp, timed }, pointer) {
  const stage = document.querySelector('hybrid-stage');
  Object.assign(stage, { manual: true, quality: 'high' });
  await stage.ready;
  // Wrecking Yard is measured on its largest job.
  stage.querySelector('#site')?.setAttribute('template', 'job-4');
  await stage.settled;
  stage.draw();
  const gl = stage.shadowRoot.querySelector('canvas').getContext('webgl2');
  const act = window.players[pointer ? 'pointer' : 'keyboard'](stage);
  const times = { script: [], whole: [], calls: [] };
  for (let frame = -warmUp; frame < timed; frame++) {
    if (stage.paused) stage.restart();
    // Sumo's title comes back with each restart.
    stage.querySelector('[commandfor=tournament]:is(:state(open) *)')?.click();
    act(frame + warmUp);
    await stage.settled;
    const start = performance.now();
    stage.step();
    stage.draw();
    const script = performance.now() - start;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    const whole = performance.now() - start;
    await new Promise((resolve) => setTimeout(resolve));
    if (frame < 0) continue;
    times.script.push(script);
    times.whole.push(whole);
    times.calls.push(stage.stats.drawCalls);
  }
  return times;
}

/** A software rasteriser says nothing about a frame rate, so this needs `--gpu`. */
export default async function* ({ browser, origin, gpu }) {
  if (!gpu) return;
  const prepare = (page) => page.evaluateOnNewDocument(PLAYERS);
  const table = [];
  for (const demo of DEMOS) {
    console.log(`Playing ${demo}`);
    const { page, errors } = await openPage(browser, `${origin}/demo/${demo}/`, { ...SCREEN, prepare });
    const { script, whole, calls } = await page.evaluate(play, FRAMES, demo === 'wrecking-yard');
    await page.close();
    if (errors.length) throw new Error(`${demo} logged an error: ${errors[0]}`);
    const [median, late, worst] = [0.5, 0.99, 1].map((share) => short(quantile(whole, share)));
    table.push({
      demo,
      script: short(quantile(script, 0.5)),
      median,
      '99%': late,
      worst,
      'draw calls': Math.max(...calls),
    });
  }
  yield { title: `Milliseconds for a step and a picture of ${SCREEN.width} × ${SCREEN.height}`, table };
}
