import { FileLoader, type WebGLRenderer } from 'three';
import type { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { causeOf } from '../../core/diagnostics/problems.js';
import { trustedScript } from '../../core/elements/trusted-types.js';
import { runInWorker } from '../../core/workers/off-thread.js';
import { Cache, type Lease } from '../cache/cache.js';
import { download, refuseWebPage } from '../cache/download.js';
import { textOf } from '../formats/text.js';
import unpack from './meshopt.worker.js';

/** Decoders run in workers. Files that load at the same time share them, and the last file terminates them. */
const running = new Cache<{ dispose(): unknown }>((decoder) => decoder.dispose());

/** A stub renderer with no compressed texture support, so that a file still provides colliders without WebGL. */
const NO_GPU = { extensions: { has: () => false } } as unknown as WebGLRenderer;

/** The part of meshopt's decoder that the loader uses. Each view is sliced, or posting it would copy the whole file. */
const MESHOPT = {
  supported: true,
  decodeGltfBufferAsync: (count: number, stride: number, source: Uint8Array, mode: string, filter?: string) =>
    runInWorker(unpack, { count, stride, source: source.slice(), mode, filter }),
} as Parameters<GLTFLoader['setMeshoptDecoder']>[0];

/** Starts a test worker, because three's loaders would wait for ever on one that the page's policy blocks. */
async function checkWorkers(format: string): Promise<void> {
  const address = URL.createObjectURL(new Blob(['postMessage(0)'], { type: 'text/javascript' }));
  let worker: Worker | undefined;
  try {
    await new Promise((onmessage, onerror) => {
      worker = Object.assign(new Worker(trustedScript(address)), { onmessage, onerror });
    });
  } catch (error) {
    const advice = 'allow worker-src blob: and the Trusted Types policy hybrid-stage';
    throw new Error(`its ${format} data is read in a worker, which this page forbids; ${advice}`, { cause: error });
  } finally {
    worker?.terminate();
    URL.revokeObjectURL(address);
  }
}

/** Makes a loader work under Trusted Types. It starts its workers from the blob URL in `workerSourceURL`. */
function withTrustedWorkerUrl<Loader extends object>(loader: Loader): Loader {
  let address = '';
  return Object.defineProperty(loader, 'workerSourceURL', {
    get: () => address && trustedScript(address),
    set: (value: string) => (address = value),
  });
}

async function downloadDecoder(address: string, asBytes: boolean): Promise<ArrayBuffer | string> {
  const url = new URL(address, document.baseURI);
  try {
    const bytes = await download(url);
    refuseWebPage(bytes, 'a decoder');
    // three's workers never answer if their wasm does not compile.
    if (asBytes && !WebAssembly.validate(bytes)) throw new Error('it is cut off or damaged');
    return asBytes ? bytes : textOf(bytes, []);
  } catch (error) {
    const name = url.pathname.split('/').at(-1);
    throw new Error(`the decoder "${name}" could not be loaded: ${causeOf(error)}`, { cause: error });
  }
}

/**
 * Starts a decoder, with its files fetched by `download`. three's loaders have no hook for that, but call their
 * `FileLoader`s at once, so no other code runs while the method is swapped.
 */
function startDecoder(start: () => Promise<unknown>): Promise<unknown> {
  const load = Reflect.get(FileLoader.prototype, 'load');
  FileLoader.prototype.load = function (this: FileLoader, address, onLoad, _onProgress, onError): void {
    void downloadDecoder(address, this.responseType === 'arraybuffer').then(onLoad, onError);
  };
  try {
    return start();
  } finally {
    FileLoader.prototype.load = load;
  }
}

/** The decoders of one file. */
export class Decoders {
  readonly #leases: Lease<unknown>[] = [];

  /** Sets up the loader's decoders for these extensions, downloading each on first use. */
  async addTo(
    loader: GLTFLoader,
    extensions: ReadonlySet<string>,
    renderer: () => WebGLRenderer | null,
  ): Promise<void> {
    const [draco, basis] = ['KHR_draco_mesh_compression', 'KHR_texture_basisu'].map((name) => extensions.has(name));
    if (draco || basis) await checkWorkers(draco ? 'Draco' : 'KTX2');
    loader.setMeshoptDecoder(MESHOPT);
    if (basis) {
      const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js');
      const lease = this.#share('basis', () =>
        withTrustedWorkerUrl(new KTX2Loader()).detectSupport(renderer() ?? NO_GPU),
      );
      loader.setKTX2Loader(lease.value);
      // Each image reports the failure, and the model is drawn without them. The next file gets a new decoder.
      startDecoder(() => lease.value.init()).catch(() => lease.release());
    }
    if (draco) {
      const { DRACOLoader, DRACO_GLTF_CONFIG } = await import('three/addons/loaders/DRACOLoader.js');
      const { value } = this.#share('draco', () =>
        withTrustedWorkerUrl(new DRACOLoader()).setDecoderPath(DRACO_GLTF_CONFIG),
      );
      loader.setDRACOLoader(value);
      await startDecoder(() => Reflect.get(value.preload(), 'decoderPending') as Promise<unknown>);
    }
  }

  /** Call this when the file has been parsed, or has failed. */
  release(): void {
    for (const lease of this.#leases) lease.release();
  }

  #share<T extends { dispose(): unknown }>(name: string, make: () => T): Lease<T> {
    const lease = running.acquire(name, make);
    this.#leases.push(lease);
    return lease as Lease<T>;
  }
}
