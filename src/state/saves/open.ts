import { causeOf } from '../../core/diagnostics/problems.js';
import type { Stage } from '../../core/runtime/runtime.js';
import { unpack } from '../files/unpack.js';
import { VERSION, checkContents, type SaveFile } from './file.js';
import { parseContents } from './json.js';
import { rebasedAddress } from './rehome.js';
import { SchemaError } from './schema/schema.js';

/** Reads and validates a save, without changing anything. Rejects with an error whose message is just the cause. */
export async function openFile(source: unknown, stage: Stage): Promise<SaveFile> {
  const { contents: bytes } = await unpack(source, 'save', VERSION);
  try {
    return rebasedAddress(checkContents(parseContents(bytes), stage), stage.baseURI);
  } catch (error) {
    const other = error instanceof RangeError ? 'a part of it is too deep or too large' : causeOf(error);
    throw new Error(`it is malformed: ${error instanceof SchemaError ? error.description : other}`, { cause: error });
  }
}
