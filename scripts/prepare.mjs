// npm runs this for `npm pack` and for an install from a git URL.
import { setUp, succeeds } from './setup/commands.mjs';
import { installPackages } from './setup/packages.mjs';

// In a global install from git, npm leaves out the packages that the build needs.
setUp([installPackages]);
process.exit(succeeds('npm', ['run', '--silent', 'build'], { stdio: ['ignore', 2, 2] }) ? 0 : 1);
