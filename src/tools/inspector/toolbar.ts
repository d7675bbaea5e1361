import { iconButton, setPressed, setUsable, textButton } from '../editing/buttons.js';
import { make } from '../editing/make.js';
import type { Shortcuts, Workbench } from '../editing/workbench.js';
import type { SceneProbe } from '../scene-probe.js';
import type { Tool } from './grips.js';
import type { Viewport } from './viewport.js';

const TOOLS: readonly (readonly [tool: Tool | null, name: string, key: string, about: string])[] = [
  [null, 'Play', 'q', 'The pointer and the keys go to the game'],
  ['move', 'Move', 'w', 'Click to select, and drag a handle to move'],
  ['turn', 'Turn', 'e', 'Click to select, and drag a ring to turn'],
  ['scale', 'Scale', 'r', 'Click to select, and drag a handle to scale'],
];

/** Chooses what the pointer does in the scene, and what is drawn over it. */
export class Toolbar {
  readonly box: HTMLElement;
  readonly shortcuts: Shortcuts;
  readonly #bench: Workbench<SceneProbe>;
  readonly #viewport: Viewport;
  readonly #tools: HTMLButtonElement[];
  readonly #gameView: HTMLButtonElement;

  constructor(bench: Workbench<SceneProbe>, viewport: Viewport) {
    this.#bench = bench;
    this.#viewport = viewport;
    const { shows } = viewport.sketch;
    const leave = (): void => viewport.camera.leave();
    this.#tools = TOOLS.map(([tool, name, key, about]) =>
      textButton(name, `${about} (${key.toUpperCase()})`, () => this.#take(tool, about)),
    );
    this.#gameView = iconButton('camera', "Back to the game's camera", leave, 'C');
    this.shortcuts = {
      ...Object.fromEntries(TOOLS.map(([tool, , key, about]) => [key, () => this.#take(tool, about)])),
      c: leave,
    };
    const option = (name: string, title: string, checked: boolean, set: (on: boolean) => void): HTMLElement => {
      const input = make('input', '', { type: 'checkbox', checked });
      input.onchange = () => {
        set(input.checked);
        viewport.paint();
      };
      return make('label', `word ${name.toLowerCase()}`, { title }, input, name);
    };
    const tools = make('div', 'tools gap', { role: 'group', ariaLabel: 'Tool' }, ...this.#tools);
    const options = [
      option('Snap', 'To 0.25 m and 15°. Shift switches it for one drag', false, (on) => (viewport.snaps = on)),
      option('Colliders', 'Outline what is solid', shows.colliders, (on) => (shows.colliders = on)),
      option('Zones', 'Outline trigger zones', shows.zones, (on) => (shows.zones = on)),
    ];
    this.box = make(
      'div',
      'toolbar',
      {},
      make('div', 'bar', {}, tools, this.#gameView),
      make('div', 'bar options', {}, ...options),
    );
  }

  refresh(): void {
    const { tool, camera } = this.#viewport;
    this.#tools.forEach((button, i) => setPressed(button, TOOLS[i][0] === tool));
    setUsable(this.#gameView, camera.active);
  }

  #take(tool: Tool | null, about: string): void {
    this.#viewport.tool = tool;
    this.#viewport.paint();
    this.#bench.say(`${about}.`);
    this.refresh();
    if (!tool) this.#bench.probe.view.holder?.focus({ preventScroll: true });
  }
}
