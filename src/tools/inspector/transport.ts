import { iconButton, setIcon, setUsable } from '../ui/buttons.js';
import { make, update } from '../editing/make.js';
import type { Shortcuts } from '../editing/tool-store.js';
import type { SceneBackend } from '../backend/scene-backend.js';
import type { Timeline } from './timeline.js';

/** The buttons and the slider for the stage's clock. */
export class Transport {
  readonly box: HTMLElement;
  readonly shortcuts: Shortcuts;
  readonly #backend: SceneBackend;
  readonly #timeline: Timeline;
  readonly #changed: () => void;
  readonly #buttons: Record<'restart' | 'back' | 'pause' | 'forward', HTMLButtonElement>;
  readonly #slider = make('input', 'gap', { type: 'range', min: '0', ariaLabel: 'Rewind', title: 'Drag to rewind' });
  readonly #time = make('span', 'time');
  /** What the slider's places stand for. */
  #ticks: number[] = [];

  constructor(backend: SceneBackend, timeline: Timeline, changed: () => void) {
    this.#backend = backend;
    this.#timeline = timeline;
    this.#changed = changed;
    const { stage } = backend;
    const pause = this.#action(() => (stage.paused = !stage.paused));
    const back = this.#action(() => this.#goTo(timeline.ticks.findLast((tick) => tick < stage.tick)));
    const forward = this.#action(() => {
      stage.paused = true;
      timeline.record(true);
      stage.step();
      timeline.record(true);
    });
    const restart = this.#action(() => {
      const { paused } = stage;
      stage.restart();
      stage.paused = paused;
    });
    this.shortcuts = { ' ': pause, ',': back, '.': forward };
    this.#buttons = {
      restart: iconButton('restart', 'Restart', restart),
      back: iconButton('back', 'Step back', back, ','),
      pause: iconButton('pause', 'Pause', pause, 'Space'),
      forward: iconButton('forward', 'Step', forward, '.'),
    };
    this.#slider.onpointerdown = this.#action(() => (stage.paused = true));
    this.#slider.oninput = this.#action(() => this.#goTo(this.#ticks[this.#slider.valueAsNumber]));
    this.box = make('div', 'bar transport', {}, ...Object.values(this.#buttons), this.#slider, this.#time);
  }

  refresh(): void {
    const { stage, networked } = this.#backend;
    const ticks = (this.#ticks = this.#timeline.ticks);
    const { back, pause } = this.#buttons;
    const time = `${stage.time.toFixed(2)} s`;
    for (const button of Object.values(this.#buttons)) {
      setUsable(button, !networked && (button !== back || ticks[0] < stage.tick));
    }
    setIcon(pause, stage.paused ? 'play' : 'pause', stage.paused ? 'Resume' : 'Pause', 'Space');
    this.box.classList.toggle('paused', stage.paused);
    update(this.#slider, { max: String(ticks.length - 1), value: String(ticks.indexOf(stage.tick)) });
    update(this.#slider, { disabled: networked, ariaValueText: time });
    update(this.#time, { textContent: time, title: `Step ${stage.tick}` });
  }

  #goTo(tick: number | undefined): void {
    this.#backend.stage.paused = true;
    if (tick !== undefined) this.#timeline.goTo(tick);
  }

  /** A session with peers keeps its clock to itself. */
  #action(act: () => unknown): () => void {
    return () => {
      const { stage, networked } = this.#backend;
      if (networked) return;
      act();
      if (stage.manual) stage.draw();
      this.#changed();
    };
  }
}
