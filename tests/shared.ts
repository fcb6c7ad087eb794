import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..');

/** A path inside the folder of captures, cases and CRDs that may sit beside the checkout. */
export const sharedPath = (...parts: string[]) => join(ROOT, '..', 'shared', ...parts);

/** For `describe.skipIf(!hasShared('cases'))`. Says so when the folder is absent. */
export function hasShared(folder: string) {
  if (existsSync(sharedPath(folder))) return true;
  console.warn(`Skipping the tests that read ../shared/${folder}: it is not beside this checkout.`);
  return false;
}
