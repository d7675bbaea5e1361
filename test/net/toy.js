import { Random, mixBits } from '../../src/math/random.js';
import { Party } from '../../src/features/net/rollback/party.js';
import { DT, Network } from './network.js';

export { decodePacket, encodePacket } from '../../src/features/net/rollback/packets.js';
export { Random };
export { BAD_LINE } from './network.js';

export const IDENTITY = { build: '1', engine: 'simd', page: 'toy' };
const MAX_INPUT = 9;
const GONE = 255;
/** The missed frames that a peer has time for in one of its own. */
const CATCH_UP_FRAMES = 200;

export const mix = (state, values) => values.reduce((sum, value) => mixBits(sum + value + 1), state);

/** A game whose state is a checksum of all its inputs, so that one wrong input changes every later state. */
class Toy {
  idle = Uint8Array.of(0);
  /** By frame, from the last time that each was run. */
  states = [0];
  inputs = [];
  /** What the player did, in order. */
  samples = [];
  /** While it is true no frame runs, as during a download. */
  loading = false;
  #random;

  constructor(seed) {
    this.#random = new Random(seed);
  }

  sample() {
    const changes = this.#random.next() < 0.1;
    this.samples.push(changes ? Math.ceil(this.#random.next() * MAX_INPUT) : (this.samples.at(-1) ?? 0));
    return Uint8Array.of(this.samples.at(-1));
  }

  accepts = (input) => input.length === 1 && input[0] <= MAX_INPUT;
  predict = (last) => last;
  save = () => this.states.length;
  checksum = () => ({ tick: this.inputs.length, hash: String(this.states.at(-1)) });

  step(inputs) {
    if (this.loading) return false;
    this.inputs.push(inputs.map((input) => input?.[0] ?? GONE));
    this.states.push(mix(this.states.at(-1), this.inputs.at(-1)));
    return true;
  }

  load(length) {
    this.states.length = length;
    this.inputs.length = length - 1;
  }

  /** The first frame without a player, or -1. */
  departureOf(seat) {
    return this.inputs.findIndex((inputs) => inputs[seat] === GONE);
  }
}

/** Toy peers on one network, which names each packet's sender as the relay does. */
export class Table {
  peers = [];
  #ids = 900_000;
  #loads = 0;

  constructor(players, line = {}, tuning = {}) {
    this.players = players;
    this.network = new Network(line);
    this.tuning = { inputDelay: 2, maxRollback: 12, timeout: 3, holdSeat: 60, minPlayers: null, ...tuning };
    for (let i = 0; i < players; i++) this.add();
  }

  /** A peer's `speed` is that of its clock; at 0 it is frozen. While it is `offline`, it knows that its line is down. */
  add({ spectate = false, ...applicant } = {}) {
    const [end, name] = [this.network.end(), String(this.peers.length)];
    const peer = { name, end, applicant, spectate, speed: 1, owed: 0, stalls: 0, refusals: [], offline: false };
    end.onmessage = (bytes, from) => peer.offline || !peer.speed || peer.party.receive(bytes, String(from));
    this.peers.push(peer);
    return this.reload(peer);
  }

  /** Gives a peer a new page, which has only the name of the old one. */
  reload(peer) {
    const since = this.#loads++;
    Object.assign(peer, { game: new Toy(since + 1), begun: 0, speed: 1 });
    peer.party = new Party(
      { id: this.#ids--, name: peer.name, since, players: this.players, identity: IDENTITY, ...peer.applicant },
      {
        tuning: { ...this.tuning, spectate: peer.spectate },
        vouches: true,
        isOnline: () => !peer.offline,
        send: (bytes, to) => peer.offline || peer.end.send(bytes, to === undefined ? to : Number(to)),
        newId: () => this.#ids--,
        hasTime: () => peer.time-- > 0,
        refused: (refusal) => peer.refusals.push(refusal),
        begin: () => (peer.begun++, peer.game.load(1), peer.game),
        arrived() {},
      },
    );
    return peer;
  }

  run(frames) {
    for (let i = 0; i < frames; i++) {
      this.network.pass();
      for (const peer of this.peers.filter(({ speed }) => speed)) {
        const due = Math.floor((peer.owed += peer.speed * (peer.party.match?.pace ?? 1)));
        peer.owed -= due;
        peer.time = CATCH_UP_FRAMES;
        if (peer.party.advance(DT * peer.speed, due) < due && peer.party.phase === 'playing') peer.stalls++;
      }
    }
    return this;
  }

  /** Returns the frames that it took. */
  runUntil(done, most = 1200) {
    for (let frames = 0; frames <= most; frames++) {
      if (done()) return frames;
      this.run(1);
    }
    throw new Error(`not within ${most} frames: ${done}; the peers are ${this.peers.map(({ party }) => party.phase)}`);
  }
}
