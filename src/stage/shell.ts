import { css } from 'lit';
import { kitTags } from '../core/elements/define.js';
import { element } from '../core/elements/dom.js';

/** Kit tags that show HTML. The rest take no room in the HUD. */
const SHOWN = /^(hybrid-stage|mini-map|dialogue-box|flow-graph|world-label|game-menu|input-hint|hud-.*|touch-.*)$/;

const styles = (): CSSStyleSheet | undefined => css`
  :host {
    display: block;
    position: relative;
    aspect-ratio: 16 / 9;
    overflow: hidden;
    isolation: isolate;
  }
  :host(:state(dark)) {
    color: white;
  }
  /* Where the layout asks the content for a width, as a flex row does: this much, or less if there is no room. */
  :host::before {
    content: '';
    display: grid;
    grid-template-columns: minmax(0, 40rem);
  }
  :host([hidden]) {
    display: none;
  }
  .frame,
  .picture,
  .hud,
  .picture canvas {
    position: absolute;
    inset: 0;
  }
  .picture {
    outline: none;
  }
  .frame:not(.clicked) .picture:focus-visible::after {
    content: '';
    position: absolute;
    inset: 0;
    border: 2px solid Highlight;
    pointer-events: none;
  }
  .picture canvas {
    width: 100%;
    height: 100%;
  }
  .overlay {
    position: absolute;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }
  .orbit {
    cursor: grab;
    touch-action: none;
  }
  .hud {
    isolation: isolate;
    padding: 0 1em;
    font-family: var(--stage-font, system-ui, sans-serif);
    pointer-events: none;
  }
  ::slotted(*) {
    pointer-events: auto;
  }
  ::slotted(:is(p, h1, h2, h3, h4, ul, ol)) {
    max-width: fit-content;
  }
  .notice,
  .loading {
    position: absolute;
    left: 50%;
    translate: -50%;
    padding: 0.6em 1.1em;
    border-radius: 1.2em;
    background: rgb(20 26 38 / 85%);
    color: white;
    font:
      14px/1.4 system-ui,
      sans-serif;
    text-align: center;
  }
  .notice {
    top: 45%;
  }
  .loading {
    bottom: 1.2em;
    /* Most waits are over before it has faded in. */
    animation: appear 0.3s 0.25s backwards;
  }
  progress {
    width: 6em;
    margin-inline-start: 0.6em;
    vertical-align: middle;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
`.styleSheet;

let sheet: CSSStyleSheet | undefined;
/** The rule for the tags that take no room, and how many tags were defined when it was written. */
let tagSheet: CSSStyleSheet | undefined;
let tagsStyled = 0;

export interface ShellState {
  /** Downloads done and begun, while the stage waits for them. */
  readonly loading: { readonly loaded: number; readonly total: number } | null;
  readonly notice: string | null;
}

/** A stage's shadow DOM: the 3D canvas's container, the HUD, and the loading and failure notices. */
export class Shell {
  /**
   * The element that the 3D canvas goes into. It takes the focus, and its role makes screen readers pass keys through.
   */
  readonly picture = element('div', { class: 'picture', part: 'picture', tabindex: '0', role: 'application' });
  readonly #hud = element('div', { class: 'hud', part: 'hud' }, element('slot'));
  readonly #bar = element('progress');
  readonly #loading = element(
    'slot',
    { name: 'loading' },
    element('label', { class: 'loading', part: 'loading', role: 'status' }, 'Loading', this.#bar),
  );
  readonly #notice = element('div', { class: 'notice', part: 'notice', role: 'alert' });
  readonly #frame = element('div', { class: 'frame' }, this.picture, this.#hud);
  readonly #stage: HTMLElement;

  constructor(stage: HTMLElement) {
    this.#stage = stage;
    const root = stage.attachShadow({ mode: 'open', delegatesFocus: true });
    sheet ??= styles();
    if (sheet) root.adoptedStyleSheets = [sheet, (tagSheet ??= new CSSStyleSheet())];
    this.styleTags();
    const frame = root.appendChild(this.#frame);
    // Using the keyboard after a click would otherwise show the focus ring.
    frame.addEventListener('pointerdown', () => frame.classList.add('clicked'), { capture: true });
    this.picture.addEventListener('blur', () => frame.classList.remove('clicked'));
    this.picture.addEventListener('focus', () => this.name());
    // A HUD button that kept the focus after a click would take Space from the game. A menu moves the focus itself.
    frame.addEventListener('click', ({ target, detail }) => {
      if (detail && target instanceof Element && target.closest('button')?.matches(':focus:not(game-menu *)'))
        this.picture.focus({ preventScroll: true });
    });
  }

  /** Updates the style rule for tags that plugins have defined since the last call. */
  styleTags(): void {
    if (tagsStyled === kitTags.size) return;
    tagsStyled = kitTags.size;
    const tags = [...kitTags].filter((tag) => !SHOWN.test(tag)).map((tag) => CSS.escape(tag));
    tagSheet?.replaceSync(`::slotted(:is(${tags.join()})) { display: contents; }`);
  }

  /** Copies the stage's accessible name to the element that takes the focus. */
  name(): void {
    const stage = this.#stage;
    const root = stage.getRootNode() as Partial<NonElementParentNode>;
    const labels = stage
      .getAttribute('aria-labelledby')
      ?.split(/\s+/)
      .map((id) => root.getElementById?.(id)?.textContent);
    this.picture.ariaLabel = labels?.join(' ').trim() || stage.ariaLabel || stage.title || 'Game';
  }

  show({ loading, notice }: ShellState): void {
    this.#bar.max = loading?.total || 1;
    if (loading?.loaded) this.#bar.value = loading.loaded;
    else this.#bar.removeAttribute('value');
    if (!loading) this.#loading.remove();
    else if (!this.#loading.parentNode) this.#hud.after(this.#loading);
    // A screen reader would read the alert again if it were written or put in again.
    if ((notice ?? '') === this.#notice.textContent) return;
    this.#notice.textContent = notice;
    if (notice) this.#frame.append(this.#notice);
    else this.#notice.remove();
  }
}
