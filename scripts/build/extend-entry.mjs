import { resolve } from 'node:path';

/** Writes extend.js beside a bundle's entry. It takes its exports from that entry, so importing it also starts the kit. */
export function extendEntry() {
  return {
    name: 'extend-entry',
    generateBundle(_options, bundle) {
      const { exports } = this.getModuleInfo(resolve('src/extend.ts'));
      const { fileName } = Object.values(bundle).find(({ isEntry }) => isEntry);
      const source = `import { extend } from './${fileName}';\n\nexport const { ${exports.join(', ')} } = extend;\n`;
      this.emitFile({ type: 'asset', fileName: 'extend.js', source });
    },
  };
}
