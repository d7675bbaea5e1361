import { refuseWebPage } from '../cache/download.js';
import { textOf } from '../formats/text.js';

/** "glTF", read as one little-endian word. */
const GLB_MAGIC = 0x46546c67;
const GLB_HEADER_BYTES = 12;

/** Throws, saying what the file is, unless it begins as a glTF file does and has its stated length. */
export function checkHeader(bytes: ArrayBuffer): void {
  const header = new DataView(bytes);
  if (bytes.byteLength >= 4 && header.getUint32(0, true) === GLB_MAGIC) {
    if (bytes.byteLength < GLB_HEADER_BYTES) throw new Error('it is cut off in its header');
    const declaredBytes = header.getUint32(8, true);
    if (declaredBytes > bytes.byteLength)
      throw new Error(`it is cut off: ${bytes.byteLength} of ${declaredBytes} bytes`);
    return;
  }
  refuseWebPage(bytes, 'a glTF file');
  const start = textOf(bytes.slice(0, 256), []);
  if (start.startsWith('version https://git-lfs')) throw new Error('it is a Git LFS pointer, not the model itself');
  if (!start.trimStart().startsWith('{')) throw new Error('it is not a glTF file (.glb or .gltf)');
}
