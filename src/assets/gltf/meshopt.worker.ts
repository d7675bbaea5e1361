import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { defineJob } from '../../core/workers/job.js';

/** A compressed buffer view, with the glTF extension's field names. */
export interface PackedView {
  readonly count: number;
  readonly stride: number;
  readonly source: Uint8Array;
  readonly mode: string;
  readonly filter: string | undefined;
}

export default defineJob(import.meta.url, async ({ count, stride, source, mode, filter }: PackedView) => {
  await MeshoptDecoder.ready;
  const bytes = new Uint8Array(count * stride);
  try {
    MeshoptDecoder.decodeGltfBuffer(bytes, count, stride, source, mode, filter);
  } catch (error) {
    throw new Error('its meshopt data is damaged', { cause: error });
  }
  return bytes;
});
