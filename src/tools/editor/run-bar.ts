import { iconButton, setIcon, setUsable } from '../editing/buttons.js';
import type { Shortcuts } from '../editing/workbench.js';
import type { ScriptProbe } from '../script-probe.js';

/** The buttons that restart and pause the stage, and that go on from a breakpoint. */
export class RunBar {
  readonly buttons: readonly [restart: HTMLButtonElement, pause: HTMLButtonElement, next: HTMLButtonElement];
  readonly shortcuts: Shortcuts;
  readonly #probe: ScriptProbe;

  constructor(probe: ScriptProbe, changed: () => void) {
    this.#probe = probe;
    const { stage, breakpoints } = probe;
    // A session with peers keeps its clock to itself.
    const action = (act: () => unknown) => (): void => {
      if (probe.driven) return;
      act();
      probe.redraw();
      changed();
    };
    const pause = action(() => (breakpoints.at ? breakpoints.proceed(false) : (stage.paused = !stage.paused)));
    const next = action(() => breakpoints.proceed(true));
    const restart = action(() => stage.restart());
    this.shortcuts = { ' ': pause, '.': next };
    this.buttons = [
      iconButton('restart', 'Restart', restart),
      iconButton('pause', 'Pause', pause, 'Space'),
      iconButton('forward', 'Run one node', next, '.'),
    ];
  }

  refresh(): void {
    const { stage, breakpoints, driven } = this.#probe;
    const [restart, pause, next] = this.buttons;
    setIcon(pause, stage.paused ? 'play' : 'pause', stage.paused ? 'Resume' : 'Pause', 'Space');
    pause.classList.toggle('lit', stage.paused);
    for (const button of [restart, pause]) setUsable(button, !driven);
    setUsable(next, breakpoints.at !== null);
  }
}
