import { LoaderUtils, type ImageBitmapLoader, type Loader, type LoadingManager } from 'three';
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { download } from './download.js';
import type { Layout } from './gltf-size.js';
import { decodedBytesOf } from './image-size.js';

/** Those that the loader reads, in the order that it prefers them. */
const EXTENSIONS = ['KHR_texture_basisu', 'EXT_texture_webp', 'EXT_texture_avif'];

/** Stands in for a loader, and decodes bytes that are here. It would fetch them again, by an address that a page may forbid. */
function readerOf(file: ArrayBuffer, loader: Loader, manager: LoadingManager): Loader {
  const isImageBitmapLoader = 'isImageBitmapLoader' in loader;
  // An old browser, where three uses an <img>.
  if (!isImageBitmapLoader && !('parse' in loader)) return loader;
  const decode = (): Promise<unknown> =>
    isImageBitmapLoader
      ? createImageBitmap(new Blob([file]), { ...(loader as ImageBitmapLoader).options, colorSpaceConversion: 'none' })
      : new Promise((resolve, reject) => (loader as KTX2Loader).parse(file.slice(0), resolve, reject));
  const load: Loader['load'] = (address, onLoad, _onProgress, onError) =>
    void decode().then(onLoad, (error: unknown) => {
      manager.itemError(address);
      onError?.(error);
    });
  return { isImageBitmapLoader, load } as unknown as Loader;
}

/**
 * Gets a file's images for the loader, and tells how many bytes they will decode to. One that cannot be read counts for
 * nothing; the loader tells of it.
 */
export async function fetchImages(parser: GLTFParser): Promise<number> {
  const { images = [], textures = [] } = parser.json as Layout;
  const downloads = new Map<string, Promise<ArrayBuffer>>();
  const fileOf = async (index: number): Promise<ArrayBuffer> => {
    const { uri = '', bufferView } = images[index];
    if (bufferView !== undefined) return (await parser.getDependency('bufferView', bufferView)) as ArrayBuffer;
    const address = LoaderUtils.resolveURL(uri, parser.options.path);
    const file = downloads.get(address) ?? download(new URL(address, document.baseURI));
    downloads.set(address, file);
    return file;
  };
  // Beside an extension's image, the texture's own is a fallback that is never read.
  const used = textures.flatMap(
    ({ source, extensions = {} }) => EXTENSIONS.map((name) => extensions[name]).find(Boolean)?.source ?? source ?? [],
  );
  const files = new Map<number, ArrayBuffer>();
  let total = 0;
  const take = async (index: number): Promise<void> => {
    const file = await fileOf(index);
    const bytes = decodedBytesOf(file);
    if (bytes) files.set(index, file);
    total += bytes;
  };
  await Promise.allSettled([...new Set(used)].map(take));

  const loadImageSource = parser.loadImageSource.bind(parser);
  parser.loadImageSource = (index, loader) => {
    const file = files.get(index);
    // The parser lives as long as the model, and asks for each image's pixels once.
    files.delete(index);
    return loadImageSource(index, file ? readerOf(file, loader, parser.options.manager) : loader);
  };
  downloads.clear();
  return total;
}
