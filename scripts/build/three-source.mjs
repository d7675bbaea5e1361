const SOURCE = /[\\/]three[\\/]src[\\/]/;
const XR_MANAGER = /[\\/]webxr[\\/]WebXRManager\.js$/;

/** All that the renderer asks of it outside a session, which the kit never starts. */
const NO_XR = `
  export class WebXRManager {
    enabled = false;
    isPresenting = false;
    addEventListener() {}
    removeEventListener() {}
    setAnimationLoop() {}
    getEnvironmentBlendMode() {}
    dispose() {}
  }`;

/**
 * Bundles three from its source files. Its own build is two large modules, and a module cannot be split: all that the
 * glTF loader or any other lazy part uses of them would be in the entry.
 */
export function threeSource() {
  return {
    name: 'three-source',
    resolveId(source, importer) {
      return source === 'three' ? this.resolve('three/src/Three.js', importer) : null;
    },
    load: (id) => (SOURCE.test(id) && XR_MANAGER.test(id) ? NO_XR : null),
  };
}
