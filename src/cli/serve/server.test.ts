import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { healthyCluster } from '../../samples/healthy';
import { startServer } from './server';

const dist = mkdtempSync(join(tmpdir(), 'upgrade-readiness-'));
const FILES = [
  'standalone/index.html',
  'standalone/host.js',
  'plugin/entry.js',
  'plugin/locales/en/ns.json',
  'own.json',
];
const sent = [];
let server, address, cookie;

/** The path goes out as it is written, which `fetch` would not do. */
async function ask(path, headers = {}, method = 'GET') {
  const outgoing = request({ host: '127.0.0.1', port: address.port, path, method, headers: { cookie, ...headers } });
  const [answer] = await once(outgoing.end(), 'response');
  return { status: answer.statusCode, headers: answer.headers, body: await text(answer) };
}

beforeAll(async () => {
  for (const file of FILES) {
    mkdirSync(dirname(join(dist, file)), { recursive: true });
    writeFileSync(join(dist, file), file);
  }
  const connection = { send: (path) => (sent.push(path), Promise.reject(new Error('no connection'))) };
  const samples = [{ id: 'one', title: 'One', build: () => healthyCluster({ workers: 0 }) }];
  server = await startServer({ dist, allowWrites: false, saved: healthyCluster(), samples, connection }, 0);
  address = new URL(server.url);
  cookie = `upgrade-readiness-${address.port}=${address.searchParams.get('token')}`;
});

afterAll(() => {
  server.close();
  rmSync(dist, { recursive: true });
});

it('trades the token for a cookie and takes it out of the address', async () => {
  const { status, headers } = await ask(`//other${address.search}&tab=pools`, { cookie: '' });
  expect([status, headers.location]).toEqual([303, `${address.origin}//other?tab=pools`]);
  expect(headers['set-cookie']).toEqual([`${cookie}; Path=/; HttpOnly; SameSite=Strict`]);
});

it.each(['/', '/?token=wrong', '/static/host.js', '/api/saved/snapshot.json', '/api/kubernetes/api/v1/nodes'])(
  'wants the token for %s',
  async (path) => {
    expect((await ask(path, { cookie: '' })).status).toBe(401);
    expect((await ask(path, { cookie: `${cookie}0` })).status).toBe(401);
  },
);

it.each([
  { host: 'console.example.com' },
  { host: '127.0.0.1:1' },
  { origin: 'http://127.0.0.1:1' },
  { origin: 'null' },
  { 'sec-fetch-site': 'same-site', 'sec-fetch-mode': 'no-cors' },
])('refuses a request or a socket with %o', async (headers) => {
  const upgrade = { connection: 'upgrade', upgrade: 'websocket', ...headers };
  expect((await ask('/api/saved/snapshot.json', headers)).status).toBe(403);
  expect((await ask('/api/kubernetes/api/v1/nodes?watch=true', upgrade)).status).toBe(403);
  expect(sent).toEqual([]);
});

it('refuses a socket without the cookie', async () => {
  const upgrade = { connection: 'upgrade', upgrade: 'websocket', cookie: '' };
  expect((await ask('/api/kubernetes/api/v1/nodes?watch=true', upgrade)).status).toBe(403);
});

it.each([
  ['/k8s/cluster/nodes/worker-0', 'standalone/index.html'],
  ['/static/host.js', 'standalone/host.js'],
  ['/api/plugins/upgrade-readiness/entry.js', 'plugin/entry.js'],
  ['/locales/resource.json?lng=en&ns=ns', 'plugin/locales/en/ns.json'],
])('serves %s under a content security policy', async (path, file) => {
  const { body, headers } = await ask(path);
  expect(body).toBe(file);
  expect(headers['content-security-policy']).toContain("default-src 'self'");
});

it.each(['/static/../own.json', '/static/..%2Fown.json', '/locales/resource.json?lng=../..&ns=own'])(
  'serves nothing outside its folders for %s',
  async (path) => expect((await ask(path)).body).not.toBe('own.json'),
);

it('serves the saved data and the samples that its settings name', async () => {
  const json = async (path) => JSON.parse((await ask(path)).body);
  const settings = await json('/api/plugins/upgrade-readiness/settings.json');
  expect(settings).toMatchObject({ allowWrites: false, samples: [{ id: 'one', title: 'One' }] });
  expect((await json(settings.saved.url)).kinds.Node.objects.length).toBe(6);
  expect((await json('/api/saved/samples/one.json')).kinds.Node.objects.length).toBe(3);
  expect((await ask('/api/saved/samples/two.json')).status).toBe(404);
});

it('answers for a cluster that cannot be reached in the form of the API', async () => {
  const { status, body } = await ask('/api/kubernetes/api/v1/nodes');
  expect([status, JSON.parse(body).message]).toEqual([502, 'no connection']);
});

it('says so when its port is taken', async () => {
  await expect(startServer({ dist, allowWrites: false }, Number(address.port))).rejects.toThrow(/is in use/);
});
