import { make, svg, update } from '../editing/make.js';

/** Strokes on a grid of 16. */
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
  breakpoint: 'M8 3.5a4.5 4.5 0 1 0 .01 0z',
};

export type Icon = keyof typeof ICONS;

export function textButton(text: string, title: string, onclick: () => void): HTMLButtonElement {
  return make('button', '', { type: 'button', title, onclick }, text);
}

/** @param keys - Its shortcut, for the tooltip. */
export function iconButton(icon: Icon, label: string, onclick: () => void, keys = ''): HTMLButtonElement {
  const picture = svg('svg', { class: 'icon', viewBox: '0 0 16 16', 'aria-hidden': 'true' });
  picture.append(svg('path', { d: ICONS[icon] }));
  const title = keys ? `${label} (${keys})` : label;
  return make('button', `square ${icon}`, { type: 'button', ariaLabel: label, title, onclick }, picture);
}

export function setIcon(button: HTMLButtonElement, icon: Icon, label: string, keys: string): void {
  if (button.ariaLabel === label) return;
  button.querySelector('path')?.setAttribute('d', ICONS[icon]);
  Object.assign(button, { ariaLabel: label, title: `${label} (${keys})` });
}

/** Unlike `disabled`, this lets a button keep the focus. Its action must do no harm meanwhile. */
export function setUsable(button: HTMLElement, usable: boolean): void {
  update(button, { ariaDisabled: usable ? null : 'true' });
}

export function setPressed(button: HTMLElement, pressed: boolean): void {
  update(button, { ariaPressed: String(pressed) });
}
