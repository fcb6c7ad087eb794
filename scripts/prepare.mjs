// npm runs this for `npm pack` and for an install from a git URL.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, setUp, succeeds } from './setup/commands.mjs';
import { installPackages } from './setup/packages.mjs';

/**
 * For `npm install --global GIT_URL`, npm runs `npm install` in a temporary clone and lets it inherit `--global`. That
 * installs no packages, and puts a link to the clone, soon to be deleted, where the package is about to be unpacked.
 */
function strayLink() {
  const { npm_config_global: isGlobal, npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isFromGit } = process.env;
  if (isGlobal !== 'true' || !isFromGit) return undefined;
  const path = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'upgrade-readiness');
  return existsSync(path) && lstatSync(path).isSymbolicLink() && realpathSync(path) === realpathSync(ROOT)
    ? path
    : undefined;
}

const link = strayLink();
if (link) {
  // npm runs this script once more, when it packs the clone.
  unlinkSync(link);
  mkdirSync(link);
} else {
  setUp([installPackages]);
  process.exitCode = succeeds('npm', ['run', '--silent', 'build'], { stdio: ['ignore', 2, 2] }) ? 0 : 1;
}
