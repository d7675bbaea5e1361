import { ShaderChunk } from 'three';
import { requireModules } from './rewrite.mjs';

const SHADER_CHUNKS = /[\\/]three[\\/]src[\\/].*[\\/]ShaderChunk\.js$/;
const XR = /[\\/]three[\\/]src[\\/].*[\\/]WebXRManager\.js$/;

/** What three's renderer asks of its XR manager while no headset is in use. The kit never uses one. */
const NO_XR = `import { EventDispatcher } from 'three';
  export class WebXRManager extends EventDispatcher {
    enabled = false;
    isPresenting = false;
    getEnvironmentBlendMode() {}
    setAnimationLoop() {}
    dispose() {}
  }`;

const unindented = (_name, value) => (typeof value === 'string' ? value.replace(/^\s+/gm, '') : value);

/**
 * Bundles three from its source files. Its published build is two large modules, and a module cannot be split: all that
 * the glTF loader or any other lazy part uses of them would be in the entry.
 *
 * The shaders still come from the published build, which has no comments in them and is what the tests run.
 */
export function threeSource() {
  const requireReplaced = requireModules(SHADER_CHUNKS, XR);
  return {
    name: 'three-source',
    async resolveId(source, importer) {
      if (source !== 'three') return null;
      return (await this.resolve('three/src/Three.js', importer)) ?? this.error('three no longer ships its source.');
    },
    load(id) {
      if (XR.test(id)) return NO_XR;
      return SHADER_CHUNKS.test(id)
        ? `export const ShaderChunk = ${JSON.stringify(ShaderChunk, unindented, 1)};`
        : null;
    },
    buildEnd(error) {
      // Some workers do not use three.
      if ([...this.getModuleIds()].some((id) => id.endsWith('Three.js'))) requireReplaced.call(this, error);
    },
  };
}
