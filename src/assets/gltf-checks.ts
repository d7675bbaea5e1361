import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { causeOf } from '../core/problems.js';
import { isWebPage } from './download.js';

const MOST_MEGABYTES = 256;
const COMPONENTS: Partial<Record<string, number>> = { VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };
/** By glTF's codes for short, unsigned short, unsigned int and float. */
const COMPONENT_BYTES: Partial<Record<number, number>> = { 5122: 2, 5123: 2, 5125: 4, 5126: 4 };
/** Some exporters count the padding to four bytes and do not write it. */
const PADDING = 3;

interface Layout {
  readonly accessors?: readonly { readonly count: number; readonly type: string; readonly componentType: number }[];
  readonly buffers?: readonly { readonly uri?: string; readonly byteLength: number }[];
  readonly bufferViews?: readonly {
    readonly buffer: number;
    readonly extensions?: Record<string, { buffer?: number }>;
  }[];
}

/** A few compressed bytes can stand for gigabytes, so the size is read before anything is unpacked. */
function checkSize({ accessors = [] }: Layout): void {
  const bytes = accessors.reduce(
    (sum, { count, type, componentType }) =>
      sum + count * (COMPONENTS[type] ?? 1) * (COMPONENT_BYTES[componentType] ?? 1),
    0,
  );
  const megabytes = Math.ceil(bytes / 1024 / 1024);
  if (megabytes > MOST_MEGABYTES)
    throw new Error(`it unpacks to ${megabytes} MB, and the limit is ${MOST_MEGABYTES} MB`);
}

async function checkBuffer(parser: GLTFParser, index: number): Promise<void> {
  const { uri, byteLength: promised = 0 } = (parser.json as Layout).buffers?.[index] ?? {};
  if (!uri) return;
  const bytes = (await parser.getDependency('buffer', index)) as ArrayBuffer;
  const name = uri.startsWith('data:') ? 'a buffer inside it' : `"${uri}", which it needs,`;
  if (isWebPage(bytes)) throw new Error(`${name} is an HTML page; check the address`);
  if (bytes.byteLength + PADDING < promised)
    throw new Error(`${name} is cut off: ${bytes.byteLength} of ${promised} bytes`);
}

/** Runs before the loader reads any mesh, and throws what it would stumble on. */
export async function checkLayout(parser: GLTFParser): Promise<void> {
  const layout = parser.json as Layout;
  checkSize(layout);
  // A compressed view's own buffer is a fallback that is never read.
  const used = (layout.bufferViews ?? []).map(
    ({ buffer, extensions = {} }) => Object.values(extensions).find((packed) => 'buffer' in packed)?.buffer ?? buffer,
  );
  await Promise.all([...new Set(used)].map((index) => checkBuffer(parser, index)));
}

/** Why the loader gave up, in plain words. */
export function explain(error: unknown): string {
  if (error instanceof SyntaxError) return `its JSON is cut off or damaged (${causeOf(error)})`;
  // The loader trusts every index and length in a file, and stumbles on a wrong one.
  if (error instanceof TypeError || error instanceof RangeError)
    return `it is damaged, which a glTF validator can explain (${causeOf(error)})`;
  // Draco's worker answers with a message, not an error.
  if (error instanceof Object && 'error' in error) return 'its Draco data is damaged';
  return causeOf(error).replace(/^THREE\.\w+: /, '');
}
