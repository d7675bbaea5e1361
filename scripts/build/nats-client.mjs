import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../project.mjs';

const PACKAGE = '@nats-io/nats-core';
/** No such file exists; its name becomes the chunk's. */
const ID = join(ROOT, 'nats-client.js');

/** The NATS client is CommonJS, which Rollup does not read, so esbuild makes one ES module of it and what it needs. */
export function natsClient() {
  return {
    name: 'nats-client',
    resolveId: (source) => (source === PACKAGE ? ID : null),
    async load(id) {
      if (id !== ID) return null;
      const { outputFiles, metafile } = await build({
        stdin: { contents: `export { wsconnect } from '${PACKAGE}';`, resolveDir: ROOT },
        absWorkingDir: ROOT,
        bundle: true,
        format: 'esm',
        metafile: true,
        write: false,
      });
      // The licence notices are made from this list.
      const bundled = Object.keys(metafile.inputs).map((file) => join(ROOT, file));
      return { code: outputFiles[0].text, meta: { bundled } };
    },
  };
}
