import { spawn } from 'node:child_process';
import path from 'node:path';

const COMMAND = path.resolve(__dirname, '../../bin/upgrade-readiness.js');

/** Starts the built `serve` for as long as this process lives, and returns the address that it prints. */
export function startServe(args: string[]): Promise<string> {
  // Cypress switches certificate checks off for itself.
  const { NODE_TLS_REJECT_UNAUTHORIZED, ...env } = process.env;
  const server = spawn('node', [COMMAND, 'serve', ...args, '--port', '0'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.on('exit', () => server.kill());
  // Cypress ends this process with a signal, which by itself runs no exit handler.
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => process.exit());
  return new Promise((resolve, reject) => {
    server.stdout.on('data', (output) => {
      const url = /http:\/\/127\.0\.0\.1\S+/.exec(String(output));
      if (url) resolve(url[0]);
    });
    server.on('error', reject);
    server.on('exit', () => reject(new Error('serve ended at once. Run `npm run build` first.')));
  });
}
