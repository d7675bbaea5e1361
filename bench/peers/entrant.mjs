import { openPage } from '../../test/pages/support/page.mjs';
import { CONTENDERS, writePage } from './contenders.mjs';
import { GRAVITY, STEP, boxesOf } from './scene.js';

const TRIANGLES_IN_A_BOX = 12;
/** Metres. The engines integrate differently, but by less than one step's fall. */
const FALL_TOLERANCE = 0.06;

/** Opens a contender's page in its own window and process, and waits for its first frame. */
export async function enter({ browser, origin }, name, count) {
  const context = await browser.createBrowserContext();
  const { page, errors } = await openPage(context, origin + writePage(name, count));
  const startMs = await page.evaluate(() => window.probe.started);
  let frames = 1;
  const fail = (text) => {
    throw new Error(`${CONTENDERS[name].title} with ${count} boxes ${text}.`);
  };
  return {
    page,
    startMs,
    fail,

    /** The script time of each frame up to this one. */
    timeUntil(frame) {
      const due = frame - frames;
      frames = frame;
      return page.evaluate((due) => window.probe.time(due), due);
    },

    /** Runs one frame while all still fall freely, and checks that each frame has stepped and drawn every box. */
    async inspect() {
      const seen = await page.evaluate(() => window.probe.inspect());
      const fall = (GRAVITY * (++frames * STEP) ** 2) / 2;
      const astray = boxesOf(count).filter(
        ({ position }, i) => !(Math.abs(position[1] - fall - seen.heights[i]) < FALL_TOLERANCE),
      );
      if (astray.length) fail(`has ${astray.length} that have not fallen ${fall.toFixed(2)} m in ${frames} frames`);
      if (seen.triangles < count * TRIANGLES_IN_A_BOX) fail(`drew only ${seen.triangles} triangles`);
      return seen;
    },

    async close() {
      await context.close();
      if (errors.length) fail(`logged an error: ${errors[0]}`);
    },
  };
}
