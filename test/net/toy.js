import { Random, mixBits } from '../../src/math/random.js';
import { Party } from '../../src/features/net/rollback/party.js';
import { DT, Network } from './network.js';

export const IDENTITY = { build: '1', engine: 'simd', page: 'toy' };
const MAX_INPUT = 9;
const GONE = 255;

export const mix = (state, values) => values.reduce((sum, value) => mixBits(sum + value + 1), state);

/** A game whose state is a checksum of all its inputs, so that one wrong input changes every later state. */
class Toy {
  idle = Uint8Array.of(0);
  /** By frame, from the last time that each was run. */
  states = [0];
  inputs = [];
  /** What the player did, in order. */
  samples = [];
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

/** Toy peers on one network. */
export class Table {
  peers = [];

  constructor(players, line = {}, tuning = {}) {
    this.network = new Network(line);
    this.tuning = { inputDelay: 2, maxRollback: 12, timeout: 3, ...tuning };
    for (let i = 0; i < players; i++) this.add({ players });
  }

  /** A peer's `speed` is that of its clock; at 0 it is frozen. */
  add(applicant) {
    const [end, index] = [this.network.end(), this.peers.length];
    const peer = { game: new Toy(index + 1), end, speed: 1, owed: 0, stalls: 0, refusals: [], id: 900 - index };
    peer.party = new Party(
      { id: peer.id, since: index, identity: IDENTITY, ...applicant },
      {
        tuning: this.tuning,
        send: end.send,
        refused: (refusal) => peer.refusals.push(refusal),
        begin: () => peer.game,
      },
    );
    end.onmessage = (bytes, from) => peer.party.receive(bytes, from);
    this.peers.push(peer);
    return peer;
  }

  run(frames) {
    for (let i = 0; i < frames; i++) {
      this.network.pass();
      for (const peer of this.peers.filter(({ speed }) => speed)) {
        const due = Math.floor((peer.owed += peer.speed * (peer.party.match?.pace ?? 1)));
        peer.owed -= due;
        if (peer.party.advance(DT * peer.speed, due) < due && peer.party.match) peer.stalls++;
      }
    }
    return this;
  }
}
