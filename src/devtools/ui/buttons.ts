import { html, nothing, type TemplateResult } from 'lit';
import type { ToolStore } from '../editing/tool-store.js';

/** SVG strokes on a 16 × 16 grid. */
const ICONS = {
  undo: 'M5.5 2.5 2.5 5.5l3 3M2.5 5.5h7a4 4 0 0 1 0 8H6',
  redo: 'm10.5 2.5 3 3-3 3M13.5 5.5h-7a4 4 0 0 0 0 8H10',
  close: 'm3.5 3.5 9 9m0-9-9 9',
  fold: 'M3 8h10',
  play: 'M4.5 2.5v11L13 8z',
  pause: 'M5 3v10m6-10v10',
  forward: 'M3.5 3v10L10 8zM12.5 3v10',
  back: 'M12.5 3v10L6 8zM3.5 3v10',
  restart: 'M2.5 2.5v3.5H6M2.9 6A5.5 5.5 0 1 1 2.7 9.5',
  frame: 'M2 5.5V2h3.5m5 0H14v3.5m0 5V14h-3.5m-5 0H2v-3.5M6.5 6.5h3v3h-3z',
  camera: 'M1.5 4h9v8h-9zm9 3 4-2.5v7l-4-2.5',
  duplicate: 'M5.5 5.5h8v8h-8zM2.5 10.5v-8h8',
  delete: 'M2.5 4h11M6 4V2h4v2M4 4l.7 10h6.6L12 4M6.7 7v4m2.6-4v4',
  up: 'M8 13V3M4 7l4-4 4 4',
  down: 'M8 3v10M4 9l4 4 4-4',
  nest: 'M3 3v6h10m-3.5-3.5L13 9l-3.5 3.5',
  unnest: 'M13 3v6H3m3.5-3.5L3 9l3.5 3.5',
  child: 'M8 3v10M3 8h10',
  group: 'M2 4.5V2h2.5m7 0H14v2.5m0 7V14h-2.5m-7 0H2v-2.5M5 5h3v3H5zM8 8h3v3H8z',
  floor: 'M8 2v8M4.5 6.5 8 10l3.5-3.5M2.5 13.5h11',
  template: 'M8 1.8l5.5 3.1v6.2L8 14.2l-5.5-3.1V4.9zM2.5 4.9 8 8l5.5-3.1M8 8v6.2',
  breakpoint: 'M8 3.5a4.5 4.5 0 1 0 .01 0z',
};

export type Icon = keyof typeof ICONS;

interface IconButton {
  readonly icon: Icon;
  readonly label: string;
  /** The shortcut to show in the tooltip. */
  readonly keys?: string;
  /** Sets `aria-disabled`, which lets the button keep the focus. `onClick` still runs, so it must be harmless. */
  readonly disabled?: boolean;
  readonly pressed?: boolean;
  readonly expanded?: boolean;
  readonly highlighted?: boolean;
  readonly onClick: (event: MouseEvent) => void;
}

export function iconButton(options: IconButton): TemplateResult {
  const { icon, label, keys, disabled, pressed, expanded, highlighted, onClick } = options;
  return html`
    <button
      type="button"
      class="button square ${icon} ${highlighted ? 'highlighted' : ''}"
      title=${keys ? `${label} (${keys})` : label}
      aria-label=${label}
      aria-disabled=${disabled ? 'true' : nothing}
      aria-pressed=${pressed ?? nothing}
      aria-expanded=${expanded ?? nothing}
      @click=${onClick}
    >
      <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${ICONS[icon]}></path></svg>
    </button>
  `;
}

/** Wraps a control of the clock, so that a click which leaves the game running also gives it the keys. */
export function thenToGame(store: ToolStore, action: () => void): IconButton['onClick'] {
  return ({ detail }) => {
    action();
    // A click by keyboard has no `detail`, and its user needs the focus to stay.
    if (detail && !store.backend.stage.paused) store.focusGame();
  };
}

export function pauseButton(paused: boolean, disabled: boolean, onClick: IconButton['onClick']): TemplateResult {
  const [icon, label] = paused ? (['play', 'Resume'] as const) : (['pause', 'Pause'] as const);
  return iconButton({ icon, label, keys: 'Space', highlighted: paused, disabled, onClick });
}

export function duplicateAndDeleteButtons(
  disabled: boolean,
  onDuplicate: () => void,
  onDelete: () => void,
): TemplateResult[] {
  return [
    iconButton({ icon: 'duplicate', label: 'Duplicate', keys: 'Ctrl+D', disabled, onClick: onDuplicate }),
    iconButton({ icon: 'delete', label: 'Delete', keys: 'Delete', disabled, onClick: onDelete }),
  ];
}
