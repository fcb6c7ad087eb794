import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../sources/saved/input';
import { openPaths } from '../open-paths';
import { startServer, type Site } from './server';

export interface ServeOptions {
  port?: number;
  kubeconfig?: string;
  context?: string;
  demo?: boolean;
  allowWrites?: boolean;
  open?: boolean;
}

/** Beside the bundled command, or at the top of a checkout whose source is run. */
function findDist(): string {
  const folders = ['../', '../../../dist/'].map((path) => fileURLToPath(new URL(path, import.meta.url)));
  const dist = folders.find((folder) => existsSync(join(folder, 'standalone', 'index.html')));
  if (!dist) throw new InputError('The page has not been built. Run: npm run build');
  return dist;
}

async function contentOf(paths: string[], { demo, kubeconfig, context }: ServeOptions): Promise<Partial<Site>> {
  if (paths.length > 0 && (demo || kubeconfig || context)) {
    throw new InputError('Saved files cannot be shown together with --demo, --kubeconfig or --context.');
  }
  if (demo) return { samples: (await import('../../samples/catalog')).SAMPLES };
  if (paths.length > 0) return { saved: await openPaths(paths) };
  const [{ connect }, { loadKubeconfig }] = await Promise.all([
    import('../live/connection'),
    import('../live/kubeconfig'),
  ]);
  const load = () => loadKubeconfig(kubeconfig);
  return { connection: connect(load(), context, load) };
}

function openBrowser(url: string): void {
  const openers: Partial<Record<NodeJS.Platform, string[]>> = {
    darwin: ['open'],
    win32: ['rundll32', 'url.dll,FileProtocolHandler'],
  };
  const [program = 'xdg-open', ...args] = openers[process.platform] ?? [];
  spawn(program, [...args, url], { stdio: 'ignore', detached: true })
    .on('error', () => console.error('No browser could be started. Open the address above by hand.'))
    .unref();
}

export async function serve(paths: string[], options: ServeOptions): Promise<void> {
  const site = { dist: findDist(), allowWrites: options.allowWrites === true, ...(await contentOf(paths, options)) };
  const { url } = await startServer(site, options.port ?? 0);
  const access = site.allowWrites ? 'The page may change it.' : 'The page can only read it.';
  if (site.connection) console.error(`Showing ${site.connection.context} (${site.connection.server}). ${access}`);
  console.log(url);
  if (options.open) openBrowser(url);
}
