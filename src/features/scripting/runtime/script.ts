import type { KitElement } from '../../../core/elements/element.js';

/** What the flow system needs from a `<flow-script>`. */
export interface Script extends KitElement {
  readonly running: boolean;
  readonly log: boolean;
  readonly since: number;
}

export function scriptOf(element: Element): Script | null {
  return element.closest<Script>('flow-script');
}
