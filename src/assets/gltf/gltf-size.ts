const COMPONENTS: Partial<Record<string, number>> = { VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };
/** Bytes per component, by glTF's codes for short, unsigned short, unsigned int and float. */
const COMPONENT_BYTES: Partial<Record<number, number>> = { 5122: 2, 5123: 2, 5125: 4, 5126: 4 };
/** Memory costs in bytes. `object` is per placed copy of a mesh, and `morph` per vertex and morph target attribute. */
const BYTES = { object: 1024, vertex: 12, index: 4, morph: 16 };

type Attributes = Readonly<Record<string, number>>;

interface Primitive {
  readonly attributes?: Attributes;
  readonly indices?: number;
  readonly targets?: readonly Attributes[];
}

interface GltfNode {
  readonly mesh?: number;
  readonly children?: readonly number[];
  readonly extensions?: { readonly EXT_mesh_gpu_instancing?: { readonly attributes?: Attributes } };
}

/** The parts of a file's JSON that are checked. */
export interface Layout {
  readonly accessors?: readonly { readonly count: number; readonly type: string; readonly componentType: number }[];
  readonly buffers?: readonly { readonly uri?: string; readonly byteLength: number }[];
  readonly bufferViews?: readonly {
    readonly buffer: number;
    readonly byteLength: number;
    readonly extensions?: Record<string, { buffer?: number; count?: number; byteStride?: number }>;
  }[];
  readonly meshes?: readonly { readonly primitives?: readonly Primitive[] }[];
  readonly nodes?: readonly GltfNode[];
  readonly scenes?: readonly { readonly nodes?: readonly number[] }[];
  readonly images?: readonly { readonly uri?: string; readonly bufferView?: number }[];
  readonly textures?: readonly {
    readonly source?: number;
    readonly extensions?: Record<string, { source?: number }>;
  }[];
}

/** Counts a negative or NaN size as 0, so that it cannot cancel the others. */
function sum<T>(items: readonly T[] = [], sizeOf: (item: T) => number): number {
  return items.reduce((total, item) => total + (Math.max(0, sizeOf(item)) || 0), 0);
}

/**
 * The size in bytes of all placed meshes. Each instance, and each scene that lists a node, gets a copy of the vertices.
 */
function placedBytes({ accessors = [], meshes = [], nodes = [], scenes }: Layout): number {
  const countOf = (accessor = -1): number => accessors[accessor]?.count ?? 0;
  const meshBytes = meshes.map(({ primitives }) =>
    sum(
      primitives,
      ({ attributes, indices }) =>
        BYTES.object + countOf(attributes?.POSITION) * BYTES.vertex + countOf(indices) * BYTES.index,
    ),
  );
  const ownBytes = ({ mesh = -1, extensions }: GltfNode): number => {
    const instances = Object.values(extensions?.EXT_mesh_gpu_instancing?.attributes ?? {}).at(0);
    return (meshBytes[mesh] ?? BYTES.object) * (countOf(instances) || 1);
  };
  /** The size of each node's subtree. Null while its children are being added up. */
  const branches = new Map<number, number | null>();
  const branchBytes = (index: number): number => {
    const known = branches.get(index);
    if (known === null) throw new Error(`it is damaged: node ${index} is inside itself`);
    if (known !== undefined) return known;
    const node = nodes[index] ?? {};
    branches.set(index, null);
    const bytes = sum([node], ownBytes) + sum(node.children, branchBytes);
    branches.set(index, bytes);
    return bytes;
  };
  const morphBytes = ({ attributes, targets }: Primitive): number =>
    sum(targets, (target) => Object.keys(target).length * countOf(attributes?.POSITION) * BYTES.morph);
  const shown = sum(scenes, (scene) => sum(scene.nodes, branchBytes));
  // A clip may load a node that is in no scene, so those are counted and checked for cycles too.
  nodes.forEach((_, index) => branchBytes(index));
  return Math.max(shown, sum(nodes, ownBytes)) + sum(meshes, ({ primitives }) => sum(primitives, morphBytes));
}

/** The size of a file's meshes and clips. Accessors, views and placed meshes are the same data, so the largest counts. */
export function dataBytesOf(layout: Layout): number {
  const accessors = sum(
    layout.accessors,
    ({ count, type, componentType }) => count * (COMPONENTS[type] ?? 1) * (COMPONENT_BYTES[componentType] ?? 1),
  );
  const views = sum(layout.bufferViews, ({ byteLength, extensions = {} }) => {
    const unpacked = sum(Object.values(extensions), ({ count = 0, byteStride = 0 }) => count * byteStride);
    return unpacked || byteLength;
  });
  return Math.max(accessors, views, placedBytes(layout));
}
