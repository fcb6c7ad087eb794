import { join } from 'node:path';
import { freePort, startServer } from './processes';

const encode = (text: string) => Buffer.from(text).toString('base64');
const decode = (text: string) => Buffer.from(text, 'base64').toString();
const EVERYTHING = { key: encode('/registry/'), range_end: encode('/registry0') };
const BATCH = 500;

/** An etcd on loopback, with direct access to its keys for what the API does not allow. */
export async function startEtcd(folder: string) {
  const [url, peer] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const call = async (path: string, body: object) => {
    const response = await fetch(`${url}/v3/kv/${path}`, { method: 'POST', body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`etcd: ${await response.text()}`);
    return response.json();
  };
  const commit = async (operations: object[]) => {
    for (let at = 0; at < operations.length; at += BATCH)
      await call('txn', { success: operations.slice(at, at + BATCH) });
  };
  const args = [
    `--data-dir=${join(folder, 'etcd')}`,
    `--listen-client-urls=${url}`,
    `--advertise-client-urls=${url}`,
    `--listen-peer-urls=${peer}`,
    `--initial-advertise-peer-urls=${peer}`,
    `--initial-cluster=default=${peer}`,
    `--max-txn-ops=${BATCH}`,
    '--max-request-bytes=104857600',
    '--unsafe-no-fsync',
  ];
  const { stop } = await startServer('etcd', args, () => call('range', EVERYTHING));
  return {
    url,
    stop,
    keys: async () => (await call('range', { ...EVERYTHING, keys_only: true })).kvs.map(({ key }) => decode(key)),
    changedSince: async (revision: string) => {
      const { kvs = [] } = await call('range', { ...EVERYTHING, min_mod_revision: revision });
      return kvs.map(({ key, value }) => [decode(key), decode(value)]);
    },
    put: (entries: [string, string][]) =>
      commit(entries.map(([key, value]) => ({ request_put: { key: encode(key), value: encode(value) } }))),
    remove: (keys: string[]) => commit(keys.map((key) => ({ request_delete_range: { key: encode(key) } }))),
  };
}
