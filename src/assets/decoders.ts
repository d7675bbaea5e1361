import type { WebGLRenderer } from 'three';
import type { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { offThread } from '../core/off-thread.js';
import { trustedScript } from '../core/trust.js';
import { Cache, type Lease } from './cache.js';
import unpack from './meshopt.worker.js';

/** A .glb's JSON is its first chunk: its length is at byte 12 and its text starts at byte 20. */
const GLB_JSON_LENGTH_AT = 12;
const GLB_JSON_AT = 20;

/** Decoders run in workers, which are shared by the files that load together and then ended. */
const running = new Cache<{ dispose(): unknown }>((decoder) => decoder.dispose());

/** Stands in for a GPU that takes no compressed textures, so that a file still gives its colliders without WebGL. */
const NO_GPU = { extensions: { has: () => false } } as unknown as WebGLRenderer;

/** As much of meshopt's decoder as the loader uses. Each view is cut out, or the whole file would be copied with it. */
const MESHOPT = {
  supported: true,
  decodeGltfBufferAsync: (count: number, stride: number, source: Uint8Array, mode: string, filter?: string) =>
    offThread(unpack, { count, stride, source: source.slice(), mode, filter }),
} as Parameters<GLTFLoader['setMeshoptDecoder']>[0];

/** three's loaders would wait for ever on a worker that the page's policy has stopped, so one is tried first. */
async function checkWorkers(format: string): Promise<void> {
  const address = URL.createObjectURL(new Blob(['postMessage(0)'], { type: 'text/javascript' }));
  let worker: Worker | undefined;
  try {
    await new Promise((onmessage, onerror) => {
      worker = Object.assign(new Worker(trustedScript(address)), { onmessage, onerror });
    });
  } catch (error) {
    const cure = 'allow worker-src blob: and the Trusted Types policy hybrid-stage';
    throw new Error(`its ${format} data is read in a worker, which this page forbids; ${cure}`, { cause: error });
  } finally {
    worker?.terminate();
    URL.revokeObjectURL(address);
  }
}

/** A loader makes a blob of its decoder and keeps its address in this field, from which it starts workers. */
function trusting<Loader extends object>(loader: Loader): Loader {
  let address = '';
  return Object.defineProperty(loader, 'workerSourceURL', {
    get: () => address && trustedScript(address),
    set: (value: string) => (address = value),
  });
}

function headerOf(bytes: ArrayBuffer): string {
  const text = new TextDecoder();
  if (text.decode(bytes.slice(0, 4)) !== 'glTF' || bytes.byteLength < GLB_JSON_AT) return text.decode(bytes);
  return text.decode(bytes.slice(GLB_JSON_AT, GLB_JSON_AT + new DataView(bytes).getUint32(GLB_JSON_LENGTH_AT, true)));
}

/**
 * Gives the loader the decoders that a file names, fetching each on first need.
 * @returns A function to call when the file is parsed.
 */
export async function addDecoders(
  loader: GLTFLoader,
  bytes: ArrayBuffer,
  renderer: () => WebGLRenderer | null,
): Promise<() => void> {
  const json = headerOf(bytes);
  const [draco, basis] = ['KHR_draco_mesh_compression', 'KHR_texture_basisu'].map((name) => json.includes(name));
  if (draco || basis) await checkWorkers(draco ? 'Draco' : 'KTX2');
  const leases: Lease<unknown>[] = [];
  const share = <T extends { dispose(): unknown }>(name: string, make: () => T): T => {
    const lease = running.take(name, make);
    leases.push(lease);
    return lease.value as T;
  };
  if (json.includes('_meshopt_compression')) loader.setMeshoptDecoder(MESHOPT);
  if (draco) {
    const { DRACOLoader, DRACO_GLTF_CONFIG } = await import('three/addons/loaders/DRACOLoader.js');
    loader.setDRACOLoader(share('draco', () => trusting(new DRACOLoader()).setDecoderPath(DRACO_GLTF_CONFIG)));
  }
  if (basis) {
    const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js');
    loader.setKTX2Loader(share('basis', () => trusting(new KTX2Loader()).detectSupport(renderer() ?? NO_GPU)));
  }
  return () => {
    for (const lease of leases) lease.release();
  };
}
