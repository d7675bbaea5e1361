import { Texture, type ImageBitmapLoader, type Loader } from 'three';
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { causeOf } from '../../core/diagnostics/problems.js';
import { refuseWebPage } from '../cache/download.js';
import { SizeError } from '../cache/size-limits.js';
import { decodedBytesOf } from '../images/image-size.js';
import { nameOfPart, type GltfParts } from './gltf-parts.js';
import type { Layout } from './gltf-size.js';

/** The image extensions that the loader supports, in its order of preference. */
const EXTENSIONS = ['KHR_texture_basisu', 'EXT_texture_webp', 'EXT_texture_avif'];

/** Decodes downloaded bytes. The loader would fetch them again, from a URL that the page may forbid. */
async function textureOf(file: ArrayBuffer, loader: Loader): Promise<Texture> {
  if ('isKTX2Loader' in loader)
    return new Promise((resolve, reject) => (loader as KTX2Loader).parse(file.slice(0), resolve, reject));
  const options = { ...(loader as ImageBitmapLoader).options, colorSpaceConversion: 'none' } as const;
  const bitmap = await createImageBitmap(new Blob([file]), options).catch((cause: unknown) => {
    throw new Error('it is not an image that this browser can read', { cause });
  });
  return Object.assign(new Texture(bitmap), { needsUpdate: true });
}

/**
 * Fetches a file's images for the loader, and resolves to their decoded size in bytes. An unreadable one adds a
 * warning.
 */
export async function fetchImages(parser: GLTFParser, parts: GltfParts, warnings: string[]): Promise<number> {
  const { images = [], textures = [] } = parser.json as Layout;
  const downloads = new Map<string, Promise<ArrayBuffer>>();
  const fileOf = async (index: number): Promise<ArrayBuffer> => {
    const { uri, bufferView } = images[index];
    if (bufferView !== undefined) return (await parser.getDependency('bufferView', bufferView)) as ArrayBuffer;
    if (!uri) throw new Error('it has no "uri"');
    const file = downloads.get(uri) ?? parts.download(uri);
    downloads.set(uri, file);
    refuseWebPage(await file, 'an image');
    return file;
  };
  // If an extension provides the image, the texture's own source is a fallback that is never read.
  const used = textures.flatMap(
    ({ source, extensions = {} }) => EXTENSIONS.map((name) => extensions[name]).find(Boolean)?.source ?? source ?? [],
  );
  const files = new Map([...new Set(used)].map((index) => [index, fileOf(index)]));
  downloads.clear();

  const decoded = new Map<number, Promise<Texture>>();
  const loadByElement = parser.loadImageSource.bind(parser);
  const decode = async (index: number, loader: Loader): Promise<Texture> => {
    try {
      const file = await (files.get(index) ?? fileOf(index));
      // Free the bytes now, because the parser lives as long as the model.
      files.delete(index);
      // In an old browser, three uses an <img>.
      const byElement = !('isImageBitmapLoader' in loader || 'isKTX2Loader' in loader);
      return await (byElement ? loadByElement(index, loader) : textureOf(file, loader));
    } catch (error) {
      warnings.push(`${nameOfPart('an image', images[index]?.uri)} could not be loaded: ${causeOf(error)}`);
      throw error;
    }
  };
  parser.loadImageSource = (index, loader) => {
    // Textures that share an image may differ in their samplers.
    const texture = decoded.get(index)?.then((first) => first.clone()) ?? decode(index, loader);
    if (!decoded.has(index)) decoded.set(index, texture);
    return texture;
  };

  const sizeOfFailed = (error: unknown): number => {
    if (error instanceof SizeError) throw error;
    return 0;
  };
  const sizes = await Promise.all([...files.values()].map((file) => file.then(decodedBytesOf, sizeOfFailed)));
  return sizes.reduce((sum, size) => sum + size, 0);
}
