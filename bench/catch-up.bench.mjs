import { allPlay, close, openGame, until } from '../test/pages/support/online.mjs';

const TEN_MINUTES = 36_000;

/** Runs in the page: one player wrestles the computer, match after match, and the other stage then joins. */
async function catchUp([first, second], steps) {
  const [host, guest] = [first, second].map((stage) => stage.querySelector('net-session'));
  const pause = () => new Promise((resolve) => setTimeout(resolve));
  guest.leave();
  host.addedDelay = 0.05;
  let start = performance.now();
  for (let step = 0; step < steps; step++) {
    if (step % 20 === 0) first.input.set('move', [Math.sin(step), Math.cos(step)]);
    if (first.vars.phase === 'over') host.rematch();
    first.step();
  }
  const played = performance.now() - start;
  guest.join();
  start = performance.now();
  for (let last = start; guest.state !== 'playing'; await pause()) {
    if (performance.now() - start > 120_000) throw new Error('The second player did not catch up.');
    const due = Math.min(5, Math.floor((performance.now() - last) * 0.06));
    if (due) last = performance.now();
    for (const stage of [first, second]) stage.step(due);
  }
  return { played, caughtUp: performance.now() - start };
}

export default async function* ({ browser, origin }) {
  const tab = await openGame(browser, `${origin}/demo/sumo/?twins`, { hashEvery: 10 * TEN_MINUTES });
  await until([tab], (game) => allPlay(game) && game.tick > 30);
  const { played, caughtUp } = await tab.page.$$eval('hybrid-stage', catchUp, TEN_MINUTES);
  await close(tab);
  yield {
    title: 'Catching up with ten minutes of Sumo, with a ping of 100 ms / playing them without drawing',
    subject: [caughtUp],
    baseline: [played],
  };
}
