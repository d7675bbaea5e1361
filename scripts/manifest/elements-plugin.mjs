const INHERITED = ['attributes', 'members', 'events', 'slots', 'cssParts', 'cssProperties', 'cssStates'];

/**
 * An analyzer plugin that keeps only the classes with a `@tag` and their ancestors. It also redoes inheritance: the
 * analyzer gives an overriding member its parent's type and calls it inherited.
 */
export function elementsPlugin() {
  /** Each class as it was written, by name. */
  const classes = new Map();

  const parentOf = ({ doc }) => classes.get(doc.superclass?.name);
  const lineOf = (entry) => (entry ? [entry, ...lineOf(parentOf(entry))] : []);

  function itemsOf(entry, kind) {
    if (!entry) return [];
    const parent = parentOf(entry);
    const inherited = itemsOf(parent, kind);
    const own = (entry.doc[kind] ?? []).map((item) => {
      const overridden = inherited.find(({ name }) => name === item.name);
      return {
        ...overridden,
        ...item,
        description: item.description ?? overridden?.description,
        inheritedFrom: undefined,
      };
    });
    const kept = inherited.filter(({ name }) => !own.some((item) => item.name === name));
    const from = parent && { name: parent.doc.name, module: parent.path };
    return [...own, ...kept.map((item) => ({ ...item, inheritedFrom: item.inheritedFrom ?? from }))];
  }

  function declarationOf(entry) {
    const doc = { ...entry.doc, customElement: true };
    for (const kind of INHERITED) {
      const items = itemsOf(entry, kind);
      doc[kind] = items.length ? items : undefined;
    }
    const parent = parentOf(entry);
    // The root class extends a stand-in, so that the kit can be imported on a server.
    if (parent) doc.superclass = { name: parent.doc.name, module: parent.path };
    else if (!doc.superclass?.package) doc.superclass = { name: 'HTMLElement', package: 'global:' };
    return doc;
  }

  function exportsOf({ doc, path }) {
    const declaration = { name: doc.name, module: path };
    const definition = doc.tagName ? [{ kind: 'custom-element-definition', name: doc.tagName, declaration }] : [];
    return [{ kind: 'js', name: doc.name, declaration }, ...definition];
  }

  return {
    name: 'hybrid-stage elements',
    moduleLinkPhase({ moduleDoc }) {
      for (const doc of moduleDoc.declarations.filter(({ kind }) => kind === 'class')) {
        // A system may share its name with an element; only the element has to be found.
        if (doc.superclass || !classes.has(doc.name))
          classes.set(doc.name, { doc: structuredClone(doc), path: moduleDoc.path });
      }
    },
    packageLinkPhase({ customElementsManifest: manifest }) {
      const elements = [...new Set([...classes.values()].filter(({ doc }) => doc.tagName).flatMap(lineOf))];
      manifest.modules = manifest.modules.flatMap(({ kind, path }) => {
        const own = elements.filter((entry) => entry.path === path);
        return own.length
          ? [{ kind, path, declarations: own.map(declarationOf), exports: own.flatMap(exportsOf) }]
          : [];
      });
    },
  };
}
