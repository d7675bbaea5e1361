/** The renderer imports these for features that the kit never switches on. Each stands in with all that is still asked of it. */
const UNUSED = {
  'WebXRManager.js': `
    export class WebXRManager {
      enabled = false;
      isPresenting = false;
      addEventListener() {}
      removeEventListener() {}
      setAnimationLoop() {}
      getEnvironmentBlendMode() {}
      dispose() {}
    }`,
  // For the renderer's `outputBufferType`.
  'WebGLOutput.js': 'export class WebGLOutput {}',
  // For a scene's `backgroundBlurriness`. The kit draws its sky itself.
  'BackgroundBlurGenerator.js': 'export class BackgroundBlurGenerator {}',
};

const SOURCE_FILE = /[\\/]three[\\/]src[\\/].*?([^\\/]+)$/;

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
    load: (id) => UNUSED[SOURCE_FILE.exec(id)?.[1]] ?? null,
  };
}
