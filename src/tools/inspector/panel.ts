import { clamp } from '../../math/vector.js';
import { iconButton } from '../ui/buttons.js';
import { trackDrag } from '../ui/drag.js';
import { make } from '../editing/make.js';

/** CSS pixels of its title bar that stay in the window. */
const KEPT = 40;

/** The inspector's window. It lies over the whole page, so that a small stage does not cut it off. */
export class Panel {
  // Without a tabindex, a click on it would hand the focus to the stage's picture.
  readonly box = make('section', 'tool panel', { ariaLabel: 'Inspector', popover: 'manual', tabIndex: -1 });

  constructor(actions: readonly HTMLElement[], body: readonly HTMLElement[], close: () => void, signal: AbortSignal) {
    const { box } = this;
    const fold = iconButton('fold', 'Fold the panel', () => {
      fold.ariaExpanded = String(!box.classList.toggle('folded'));
    });
    fold.ariaExpanded = 'true';
    const title = make('strong', 'gap title', { title: 'Drag to move the panel' }, 'Inspector');
    title.onpointerdown = (press) => this.#drag(press, signal);
    box.append(make('div', 'bar', {}, title, ...actions, fold, iconButton('close', 'Close', close)), ...body);
    addEventListener('resize', () => box.style.removeProperty('translate'), { signal });
    // What goes to the full screen is put over all that was there.
    document.addEventListener('fullscreenchange', () => this.show(true), { signal });
  }

  /** The browser hides it whenever the stage is moved. */
  show(again = false): void {
    const { box } = this;
    if (!box.isConnected || !box.togglePopover) return;
    if (again) box.togglePopover(false);
    if (!box.matches(':popover-open')) box.showPopover();
  }

  #drag(press: PointerEvent, signal: AbortSignal): void {
    const { style } = this.box;
    const { left, top, width } = this.box.getBoundingClientRect();
    const [x = 0, y = 0] = style.translate.split(' ').map((part) => parseFloat(part) || 0);
    trackDrag(press, signal, {
      move({ clientX, clientY }) {
        const across = clamp(clientX - press.clientX, -left, innerWidth - width - left);
        const down = clamp(clientY - press.clientY, -top, innerHeight - KEPT - top);
        style.translate = `${x + across}px ${y + down}px`;
      },
    });
  }
}
