/** A bitwise CRC-32, so that the tests do not depend on the kit's own. */
function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/** A copy of a file, changed through a DataView and given a valid checksum. */
export function forged(file, change) {
  const copy = file.slice();
  const view = new DataView(copy.buffer);
  change(view);
  view.setUint32(20, crc32([...copy.subarray(0, 20), ...copy.subarray(24)]), true);
  return copy;
}

/** The message that a promise rejects with. */
export function refusal(promise) {
  return promise.then(
    () => 'it was not refused',
    (error) => error.message,
  );
}
