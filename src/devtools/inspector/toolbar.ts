import { css, html, nothing, unsafeCSS, type TemplateResult } from 'lit';
import { iconButton } from '../ui/buttons.js';
import { defineElement } from '../ui/define.js';
import type { Shortcuts } from '../ui/shortcuts.js';
import { StoreElement } from '../ui/store-element.js';
import { baseStyles } from '../ui/styles.js';
import { COLORS } from './colors.js';
import type { InspectorStore } from './store.js';

const TOOLS = [
  { tool: 'move', label: 'Move', key: 'w', hint: 'Click to select, and drag a handle to move' },
  { tool: 'turn', label: 'Turn', key: 'e', hint: 'Click to select, and drag a ring to turn' },
  { tool: 'scale', label: 'Scale', key: 'r', hint: 'Click to select, and drag a handle to scale' },
] as const;
const OPTIONS = [
  { option: 'snap', label: 'Snap', hint: 'To 0.25 m and 15°. Shift switches it for one drag' },
  { option: 'align', label: 'Align', hint: 'A move lines up with the sides and middles of neighbours' },
  { option: 'colliders', label: 'Colliders', hint: 'Outline what is solid' },
  { option: 'zones', label: 'Zones', hint: 'Outline trigger zones' },
  { option: 'paths', label: 'Paths', hint: 'Show where actors can walk, and where each is going' },
] as const;

const styles = css`
  :host {
    display: block;
  }
  .tools {
    display: flex;
    gap: 1px;
    overflow: hidden;
    border-radius: 6px;
  }
  .tools .button {
    flex: 1;
    border-radius: 0;
  }
  .modes {
    flex: 0 0 112px;
    margin-right: 4px;
    font-weight: 600;
  }
  .playing {
    background: ${unsafeCSS(COLORS.collider)};
    color: var(--tool-background);
  }
  .chosen {
    box-shadow: inset 0 -2px var(--tool-accent);
    color: var(--tool-accent);
  }
  .camera:not([aria-disabled]) {
    border-color: var(--tool-accent);
    color: var(--tool-accent);
  }
  .options {
    gap: 14px;
    padding: 4px 10px 6px;
  }
  label {
    display: flex;
    align-items: center;
    gap: 5px;
  }
  .colliders {
    accent-color: ${unsafeCSS(COLORS.collider)};
  }
  .zones {
    accent-color: ${unsafeCSS(COLORS.zone)};
  }
`;

/** Chooses the mode, what the pointer does in the scene, and which outlines are drawn. */
export class Toolbar extends StoreElement<InspectorStore> {
  static override styles = [baseStyles, styles];

  get shortcuts(): Shortcuts {
    return {
      ...Object.fromEntries(TOOLS.map((entry) => [entry.key, () => this.#choose(entry)])),
      q: () => this.store.play(),
      'Shift+q': () => this.#edit(),
      c: () => this.store.camera.reset(),
    };
  }

  protected override render(): TemplateResult {
    const { camera, backend } = this.store;
    const options = OPTIONS.filter(({ option }) => option !== 'paths' || backend.stage.querySelector('nav-mesh'));
    const label = "Back to the game's camera";
    return html`
      <div class="bar">
        ${this.#renderModes()}
        <div class="tools grow" role="group" aria-label="Tool">${TOOLS.map((entry) => this.#renderTool(entry))}</div>
        ${iconButton({ icon: 'camera', label, keys: 'C', disabled: !camera.active, onClick: () => camera.reset() })}
      </div>
      <div class="bar options">${options.map((entry) => this.#renderOption(entry))}</div>
    `;
  }

  #renderModes(): TemplateResult {
    const { store } = this;
    const { editing } = store.level;
    return html`
      <div class="tools modes" role="group" aria-label="Mode">
        <button
          type="button"
          class="button ${editing ? 'highlighted' : ''}"
          title="Stop, and edit the level as it starts (Shift+Q)"
          aria-pressed=${editing}
          aria-disabled=${store.backend.networked ? 'true' : nothing}
          @click=${() => this.#edit()}
        >
          Edit
        </button>
        <button
          type="button"
          class="button ${editing ? '' : 'playing'}"
          title="The game runs, and has the pointer and the keys (Q)"
          aria-pressed=${!editing}
          @click=${() => store.play()}
        >
          Play
        </button>
      </div>
    `;
  }

  #renderTool(entry: (typeof TOOLS)[number]): TemplateResult {
    const isChosen = entry.tool === this.store.options.tool;
    return html`
      <button
        type="button"
        class="button ${isChosen ? 'chosen' : ''}"
        title="${entry.hint} (${entry.key.toUpperCase()})"
        aria-pressed=${isChosen}
        @click=${() => this.#choose(entry)}
      >
        ${entry.label}
      </button>
    `;
  }

  #renderOption({ option, label, hint }: (typeof OPTIONS)[number]): TemplateResult {
    const { store } = this;
    const onChange = ({ target }: Event): void => store.setOptions({ [option]: (target as HTMLInputElement).checked });
    return html`
      <label title=${hint}>
        <input type="checkbox" class=${option} .checked=${store.options[option]} @change=${onChange} />
        ${label}
      </label>
    `;
  }

  #choose({ tool, hint }: (typeof TOOLS)[number]): void {
    const { store } = this;
    store.setOptions({ tool });
    store.setStatus(`${hint}.`);
  }

  #edit(): void {
    const { store } = this;
    if (store.backend.networked) store.setStatus('A network session cannot be stopped.');
    else store.level.stop();
  }
}

defineElement('hybrid-inspector-toolbar', Toolbar);
