/**
 * Bundles three from its source files. Its own build is two large modules, and a module cannot be split: all that the
 * glTF loader or any other lazy part uses of them would be in the entry.
 */
export function threeSource() {
  return {
    name: 'three-source',
    async resolveId(source, importer) {
      if (source !== 'three') return null;
      return (await this.resolve('three/src/Three.js', importer)) ?? this.error('three no longer ships its source.');
    },
  };
}
