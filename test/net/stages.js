import { stageOf } from '../support/page.js';
import { Network } from './network.js';

export const hero = (player) => `
  <character-body id="p${player}" position="${3 * player - 6} 1 0"><player-control player="${player}"></player-control></character-body>`;

export const TWO_HEROES = `<ground-plane></ground-plane>${hero(1)}${hero(2)}`;

/** Copies of a page on one simulated network. */
export class Room {
  stages = [];

  constructor(line) {
    this.network = new Network(line);
  }

  /** A room whose game has begun. Its stages are in the order of their players. */
  static async playing(markup, { players = 2, line, session = '', inside, prepare } = {}) {
    const room = new Room(line);
    for (let i = 0; i < players; i++)
      await room.add(markup, { session: `players="${players}" ${session}`, inside, prepare });
    room.runUntil(() => room.sessions.every(({ state }) => state === 'playing'));
    room.stages.sort((a, b) => a.querySelector('net-session').player - b.querySelector('net-session').player);
    return room;
  }

  get sessions() {
    return this.stages.map((stage) => stage.querySelector('net-session'));
  }

  async add(markup, { session = '', attributes = '', inside = '', prepare } = {}) {
    const stage = await stageOf(`${markup}<net-session ${session}>${inside}</net-session>`, attributes);
    prepare?.(stage);
    stage.querySelector('net-session').transport = this.network.end();
    await stage.settled;
    this.stages.push(stage);
    return stage;
  }

  run(frames, stages = this.stages) {
    for (let i = 0; i < frames; i++) {
      this.network.pass();
      for (const stage of stages) stage.step();
    }
  }

  runUntil(done, most = 600) {
    for (let frames = 0; !done(); frames++) {
      if (frames > most) throw new Error(`not within ${most} frames: ${done}`);
      this.run(1);
    }
  }
}
