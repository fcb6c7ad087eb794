// A real API server holding one sample at a time, and all else that a real console needs to show the built plugin.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { SAMPLES } from '../../src/samples/catalog';
import { startCluster } from '../api/harness';
import { loadSnapshot } from '../api/harness/snapshots';
import { USERS } from '../api/harness/users';
import { ROOT } from '../shared';

const PORT = Number(process.env.SAMPLE_CLUSTER_PORT ?? 9001);
const TYPES = { '.js': 'text/javascript', '.css': 'text/css', '.json': 'application/json' };

const cluster = await startCluster();
let loaded = await loadSnapshot(cluster, SAMPLES[0].build());
let allowWrites = false;

async function answer(method: string, { pathname, searchParams }: URL) {
  const [, area, ...rest] = pathname.split('/');
  const file = rest.join('/');
  if (method === 'PUT' && area === 'samples') {
    const sample = SAMPLES.find(({ id }) => id === file);
    if (!sample) throw new Error(`There is no sample "${file}".`);
    loaded = await loadSnapshot(cluster, sample.build());
    allowWrites = searchParams.get('allowWrites') === 'true';
    return JSON.stringify({ kubeconfig: cluster.kubeconfig() });
  }
  if (pathname === '/api/v1/rules') {
    const rules = loaded.alerts.map((alert) => ({
      ...alert,
      type: 'alerting',
      name: alert.labels.alertname,
      alerts: [alert],
    }));
    return JSON.stringify({ status: 'success', data: { groups: [{ name: 'sample', rules }] } });
  }
  if (file === 'settings.json') return JSON.stringify({ allowWrites });
  const isLegacyManifest = area === 'legacy' && file === 'plugin-manifest.json';
  return readFile(join(ROOT, 'dist/plugin', isLegacyManifest ? 'plugin-manifest-legacy.json' : file));
}

createServer((request, response) => {
  const url = new URL(request.url, 'http://127.0.0.1');
  const headers = { 'content-type': TYPES[extname(url.pathname)] ?? TYPES['.json'], 'cache-control': 'no-store' };
  answer(request.method, url).then(
    (body) => response.writeHead(200, headers).end(body),
    (error) => response.writeHead(error.code === 'ENOENT' ? 404 : 500).end(error.message),
  );
}).listen(PORT, '127.0.0.1');

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => cluster.stop().then(() => process.exit()));

const base = `http://127.0.0.1:${PORT}`;
console.log(`API server:  ${cluster.url}
Plugin:      ${base}/standard/ (${base}/legacy/ for consoles before 4.15)
Thanos:      ${base}
Load a sample with: curl -X PUT ${base}/samples/ID (${SAMPLES.map(({ id }) => id).join(', ')})
${USERS.map((user) => `Kubeconfig of ${user}: ${cluster.kubeconfig(user)}`).join('\n')}`);
