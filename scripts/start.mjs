// Builds the product and opens it on the sample clusters. Further arguments go to `serve`.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { ROOT, setUp, succeeds } from './setup/commands.mjs';
import { installPackages } from './setup/packages.mjs';

const OPENERS = { darwin: ['open'], win32: ['rundll32', 'url.dll,FileProtocolHandler'] };

function openInBrowser(url) {
  const [program, ...args] = OPENERS[process.platform] ?? ['xdg-open'];
  spawn(program, [...args, url], { stdio: 'ignore', detached: true })
    .on('error', () => console.log('No browser could be started. Open the address above.'))
    .unref();
}

setUp([installPackages]);
if (!succeeds('npm', ['run', '--silent', 'build'])) process.exit(1);

const server = spawn(process.execPath, ['bin/upgrade-readiness.js', 'serve', '--demo', ...process.argv.slice(2)], {
  cwd: ROOT,
  stdio: ['inherit', 'pipe', 'inherit'],
});
server.on('exit', (code) => process.exit(code ?? 0));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.kill(signal));

let opened = false;
for await (const line of createInterface(server.stdout)) {
  console.log(line);
  const url = line.match(/http:\/\/127\.0\.0\.1\S+/)?.[0];
  if (url && !opened) openInBrowser(url);
  opened ||= Boolean(url);
}
