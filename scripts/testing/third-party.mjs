import { statSync } from 'node:fs';
import { resolve } from 'node:path';

export const THIRD_PARTY_PREFIX = '/third-party/';

/** The folder of real models and maps that HYBRID_STAGE_ASSETS names, or null when that suite is off. */
export function thirdPartyFolder() {
  const named = process.env.HYBRID_STAGE_ASSETS;
  if (!named) return null;
  if (statSync(named, { throwIfNoEntry: false })?.isDirectory()) return resolve(named);
  throw new Error(`HYBRID_STAGE_ASSETS is "${named}", which is not a folder. Correct it or unset it.`);
}

/** That folder by its URL prefix, for the static server. Empty when the suite is off. */
export function thirdPartyMounts() {
  const folder = thirdPartyFolder();
  return folder ? { [THIRD_PARTY_PREFIX]: folder } : {};
}
