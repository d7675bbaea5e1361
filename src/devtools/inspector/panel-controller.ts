import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { createRef } from 'lit/directives/ref.js';
import { clamp } from '../../math/vector.js';
import { trackDrag } from '../ui/drag.js';

/** CSS pixels of the title bar that stay inside the window. */
const MIN_VISIBLE = 40;

/** Keeps a popover open in the top layer, where a small stage cannot clip it, and lets the user drag it. */
export class PanelController implements ReactiveController {
  readonly panel = createRef<HTMLElement>();
  readonly #host: ReactiveControllerHost;
  #connection = new AbortController();

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    host.addController(this);
  }

  /** Whether the user has dragged the panel from its place. */
  get moved(): boolean {
    return Boolean(this.panel.value?.style.translate);
  }

  hostConnected(): void {
    const { signal } = (this.#connection = new AbortController());
    addEventListener('resize', () => this.panel.value?.style.removeProperty('translate'), { signal });
    // A fullscreen element goes above everything that was already in the top layer.
    document.addEventListener('fullscreenchange', () => this.#show(true), { signal });
  }

  hostDisconnected(): void {
    this.#connection.abort();
  }

  /** The browser closes a popover whenever it is moved in the document. */
  hostUpdated(): void {
    this.#show(false);
  }

  startDrag(press: PointerEvent): void {
    const panel = this.panel.value;
    if (!panel) return;
    const { left, top, width } = panel.getBoundingClientRect();
    const [x = 0, y = 0] = panel.style.translate.split(' ').map((part) => parseFloat(part) || 0);
    trackDrag(press, this.#connection.signal, {
      move({ clientX, clientY }) {
        const dx = clamp(clientX - press.clientX, -left, innerWidth - width - left);
        const dy = clamp(clientY - press.clientY, -top, innerHeight - MIN_VISIBLE - top);
        panel.style.translate = `${x + dx}px ${y + dy}px`;
      },
      end: () => this.#host.requestUpdate(),
    });
  }

  #show(bringToFront: boolean): void {
    const panel = this.panel.value;
    if (!panel?.isConnected || !panel.togglePopover) return;
    if (bringToFront) panel.togglePopover(false);
    if (!panel.matches(':popover-open')) panel.showPopover();
  }
}
