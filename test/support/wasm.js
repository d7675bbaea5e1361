/** The bytes of Rapier's memory, which it shows only as the buffer that a snapshot is copied from. */
export function wasmBytes(stage) {
  let most = 0;
  Uint8Array.prototype.subarray = function (...range) {
    most = Math.max(most, this.buffer.byteLength);
    return Object.getPrototypeOf(Uint8Array.prototype).subarray.apply(this, range);
  };
  try {
    stage.snapshot();
  } finally {
    delete Uint8Array.prototype.subarray;
  }
  if (!most) throw new Error("Rapier's memory was not seen.");
  return most;
}
