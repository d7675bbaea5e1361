import type { BodyDesc, BodyHandles } from '../bodies/body.js';
import { SAFE_TURN } from '../rapier/substeps.js';
import { readout, slotOf } from '../rapier/workarounds/raw-reads.js';
import { extentOf } from './extent.js';

/** A row holds the velocity and the spin, then these. `SPEED` and `CHANGE` are squared. */
const [SPEED, CHANGE, REACH, DEPTH, ROW] = [6, 7, 8, 9, 10];

/** How each dynamic body moved in its last step. It is one array, since every step visits it for each awake body. */
export class MotionTable {
  #rows: Float32Array;
  /** The description that each row's size came from. */
  readonly #measured: BodyDesc[] = [];

  constructor(rows?: Float32Array) {
    this.#rows = rows?.slice() ?? new Float32Array(0);
  }

  /** Records the body that was read last. Returns whether it moves or spins too fast for a plain step. */
  record({ handle, desc }: BodyHandles, dt: number): boolean {
    const slot = slotOf(handle);
    const at = slot * ROW;
    if (at >= this.#rows.length) {
      const grown = new Float32Array(2 * (at + ROW));
      grown.set(this.#rows);
      this.#rows = grown;
    }
    const rows = this.#rows;
    if (this.#measured[slot] !== desc) {
      this.#measured[slot] = desc;
      ({ reach: rows[at + REACH], depth: rows[at + DEPTH] } = extentOf(desc));
    }
    const { velocity, spin } = readout;
    let speed = 0;
    let turn = 0;
    let speedChange = 0;
    let turnChange = 0;
    for (let i = 0; i < 3; i++) {
      const v = velocity[i];
      const w = spin[i];
      const dv = v - rows[at + i];
      const dw = w - rows[at + 3 + i];
      rows[at + i] = v;
      rows[at + 3 + i] = w;
      speed += v * v;
      turn += w * w;
      speedChange += dv * dv;
      turnChange += dw * dw;
    }
    const area = rows[at + REACH] * rows[at + REACH];
    rows[at + SPEED] = speed + turn * area;
    rows[at + CHANGE] = speedChange + turnChange * area;
    return speed * dt * dt > rows[at + DEPTH] * rows[at + DEPTH] || turn * dt * dt > SAFE_TURN * SAFE_TURN;
  }

  /** Roughly the speed of the body's fastest point, in metres a second. */
  speedOf({ handle }: BodyHandles): number {
    return Math.sqrt(this.#rows[slotOf(handle) * ROW + SPEED]);
  }

  /** By how much that point's velocity changed in the step. */
  changeOf({ handle }: BodyHandles): number {
    return Math.sqrt(this.#rows[slotOf(handle) * ROW + CHANGE]);
  }

  save(): Float32Array {
    return this.#rows.slice();
  }
}
