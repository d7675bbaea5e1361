import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';

/** Clips find their nodes by name. The loader would call a second "Cube" "Cube_1" even where a node has that name. */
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
