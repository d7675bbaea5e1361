// The only code that depends on Rapier's raw wasm objects and on the bit layout of its handles.
import type { World } from '@dimforge/rapier3d-compat';

/**
 * One body's state after a step, read from the raw body set straight into typed arrays. Rapier's public getters would
 * need a lookup of the wrapper object and a copy of each vector. One instance is reused for all bodies.
 */
class Readout {
  readonly position = new Float32Array(3);
  readonly rotation = new Float32Array(4);
  readonly velocity = new Float32Array(3);
  /** Radians per second. */
  readonly spin = new Float32Array(3);

  get finite(): boolean {
    let sum = this.rotation[3];
    for (let i = 0; i < 3; i++) sum += this.position[i] + this.velocity[i] + this.spin[i];
    return Number.isFinite(sum);
  }

  read({ bodies: { raw } }: World, handle: number): void {
    raw.rbTranslation(handle, this.position);
    raw.rbRotation(handle, this.rotation);
    raw.rbLinvel(handle, this.velocity);
    raw.rbAngvel(handle, this.spin);
  }
}

export const readout = new Readout();

export function isSleeping({ bodies: { raw } }: World, handle: number): boolean {
  return raw.rbIsSleeping(handle);
}

const handleBits = new Float64Array(1);
const handleWords = new Uint32Array(handleBits.buffer);

/** Returns a handle's slot index. A handle packs that index and a generation count into the bits of a double. */
export function slotOf(handle: number): number {
  handleBits[0] = handle;
  return handleWords[0];
}
