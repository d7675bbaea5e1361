import { html, nothing, type TemplateResult } from 'lit';
import { sounds } from '../audio/lazy.js';
import type { SoundBus } from '../audio/sound-bus.js';
import { conflictsIn, rowsOf, type Cell, type Row } from './bindings-table.js';
import { keyCaps, nameOf } from './key-caps.js';
import type { Menu } from './menu.js';
import { QUALITIES } from './preferences.js';
import { labelFrom, textOf, type TextName } from './texts.js';

type Content = TemplateResult | typeof nothing;

/** Part of the menu, unless the page has left it out. */
function unlessLeftOut({ element }: Menu, name: string, content: Content): Content {
  return element.without?.includes(name) ? nothing : content;
}

function button({ element }: Menu, name: TextName, act: () => void): TemplateResult {
  return html`<button type="button" part="button ${name}" @click=${act}>${textOf(element, name)}</button>`;
}

function slider(menu: Menu, bus: SoundBus | null): TemplateResult {
  const percent = Math.round(100 * (bus ?? menu.runtime.stage).volume);
  const slide = ({ target }: Event): void => {
    menu.preferences.setVolume(bus, (target as HTMLInputElement).valueAsNumber / 100);
    menu.render();
  };
  return html`
    <label part="setting">
      <span>${bus ? (bus.label ?? labelFrom(String(bus.name))) : textOf(menu.element, 'volume')}</span>
      <input
        part="slider"
        type="range"
        step="5"
        aria-valuetext="${percent}%"
        .style=${`--filled: ${percent}%`}
        .value=${String(percent)}
        @input=${slide}
      />
    </label>
  `;
}

function qualityChoices(menu: Menu): TemplateResult {
  const { element, preferences, runtime } = menu;
  const choices = QUALITIES.map((quality) => {
    const chosen = quality === runtime.stage.quality;
    const choose = (): void => (preferences.setQuality(quality), menu.render());
    return html`
      <button type="button" part=${chosen ? 'choice chosen' : 'choice'} aria-pressed=${chosen} @click=${choose}>
        ${textOf(element, quality)}
      </button>
    `;
  });
  return html`
    <div part="setting" role="group" aria-labelledby="quality">
      <span id="quality">${textOf(element, 'quality')}</span>
      <div class="choices">${choices}</div>
    </div>
  `;
}

function fullscreenSwitch({ element, preferences }: Menu): TemplateResult {
  const on = preferences.fullscreen;
  return html`
    <label part="setting">
      <span>${textOf(element, 'fullscreen')}</span>
      <button
        type="button"
        role="switch"
        part=${on ? 'choice chosen' : 'choice'}
        aria-checked=${on}
        @click=${() => preferences.setFullscreen(!on)}
      ></button>
    </label>
  `;
}

function mainPage(menu: Menu): TemplateResult {
  const { element, runtime, preferences } = menu;
  const online = runtime.driver !== null;
  const volumes = html`${[null, ...preferences.buses].map((bus) => slider(menu, bus))}`;
  const controls = button(menu, 'controls', () => menu.showControls());
  const restart = button(menu, 'restart', () => menu.restart());
  return html`
    <h2 id="heading" part="heading"><slot name="heading">${textOf(element, online ? 'menu' : 'heading')}</slot></h2>
    ${online ? html`<p class="note">${textOf(element, 'session')}</p>` : nothing}
    <div class="columns">
      <div class="buttons">
        ${button(menu, 'resume', () => menu.setOpen(false))}
        ${unlessLeftOut(menu, 'restart', online ? nothing : restart)}
        ${unlessLeftOut(menu, 'controls', rowsOf(runtime, element).length ? controls : nothing)}
        <slot></slot>
      </div>
      <div class="settings">
        ${unlessLeftOut(menu, 'volume', sounds.existing(runtime) ? volumes : nothing)}
        ${unlessLeftOut(menu, 'quality', qualityChoices(menu))}
        ${unlessLeftOut(menu, 'fullscreen', document.fullscreenEnabled ? fullscreenSwitch(menu) : nothing)}
      </div>
    </div>
  `;
}

function bindingButton(menu: Menu, cell: Cell, conflicts: readonly Cell[][], span = 1): TemplateResult {
  const { element, runtime } = menu;
  const pad = cell.field === 'buttons';
  const listening = menu.listening?.id === cell.id;
  const conflict = conflicts.some((cells) => cells.includes(cell));
  const names = [...new Set([...cell.controls, ...cell.pointer].map((each) => nameOf(runtime, each, cell.player)))];
  const none = textOf(element, 'none');
  return html`
    <button
      type="button"
      part="binding${conflict ? ' conflict' : ''}${listening ? ' listening' : ''}"
      class=${pad ? 'pad' : 'keys'}
      .style=${`grid-row: span ${span}`}
      aria-label="${cell.label}, ${textOf(element, pad ? 'gamepad' : 'keyboard')}: ${names.join(' ') || none}"
      aria-describedby=${conflict ? 'status' : nothing}
      @click=${() => menu.choose(cell)}
      @blur=${() => listening && queueMicrotask(() => menu.listening?.id === cell.id && menu.listen(null))}
    >
      ${listening ? '…' : names.length ? keyCaps(names, pad) : none}
    </button>
  `;
}

function actionRows(menu: Menu, { keys, pad }: Row, conflicts: readonly Cell[][]): TemplateResult[] {
  const padButton = bindingButton(menu, pad, conflicts, keys.length || 1);
  if (!keys.length) return [html`<span class="label">${pad.label}</span>${padButton}`];
  return keys.map(
    (cell, i) =>
      html`<span class="label">${cell.label}</span>${bindingButton(menu, cell, conflicts)}${i ? nothing : padButton}`,
  );
}

function controlsPage(menu: Menu): TemplateResult {
  const { element, runtime, preferences, listening } = menu;
  const rows = rowsOf(runtime, element);
  const conflicts = conflictsIn(rows, preferences.rebound);
  const forKeys = listening?.field === 'keys' ? 'press-key-or-mouse' : 'press-key';
  const prompt = listening?.field !== 'buttons' ? forKeys : listening.axis ? 'push-stick' : 'press-button';
  const warnings = conflicts.map(
    (cells) => `${textOf(element, 'conflict')} ${cells.map(({ label }) => label).join(', ')}.`,
  );
  return html`
    <h2 id="heading" part="heading">${textOf(element, 'controls')}</h2>
    <div class="table">
      <span class="column keys">${textOf(element, 'keyboard')}</span>
      <span class="column pad">${textOf(element, 'gamepad')}</span>
      ${rows.map((row) => actionRows(menu, row, conflicts))}
    </div>
    <p
      id="status"
      role="status"
      class=${listening ? 'note' : 'note warning'}
      .textContent=${listening ? textOf(element, prompt) : warnings.join(' ')}
    ></p>
    <div class="footer">
      ${button(menu, 'reset', () => (preferences.resetBindings(), menu.render()))}
      ${button(menu, 'back', () => menu.back())}
    </div>
  `;
}

/** The corner button while the menu is closed, and else its card. */
export function menuTemplate(menu: Menu): Content {
  const { element, page } = menu;
  if (!page) {
    const label = textOf(element, 'menu');
    const open = (): void => menu.setOpen(true);
    const opener = html`<button
      type="button"
      part="opener"
      aria-label=${label}
      aria-haspopup="dialog"
      @click=${open}
    ></button>`;
    return unlessLeftOut(menu, 'opener', opener);
  }
  return html`
    <div part="backdrop">
      <div part="card" class=${page} role="dialog" aria-modal="true" aria-labelledby="heading">
        ${page === 'main' ? mainPage(menu) : controlsPage(menu)}
      </div>
    </div>
  `;
}
