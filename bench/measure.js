// Runs in the page. docs/performance.md says what a benchmark's file exports.

const WARM_UP_ROUNDS = 5;

/** A manual stage that has started. It is never drawn unless a case draws it. */
export async function stageOf(markup) {
  const stage = document.createElement('hybrid-stage');
  stage.manual = true;
  stage.innerHTML = markup;
  document.body.append(stage);
  await stage.ready;
  await stage.settled;
  return stage;
}

/** With `repeats`, returns the median of that many runs, which resists interruptions on a busy machine. */
async function timeOf({ reset, run, repeats = 1 }) {
  await reset?.();
  const times = Array.from({ length: repeats }, () => {
    const start = performance.now();
    const units = run();
    return (performance.now() - start) / units;
  });
  return times.sort((a, b) => a - b)[repeats >> 1];
}

/** Milliseconds per unit for both sides, round by round. They alternate going first, so drift affects both equally. */
export async function measure({ subject, baseline }, { rounds, gpu }) {
  const sides = { subject: await subject({ gpu }), baseline: await baseline({ gpu }) };
  const times = { subject: [], baseline: [] };
  for (let round = -Math.min(WARM_UP_ROUNDS, rounds); round < rounds; round++) {
    for (const side of round % 2 ? ['subject', 'baseline'] : ['baseline', 'subject']) {
      const time = await timeOf(sides[side]);
      if (round >= 0) times[side].push(time);
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
  for (const side of Object.values(sides)) side.check?.();
  return times;
}
