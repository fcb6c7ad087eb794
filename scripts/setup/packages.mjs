import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, SetupError, succeeds } from './commands.mjs';

const MODULES = join(ROOT, 'node_modules');
const packagesOf = (lockfile) => JSON.parse(readFileSync(lockfile, 'utf8')).packages;

function matchesLockfile() {
  const record = join(MODULES, '.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = packagesOf(record);
  return Object.entries(packagesOf(join(ROOT, 'package-lock.json'))).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

export function installPackages() {
  // `npm ci` would empty a linked folder, which other checkouts use too.
  if (lstatSync(MODULES, { throwIfNoEntry: false })?.isSymbolicLink() || matchesLockfile()) return;
  console.log('Installing the npm packages.');
  if (
    !succeeds('npm', [
      'ci',
      '--global=false',
      '--prefix=.',
      '--include=dev',
      '--ignore-scripts',
      '--no-audit',
      '--no-fund',
    ])
  ) {
    throw new SetupError('"npm ci" failed. Its output is above.');
  }
}
