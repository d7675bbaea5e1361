import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import type { NetSession } from '../net/net-session.js';
import { Lobby } from './lobby.js';
import type { NetLobby } from './net-lobby.js';

/** Runs a stage's `<net-lobby>` elements. */
export default class Lobbies implements System {
  static readonly id = 'lobbies';
  readonly #runtime: Runtime;
  readonly #lobbies = new Map<NetLobby, Lobby>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  of(element: NetLobby): Lobby | undefined {
    return this.#lobbies.get(element);
  }

  /** Takes in a lobby that has been added, moved or removed. */
  update(element: NetLobby): Lobby | undefined {
    const { wanted, host } = element.elementRecord;
    const parent = wanted && host === this.#runtime ? element.kitParent : null;
    const session = parent?.localName === 'net-session' ? (parent as NetSession) : null;
    if (this.of(element)?.session !== session) {
      this.of(element)?.dispose();
      this.#lobbies.delete(element);
      if (session) this.#lobbies.set(element, new Lobby(this.#runtime, element, session));
    }
    return this.of(element);
  }

  dispose(): void {
    for (const lobby of this.#lobbies.values()) lobby.dispose();
  }
}
