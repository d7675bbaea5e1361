import MagicString from 'magic-string';

/** The result of a Rollup `transform` hook: `code` after `edit` has changed it, with a source map. Null if nothing changed. */
export function rewrite(code, edit) {
  const text = new MagicString(code);
  edit(text);
  return text.hasChanged() ? { code: text.toString(), map: text.generateMap({ hires: 'boundary' }) } : null;
}

/**
 * A `buildEnd` hook that fails the build unless each pattern matches a module's path. Without it, a plugin would
 * silently do nothing once an upgrade has moved the file that it rewrites.
 */
export function requireModules(...patterns) {
  return function (error) {
    if (error) return;
    const ids = [...this.getModuleIds()];
    const missing = patterns.find((pattern) => !ids.some((id) => pattern.test(id)));
    if (missing) this.error(`No module matches ${missing}. Has the file moved?`);
  };
}
