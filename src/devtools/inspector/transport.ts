import { css, html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { iconButton, pauseButton, thenToGame } from '../ui/buttons.js';
import { defineElement } from '../ui/define.js';
import type { Shortcuts } from '../ui/shortcuts.js';
import { StoreElement } from '../ui/store-element.js';
import { baseStyles } from '../ui/styles.js';
import type { InspectorStore } from './store.js';

const styles = css`
  :host {
    display: block;
  }
  .bar {
    gap: 2px;
    border-top: 1px solid var(--tool-border);
  }
  input {
    width: 0;
    height: 24px;
    margin: 0 4px;
  }
  .time {
    min-width: 50px;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
`;

/** The buttons and the slider that control the stage's clock. */
export class Transport extends StoreElement<InspectorStore> {
  static override styles = [baseStyles, styles];

  get shortcuts(): Shortcuts {
    return { ' ': () => this.#togglePause(), ',': () => this.#stepBack(), '.': () => this.#step() };
  }

  protected override render(): TemplateResult {
    const { store } = this;
    const { stage, networked } = store.backend;
    const { ticks } = this.store.timeline;
    const time = `${stage.time.toFixed(2)} s`;
    const cannotRewind = networked || ticks[0] >= stage.tick;
    return html`
      <div class="bar">
        ${iconButton({ icon: 'restart', label: 'Restart', disabled: networked, onClick: thenToGame(store, () => this.#restart()) })}
        ${iconButton({ icon: 'back', label: 'Step back', keys: ',', disabled: cannotRewind, onClick: () => this.#stepBack() })}
        ${pauseButton(
          stage.paused,
          networked,
          thenToGame(store, () => this.#togglePause()),
        )}
        ${iconButton({ icon: 'forward', label: 'Step', keys: '.', disabled: networked, onClick: () => this.#step() })}
        <input
          type="range"
          class="grow"
          title="Drag to rewind"
          aria-label="Rewind"
          aria-valuetext=${time}
          min="0"
          max=${ticks.length - 1}
          ?disabled=${networked}
          .value=${live(String(ticks.indexOf(stage.tick)))}
          @pointerdown=${() => this.#pauseAt(undefined)}
          @input=${({ target }: Event) => this.#pauseAt(ticks[(target as HTMLInputElement).valueAsNumber])}
        />
        <span class="time" title="Step ${stage.tick}">${time}</span>
      </div>
    `;
  }

  #togglePause(): void {
    const { stage } = this.store.backend;
    if (this.store.level.editing) this.store.play();
    else this.#controlClock(() => (stage.paused = !stage.paused));
  }

  #restart(): void {
    const { stage } = this.store.backend;
    this.#controlClock(() => {
      const { paused } = stage;
      stage.restart();
      stage.paused = paused;
    });
  }

  #step(): void {
    const { backend, timeline } = this.store;
    this.#controlClock(() => {
      this.store.level.play();
      backend.stage.paused = true;
      timeline.record(true);
      backend.stage.step();
      timeline.record(true);
    });
  }

  #stepBack(): void {
    const { backend, timeline } = this.store;
    this.#pauseAt(timeline.ticks.findLast((tick) => tick < backend.stage.tick));
  }

  /** Pauses, and goes to a recorded tick if one is given. */
  #pauseAt(tick: number | undefined): void {
    const { backend, timeline } = this.store;
    this.#controlClock(() => {
      backend.stage.paused = true;
      if (tick !== undefined) timeline.goTo(tick);
    });
  }

  /** Does nothing in a network session, which owns the clock. */
  #controlClock(action: () => unknown): void {
    const { stage, networked } = this.store.backend;
    if (networked) return;
    action();
    if (stage.manual) stage.draw();
    this.store.notify();
  }
}

defineElement('hybrid-inspector-transport', Transport);
