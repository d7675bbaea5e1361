import { iconButton, setPressed, setUsable, textButton } from '../ui/buttons.js';
import { make } from '../editing/make.js';
import type { Shortcuts, ToolStore } from '../editing/tool-store.js';
import type { SceneBackend } from '../backend/scene-backend.js';
import type { Tool } from './viewport/gizmo-drag.js';
import type { Viewport } from './viewport/viewport.js';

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
  readonly #store: ToolStore<SceneBackend>;
  readonly #viewport: Viewport;
  readonly #tools: HTMLButtonElement[];
  readonly #gameView: HTMLButtonElement;

  constructor(store: ToolStore<SceneBackend>, viewport: Viewport) {
    this.#store = store;
    this.#viewport = viewport;
    const { visible } = viewport.overlay;
    const reset = (): void => viewport.camera.reset();
    this.#tools = TOOLS.map(([tool, name, key, about]) =>
      textButton(name, `${about} (${key.toUpperCase()})`, () => this.#take(tool, about)),
    );
    this.#gameView = iconButton('camera', "Back to the game's camera", reset, 'C');
    this.shortcuts = {
      ...Object.fromEntries(TOOLS.map(([tool, , key, about]) => [key, () => this.#take(tool, about)])),
      c: reset,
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
      option('Colliders', 'Outline what is solid', visible.colliders, (on) => (visible.colliders = on)),
      option('Zones', 'Outline trigger zones', visible.zones, (on) => (visible.zones = on)),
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
    this.#store.setStatus(`${about}.`);
    this.refresh();
    if (!tool) this.#store.backend.view.holder?.focus({ preventScroll: true });
  }
}
