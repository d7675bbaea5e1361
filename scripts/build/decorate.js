/**
 * Part of the build's output: applies the table that decorators.mjs makes of a class's decorators. Of the standard, it
 * supports a context's `name` and `metadata`, and an accessor's result; `init` is called without `this`.
 * @returns For each row, the accessor's `init` function, or null for a method.
 */
export function decorate(type, table) {
  const { prototype } = type;
  const metadata = (type[Symbol.metadata] = Object.create(type[Symbol.metadata] ?? null));
  return Object.entries(table).map(([name, [decorator, get, set]]) => {
    const result = decorator(get ? { get, set } : prototype[name], { name, metadata });
    if (!get) return null;
    Object.defineProperty(prototype, name, { get: result.get ?? get, set: result.set ?? set, configurable: true });
    return result.init;
  });
}
