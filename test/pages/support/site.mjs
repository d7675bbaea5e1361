import { cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../../../scripts/project.mjs';

export const DIST = join(ROOT, 'dist');

/**
 * A temporary folder with the given files saved beside a copy of the build, as a user would lay it out.
 * @param {Record<string, string | Uint8Array>} files Contents by relative path.
 */
export async function makeSite(files, { withBuild = true } = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'hybrid-stage-'));
  if (withBuild) await cp(DIST, folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  return {
    folder,
    fileUrl: (name) => pathToFileURL(join(folder, name)).href,
    remove: () => rm(folder, { recursive: true }),
  };
}
