import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';

/**
 * Makes node names unique, because clips find nodes by name. The loader would rename a second "Cube" to "Cube_1" even
 * if another node has that name.
 */
export function keepNamesApart(parser: GLTFParser): void {
  const taken = new Set<string>();
  const propose = parser.createUniqueName.bind(parser);
  parser.createUniqueName = (authored) => {
    let name = propose(authored);
    while (taken.has(name)) name = propose(authored);
    taken.add(name);
    return name;
  };
}
