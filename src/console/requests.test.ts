import { consoleFetch } from '@openshift-console/dynamic-plugin-sdk';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { consoleFetch as standIn } from '../standalone/sdk';
import { consolePage } from './links';
import { clusterApi } from './requests';

vi.mock('@openshift-console/dynamic-plugin-sdk', () => ({ consoleFetch: vi.fn() }));

const answer = (response) => vi.stubGlobal('fetch', vi.fn().mockResolvedValue(response));

beforeEach(() => {
  vi.stubGlobal('window', { SERVER_FLAGS: { basePath: '/console/' } });
  consoleFetch.mockImplementation(standIn);
});

afterEach(() => vi.unstubAllGlobals());

it("turns the console's exception back into the server's answer", async () => {
  answer(Response.json({ message: 'slow down' }, { status: 503, headers: { 'Retry-After': '7' } }));
  const response = await clusterApi(undefined).fetch('/api/v1/nodes');
  expect([response.status, response.headers.get('Retry-After')]).toEqual([503, '7']);
  expect(await response.json()).toEqual({ message: 'slow down' });
});

it('sends requests as the impersonated user, which older consoles would not', async () => {
  answer(Response.json({}));
  await clusterApi({ kind: 'Group', name: 'auditors' }).fetch('/api/v1/nodes');
  const [url, { headers }] = fetch.mock.calls[0];
  expect(url).toBe('/console/api/kubernetes/api/v1/nodes');
  expect(headers).toMatchObject({ 'Impersonate-User': 'auditors', 'Impersonate-Group': 'auditors' });
});

it.each([
  [{ kind: 'Pod', name: 'a', namespace: 'b' }, '/console/k8s/ns/b/pods/a'],
  [{ kind: 'NodeConfig', name: 'cluster' }, '/console/k8s/cluster/config.openshift.io~v1~Node/cluster'],
  [{ kind: 'PodLog', name: 'daemon-x/main', namespace: 'b' }, '/console/k8s/ns/b/pods/daemon-x/logs'],
  [{ kind: 'CommandLine', name: 'worker-0' }, undefined],
])('links %o to its page', (ref, page) => {
  expect(consolePage(ref)).toBe(page);
});
