// The entry of dist/cli/check.js, which `hybrid-stage check` runs in Node with the kit's own parsers.
import { checkFiles } from './check/check.js';
import type { Disk } from './check/disk.js';
import type { Finding } from './check/findings.js';
import { Vocabulary, type Manifest } from './check/vocabulary.js';
import * as kit from './index.js';

export function check(files: readonly URL[], disk: Disk, manifest: Manifest): Finding[] {
  return checkFiles(files, disk, new Vocabulary(manifest, kit));
}
