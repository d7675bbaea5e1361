import { attribute } from '../../core/attributes/attribute.js';
import { boolean } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { KitElement } from '../../core/elements/element.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import { LazySystem } from '../../core/runtime/lazy-system.js';
import { NetSession } from '../net/net-session.js';

const lobbies = new LazySystem(new LazyPart('the code for <net-lobby>', () => import('./lobbies.js')));

/**
 * The whole UI of online play, inside a `<net-session>`: a random room with a link to share, who is here, catching up,
 * a lost connection, who has left or is back, and a rematch. The room is kept in the page's address as `?room=`. A child
 * with a `slot` replaces one of its texts.
 *
 * @tag net-lobby
 * @slot - The page's own buttons and links.
 * @csspart opener - The button that shows the seats during play.
 * @csspart notice - The line of news above it.
 * @csspart backdrop - What covers the game.
 * @csspart card - The lobby's box.
 * @csspart heading - Its heading.
 * @csspart seat - The row of a player. It is also `here`, `free`, `quiet`, `joining` or `away`.
 * @csspart link - The field with the link to share.
 * @csspart button - Each button. It is also `copy`, `resume`, `rematch`, `retry` or `leave`.
 * @cssprop --hud-background - The card's background.
 * @cssprop --hud-color - The colour of its text.
 * @cssprop --hud-accent - The colour of its main button.
 * @cssprop --hud-backdrop - The colour that dims the game.
 */
export class NetLobby extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** For a game that can also be played offline: it makes a room only at `show()`, or joins the one in the address. */
  @attribute(boolean(), { setting: true }) accessor optional = false;

  /**
   * It hides the children until the lobby's code has loaded.
   * @internal
   */
  readonly root = this.attachShadow({ mode: 'open' });

  /** Whether its card covers the game. Also `:state(open)`. */
  get open(): boolean {
    return lobbies.existing(this.elementRecord.runtime)?.of(this)?.open ?? false;
  }

  /** Opens its card, and goes online if the session is off. */
  @command({ local: true }) show(): void {
    this.#setOpen(true);
  }

  /** Closes its card, if there is a game to go back to. */
  @command({ local: true }) close(): void {
    this.#setOpen(false);
  }

  protected override missingParent(): string | null {
    return this.kitParent instanceof NetSession ? null : 'a <net-session>';
  }

  protected override onEnable(): void {
    lobbies.use(this.runtime, (system) => system.update(this));
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    lobbies.existing(this.runtime)?.update(this);
  }

  #setOpen(open: boolean): void {
    const { host } = this.elementRecord;
    if (host) lobbies.use(host, (system) => system.update(this)?.setOpen(open));
  }
}
