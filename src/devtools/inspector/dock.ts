import { css, type ReactiveController, type ReactiveControllerHost } from 'lit';
import type { HybridStage } from '../../stage/hybrid-stage.js';

/** CSS pixels by which a stage may fall short of the window's width, and still count as filling it. */
const SLACK = 40;

/** These sizes go with the panel's own, in inspector.ts. */
const styles = css`
  @media (width > 600px) {
    :host {
      max-width: calc(100vw - 366px) !important;
      box-shadow: 366px 0 #11151f;
    }
  }
  @media (max-width: 600px) and (orientation: portrait) {
    :host {
      max-height: calc(38dvh - 12px) !important;
    }
  }
`;

/** With `inspect="edit"`, shrinks a stage that fills the window, so that the panel hides none of the level. */
export class DockController implements ReactiveController {
  readonly #stage: () => HybridStage;
  readonly #needsRoom: () => boolean;
  #canDock: boolean | undefined;

  /** @param needsRoom - Whether the panel is unfolded and in its own place. */
  constructor(host: ReactiveControllerHost, stage: () => HybridStage, needsRoom: () => boolean) {
    this.#stage = stage;
    this.#needsRoom = needsRoom;
    host.addController(this);
  }

  hostUpdated(): void {
    const stage = this.#stage();
    // A transparent stage lies over another engine's canvas, whose size it must keep.
    this.#canDock ??=
      stage.inspect === 'edit' && stage.background !== 'transparent' && stage.offsetWidth > innerWidth - SLACK;
    this.#setDocked(this.#canDock && this.#needsRoom());
  }

  hostDisconnected(): void {
    this.#setDocked(false);
  }

  #setDocked(docked: boolean): void {
    const [root, sheet] = [this.#stage().shadowRoot, styles.styleSheet];
    if (!root || !sheet || root.adoptedStyleSheets.includes(sheet) === docked) return;
    const others = root.adoptedStyleSheets.filter((each) => each !== sheet);
    root.adoptedStyleSheets = docked ? [...others, sheet] : others;
  }
}
