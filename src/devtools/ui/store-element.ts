import { LitElement, type PropertyDeclarations } from 'lit';
import type { ToolStore } from '../editing/tool-store.js';

/** A component that renders again whenever its store notifies. Set `store` before the element is connected. */
export class StoreElement<Store extends ToolStore = ToolStore> extends LitElement {
  static override properties: PropertyDeclarations = { store: { attribute: false }, inactive: { type: Boolean } };

  declare store: Store;
  /** Hides the element and suspends its rendering, but keeps its state. */
  declare inactive: boolean | undefined;
  #unsubscribe: (() => void) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#unsubscribe = this.store.subscribe(() => this.requestUpdate());
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#unsubscribe?.();
  }

  protected override shouldUpdate(): boolean {
    return this.isConnected && !this.inactive;
  }
}
