const ACCESSOR = /^( +)((?:\w+ )*)accessor (\w+): (.+);$/gm;
const QUALIFIER = /import\("[^"]+"\)\./g;

/**
 * An auto-accessor has one type, but a vector property accepts more than it returns. This splits each one in a
 * declaration file into a getter and a wider setter.
 * @param {string} vectorModule The path of math/vector.js from that file.
 */
export function widenVectorSetters(declarations, vectorModule) {
  const [vector, point] = ['VectorInput', 'PointInput'].map((name) => `import("${vectorModule}").${name}`);
  const inputs = new Map([
    ['Vector', vector],
    ['Readonly<Vec3>', vector],
    ['Point', point],
    ['Range', 'Range | readonly number[] | string | number'],
    ['readonly Vector[]', `readonly ${vector}[] | string`],
    ['readonly Point[]', `readonly ${point}[] | string`],
  ]);
  return declarations.replace(ACCESSOR, (line, indent, modifiers, name, type) => {
    const accepted = type.split(' | ').map((part) => inputs.get(part.replace(QUALIFIER, '')) ?? part);
    if (accepted.join(' | ') === type) return line;
    const start = indent + modifiers;
    return `${start}get ${name}(): ${type};\n${start}set ${name}(value: ${accepted.join(' | ')});`;
  });
}
