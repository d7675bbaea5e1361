import type { Object3D } from 'three';
import { Model, type ModelMesh } from '../../assets/geometry/model.js';

/**
 * The glTF node of a mesh. The loader turns a node with several materials into a group of meshes without node names.
 */
function nodeOf({ object }: ModelMesh): Object3D {
  const { parent, userData } = object;
  return parent?.parent && 'isGroup' in parent && !('name' in userData) ? parent : object;
}

/** Groups meshes by their glTF node. One node's meshes form one surface. */
export function byNode(meshes: readonly ModelMesh[]): ModelMesh[][] {
  const nodes = new Map<unknown, ModelMesh[]>();
  for (const mesh of meshes) {
    // Each instance of a node is a separate surface.
    const key = 'isInstancedMesh' in mesh.object ? mesh : nodeOf(mesh);
    if (!nodes.get(key)?.push(mesh)) nodes.set(key, [mesh]);
  }
  return [...nodes.values()];
}

/** Matches whole words: `Cube_cell.001` and `wallShards` match, and `cellar` does not. */
function hasWord(text: string, words: readonly string[]): boolean {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase();
  const own = ` ${spaced.split(/\P{L}+/u).join(' ')} `;
  const plain = (word: string): string =>
    word
      .split(/\P{L}+/u)
      .join(' ')
      .trim();
  return words.some((word) => plain(word) && (own.includes(` ${plain(word)} `) || own.includes(` ${plain(word)}s `)));
}

/** The loader stores a node's authored name in `userData`, with its extras. The scene's own name is ignored. */
function isMarked(object: Object3D, words: readonly string[]): boolean {
  if (!object.parent) return false;
  const marks = ([key, value]: [string, unknown]): boolean =>
    (Boolean(value) && hasWord(key, words)) || (typeof value === 'string' && hasWord(value, words));
  return Object.entries(object.userData).some(marks) || isMarked(object.parent, words);
}

/** A file that has ready-made parts. */
export interface PartedModel {
  /** What is drawn before the break: the meshes that are not parts, or the whole file if all of them are. */
  readonly intact: Model;
  readonly parts: readonly (readonly ModelMesh[])[];
}

const known = new WeakMap<Model, Map<string, PartedModel | null>>();

/** Null when no mesh is marked. */
export function partsOf(file: Model, words: readonly string[]): PartedModel | null {
  const byWords = known.get(file) ?? new Map<string, PartedModel | null>();
  known.set(file, byWords);
  const key = words.join(' ');
  if (!byWords.has(key)) {
    const marked = new Set(file.meshes.filter(({ object }) => words.includes('*') || isMarked(object, words)));
    const rest = file.meshes.filter((mesh) => !marked.has(mesh));
    byWords.set(key, marked.size ? { intact: rest.length ? new Model(rest) : file, parts: byNode([...marked]) } : null);
  }
  return byWords.get(key) ?? null;
}
