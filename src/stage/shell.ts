import { css, html, nothing, render, unsafeCSS } from 'lit';
import { kitTags } from '../core/define.js';

/** Kit tags that show HTML. The rest take no room in the HUD. */
const SHOWN = /^(hybrid-stage|mini-map|dialogue-box|flow-graph|world-label|hud-.*|touch-.*)$/;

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
  .frame {
    outline: none;
  }
  .frame:focus-visible:not(.clicked)::after {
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
  ::slotted(:is(${unsafeCSS([...kitTags].filter((tag) => !SHOWN.test(tag)).join())})) {
    display: contents;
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

export interface ShellState {
  /** Downloads done and begun, while the stage waits for them. */
  readonly loading: { readonly loaded: number; readonly total: number } | null;
  readonly notice: string | null;
}

/** What is in a stage's shadow root: the 3D layer's place, the HUD, and the loading and failure notices. */
export class Shell {
  /** The element that the 3D canvas goes into. */
  readonly picture: HTMLElement;
  readonly #root: ShadowRoot;

  constructor(stage: HTMLElement) {
    this.#root = stage.attachShadow({ mode: 'open', delegatesFocus: true });
    sheet ??= styles();
    if (sheet) this.#root.adoptedStyleSheets = [sheet];
    this.show({ loading: null, notice: null });
    this.picture = this.#root.querySelector('.picture') as HTMLElement;
    const frame = this.#root.querySelector('.frame') as HTMLElement;
    // Playing by keys after a click would otherwise light the focus ring.
    frame.addEventListener('pointerdown', () => frame.classList.add('clicked'), { capture: true });
    frame.addEventListener('blur', () => frame.classList.remove('clicked'));
    // A HUD button that kept the focus after a click would take Space from the game.
    frame.addEventListener('click', ({ target, detail }) => {
      if (detail && target instanceof Element && target.closest('button')?.matches(':focus'))
        frame.focus({ preventScroll: true });
    });
  }

  show({ loading, notice }: ShellState): void {
    const bar = loading && html`<progress max=${loading.total || 1} value=${loading.loaded || nothing}></progress>`;
    render(
      html`<div class="frame" tabindex="0">
        <div class="picture" part="picture"></div>
        <div class="hud" part="hud"><slot></slot></div>
        ${bar ? html`<slot name="loading"><label class="loading" part="loading" role="status">Loading${bar}</label></slot>` : nothing}
        ${notice ? html`<div class="notice" part="notice" role="alert">${notice}</div>` : nothing}
      </div>`,
      this.#root,
    );
  }
}
