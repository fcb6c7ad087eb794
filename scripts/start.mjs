// Builds the product and opens it on the sample clusters. Further arguments go to `serve`.
import { setUp, succeeds } from './setup/commands.mjs';
import { installPackages } from './setup/packages.mjs';

setUp([installPackages]);
if (!succeeds('npm', ['run', '--silent', 'build'])) process.exit(1);

process.argv.splice(2, 0, 'serve', '--demo', '--open');
await import('../bin/upgrade-readiness.js');
