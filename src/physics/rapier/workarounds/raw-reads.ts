import type { World } from '@dimforge/rapier3d-compat';

/** One body's state after a step, read past Rapier's wrapper objects. There is one, used for each body in turn. */
class Readout {
  readonly position = new Float32Array(3);
  readonly rotation = new Float32Array(4);
  readonly velocity = new Float32Array(3);
  /** Radians a second. */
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

const handleBits = new Float64Array(1);
const handleWords = new Uint32Array(handleBits.buffer);

/** A handle is a place in Rapier's list and a count of that place's uses, packed in the bits of a double. */
export function placeOf(handle: number): number {
  handleBits[0] = handle;
  return handleWords[0];
}
