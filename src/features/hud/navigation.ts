import { CONTROL } from './lazy.js';

export type Direction = 'up' | 'down' | 'left' | 'right';

/** A gamepad moves a slider from end to end in about this many pushes. */
const SLIDER_STEPS = 20;

/** The controls that a player can see and use inside an element, as they are rendered through its slots. */
export function controlsIn(element: Element): HTMLElement[] {
  const inside = element instanceof HTMLSlotElement ? element.assignedElements({ flatten: true }) : null;
  return (inside ?? [...(element.shadowRoot ?? element).children]).flatMap((child) => {
    if (!child.matches(CONTROL)) return controlsIn(child);
    const usable = child.getClientRects().length && !child.matches(':disabled, [tabindex="-1"]');
    return usable ? [child as HTMLElement] : [];
  });
}

/** The nearest control in a direction. Up from the top goes round to the bottom, unless there is more to scroll to. */
export function neighbourOf(
  from: HTMLElement,
  controls: readonly HTMLElement[],
  direction: Direction,
): HTMLElement | undefined {
  const own = from.getBoundingClientRect();
  const vertical = direction === 'up' || direction === 'down';
  const sign = direction === 'down' || direction === 'right' ? 1 : -1;
  const [low, high, near, far] = vertical
    ? (['top', 'bottom', 'left', 'right'] as const)
    : (['left', 'right', 'top', 'bottom'] as const);
  const ahead = controls.flatMap((control) => {
    const box = control.getBoundingClientRect();
    const gap = sign > 0 ? box[low] - own[high] : own[low] - box[high];
    const aside = Math.max(0, box[near] - own[far], own[near] - box[far]);
    return gap > -2 && control !== from && (vertical || !aside) ? [{ control, distance: gap + 3 * aside }] : [];
  });
  const nearest = ahead.sort((a, b) => a.distance - b.distance).at(0)?.control;
  if (nearest || !vertical || controls.length < 2) return nearest;
  return controls.at((controls.indexOf(from) + sign) % controls.length);
}

/** Changes a slider or a list for a push to the left or right, as a player's own change would. Returns whether it is one. */
export function adjust(control: HTMLElement, direction: Direction): boolean {
  const sign = { left: -1, right: 1, up: 0, down: 0 }[direction];
  if (!sign) return false;
  if (control instanceof HTMLSelectElement)
    control.selectedIndex = Math.min(control.length - 1, Math.max(0, control.selectedIndex + sign));
  else if (control instanceof HTMLInputElement && control.type === 'range') {
    const share = (Number(control.max || 100) - Number(control.min)) / SLIDER_STEPS;
    control.valueAsNumber += sign * Math.max(share, Number(control.step || 1) || 0);
  } else return false;
  control.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  control.dispatchEvent(new Event('change', { bubbles: true }));
  return true;
}
