/**
 * Runs in the page. It plays Crossroads by the cursor and the build key, from a plan of `[tool, column, row]`, and calls
 * each wave once it has spent its gold. It returns when the game ends, or when `until` holds.
 */
export async function play(plan, until = 'false') {
  const { stage } = window;
  const { vars, input } = stage;
  const stop = window.eval(`() => ${until}`);
  const press = (action) => {
    for (const down of [true, false]) (input.set(action, down), stage.step());
  };
  window.progress ??= { done: 0, most: 0 };
  const { progress } = window;
  const built = () => progress.done++;
  stage.addEventListener('build', built);
  while (!vars.over && !stop()) {
    const [tool, column, row] = plan[progress.done] ?? [];
    const { done } = progress;
    if (tool) {
      press(tool);
      stage.querySelector('#cursor').position = [2 * column, 9, 2 * row];
      press('jump');
    }
    if (progress.done === done) {
      press('use');
      stage.step(60);
    }
    await stage.settled;
    progress.most = Math.max(progress.most, vars.left - vars.queue);
  }
  stage.removeEventListener('build', built);
  return { ...progress, lives: vars.lives, wave: vars.wave };
}

const planOf = (...lines) =>
  lines.flatMap(([tool, squares]) => squares.split(', ').map((square) => [tool, ...square.split(' ').map(Number)]));

/** Three diagonal walls, with their gaps at alternate ends, lead both roads to and fro past the same towers. */
export const MAZE = planOf(
  ['bow', '1 -1, -1 1, 0 0'],
  ['wall', '2 -2, -2 2, 3 -3, -3 3, 4 -4, -4 4, -5 5, 2 -5, 1 -4, 0 -3, -1 -2, -2 -1, -3 0, -4 1'],
  ['wall', '5 -2, 4 -1, 3 0, 2 1, 1 2, 0 3, -1 4'],
  ['cannon', '2 -2, -2 2'],
  ['bow', '0 0, 1 -1, -1 1'],
  ['frost', '3 -3'],
  ['cannon', '2 -2, -2 2'],
  ['bow', '0 0, 1 -1, -1 1'],
  ['cannon', '2 -2, -2 2, -1 -2, -1 -2, -1 -2, 1 2, 1 2, 1 2'],
  ['bow', '2 1, 2 1, 2 1, -2 -1, -2 -1, -2 -1'],
);
