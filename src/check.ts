// The entry of dist/cli/check.js, which `hybrid-stage check` runs in Node with the kit's own parsers.
import { plugins } from './core/runtime/plugins.js';
import { checkFiles } from './devtools/check/check.js';
import type { Disk } from './devtools/check/disk.js';
import type { Finding } from './devtools/check/findings.js';
import { Vocabulary, type Manifest } from './devtools/check/vocabulary.js';
import * as kit from './index.js';

/** What a plugin that `check` is told of gets in place of the browser's build. */
export { kit };

export function check(files: readonly URL[], disk: Disk, manifest: Manifest): Finding[] {
  return checkFiles(files, disk, new Vocabulary(manifest, plugins()));
}
