import { iconButton, setIcon, setUsable } from '../ui/buttons.js';
import type { Shortcuts } from '../editing/tool-store.js';
import type { ScriptBackend } from '../backend/script-backend.js';

/** The buttons that restart and pause the stage, and that go on from a breakpoint. */
export class RunBar {
  readonly buttons: readonly [restart: HTMLButtonElement, pause: HTMLButtonElement, next: HTMLButtonElement];
  readonly shortcuts: Shortcuts;
  readonly #backend: ScriptBackend;

  constructor(backend: ScriptBackend, changed: () => void) {
    this.#backend = backend;
    const { stage, breakpoints } = backend;
    // A session with peers keeps its clock to itself.
    const action = (act: () => unknown) => (): void => {
      if (backend.networked) return;
      act();
      backend.redraw();
      changed();
    };
    const pause = action(() => (breakpoints.at ? breakpoints.resume(false) : (stage.paused = !stage.paused)));
    const next = action(() => breakpoints.resume(true));
    const restart = action(() => stage.restart());
    this.shortcuts = { ' ': pause, '.': next };
    this.buttons = [
      iconButton('restart', 'Restart', restart),
      iconButton('pause', 'Pause', pause, 'Space'),
      iconButton('forward', 'Run one node', next, '.'),
    ];
  }

  refresh(): void {
    const { stage, breakpoints, networked } = this.#backend;
    const [restart, pause, next] = this.buttons;
    setIcon(pause, stage.paused ? 'play' : 'pause', stage.paused ? 'Resume' : 'Pause', 'Space');
    pause.classList.toggle('lit', stage.paused);
    for (const button of [restart, pause]) setUsable(button, !networked);
    setUsable(next, breakpoints.at !== null);
  }
}
