import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { once } from 'node:events';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { ROOT } from '../../shared';
import { run, startCluster, waitFor } from '../harness';
import { CHART, helm, inRelease, NAMESPACE, preparedNamespace } from './release';
import { startWebServer } from './web-server';

const CONSOLE = { apiVersion: 'operator.openshift.io/v1', kind: 'Console', metadata: { name: 'cluster' } };
const PLUGIN = inRelease('console.openshift.io/v1', 'ConsolePlugin');
const HOOK_ACCOUNT = `system:serviceaccount:${NAMESPACE}:upgrade-readiness-hook`;

let cluster;
beforeAll(async () => void (cluster = await startCluster()));
afterAll(() => cluster?.stop());

async function freshCluster(plugins?: string[]) {
  await cluster.reset();
  await cluster.load([...preparedNamespace(cluster), { ...CONSOLE, spec: { managementState: 'Managed', plugins } }]);
}
const enabled = async () => (await cluster.get(CONSOLE)).spec.plugins;
const built = (file: string) => readFileSync(join(ROOT, 'dist/plugin', file), 'utf8');

async function mayPatch(user: string, name: string) {
  const resourceAttributes = { verb: 'patch', group: 'operator.openshift.io', resource: 'consoles', name };
  const path = '/apis/authorization.k8s.io/v1/subjectaccessreviews';
  return (await cluster.request('POST', path, { spec: { user, resourceAttributes } })).body.status.allowed;
}

describe('helm', () => {
  it("installs, upgrades and uninstalls without touching other plugins' entries", async () => {
    await freshCluster(['monitoring-plugin', 'upgrade-readiness-extras']);
    expect(await helm(cluster, `install it ${CHART}`)).toMatchObject({ code: 0, jobs: [{ code: 0 }] });
    expect(await enabled()).toEqual(['monitoring-plugin', 'upgrade-readiness-extras', 'upgrade-readiness']);
    expect((await cluster.get(PLUGIN)).spec.backend.service).toMatchObject({ namespace: NAMESPACE, port: 9443 });

    await cluster.patch(CONSOLE, [{ op: 'add', path: '/spec/plugins/-', value: 'odf-console' }]);
    expect(await helm(cluster, `upgrade it ${CHART} --set replicas=3`)).toMatchObject({ code: 0, jobs: [{ code: 0 }] });
    expect(await enabled()).toEqual([
      'monitoring-plugin',
      'upgrade-readiness-extras',
      'upgrade-readiness',
      'odf-console',
    ]);

    expect(await helm(cluster, 'uninstall it')).toMatchObject({ code: 0, jobs: [{ code: 0 }] });
    expect(await enabled()).toEqual(['monitoring-plugin', 'upgrade-readiness-extras', 'odf-console']);
    const left = (
      await cluster.sh(`oc get all,cm,sa,netpol,consoleplugins,clusterroles,clusterrolebindings -A -o name`)
    ).stdout;
    expect(left).toContain('cluster-admin');
    expect(left).not.toContain('upgrade-readiness');
  });

  it('enables the first plugin of a console, with a right to that one object that ends with the job', async () => {
    await freshCluster();
    const rights = [];
    await helm(cluster, `install it ${CHART}`, async () => {
      rights.push(await mayPatch(HOOK_ACCOUNT, 'cluster'), await mayPatch(HOOK_ACCOUNT, 'other'));
    });
    expect(await enabled()).toEqual(['upgrade-readiness']);
    expect([...rights, await mayPatch(HOOK_ACCOUNT, 'cluster')]).toEqual([true, false, false]);
  });

  it('loses no entry that is added while the hook runs', async () => {
    await freshCluster([]);
    const added = [];
    let writer;
    const install = helm(cluster, `install it ${CHART}`, () => {
      writer = (async () => {
        while (added.length < 150) {
          added.push(`other-${added.length}`);
          await cluster.patch(CONSOLE, [{ op: 'add', path: '/spec/plugins/-', value: added.at(-1) }]);
        }
      })();
    });
    expect((await install).code).toBe(0);
    await writer;
    expect((await enabled()).toSorted()).toEqual([...added, 'upgrade-readiness'].toSorted());
  });

  it('says so where there is no console, and still uninstalls', async () => {
    await freshCluster();
    await cluster.remove(CONSOLE);
    const { code, jobs } = await helm(cluster, `install it ${CHART}`);
    expect([code, jobs[0].stderr]).toEqual([1, expect.stringContaining('This cluster has no console')]);
    expect((await helm(cluster, 'uninstall it')).code).toBe(0);
  });

  it('leaves the console alone for GitOps', async () => {
    await freshCluster(['upgrade-readiness']);
    expect(await helm(cluster, `install it ${CHART} --set enablePlugin=false`)).toMatchObject({ code: 0, jobs: [] });
    expect(await helm(cluster, 'uninstall it')).toMatchObject({ code: 0, jobs: [] });
    expect(await enabled()).toEqual(['upgrade-readiness']);
  });

  it('makes restricted pods that a drain without options evicts', async () => {
    await freshCluster();
    const templates = [];
    await helm(cluster, `install it ${CHART}`, (job) => templates.push(job.spec.template));
    const deployment = await cluster.get(inRelease('apps/v1', 'Deployment'));
    const ownerReferences = [
      { apiVersion: 'apps/v1', kind: 'ReplicaSet', name: 'owner', uid: 'owner', controller: true },
    ];
    const pods = [deployment.spec.template, ...templates].map(({ metadata, spec }, index) => ({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { labels: metadata.labels, name: `pod-${index}`, namespace: NAMESPACE, ownerReferences },
      spec: { ...spec, nodeName: 'worker' },
      status: { phase: 'Running' },
    }));
    await cluster.load([{ apiVersion: 'v1', kind: 'Node', metadata: { name: 'worker' } }, ...pods]);
    const drain = await cluster.sh('oc adm drain worker --dry-run=server --timeout=20s');
    expect(drain).toMatchObject({ code: 0, stdout: expect.stringContaining('evicting pod tools/pod-0') });
    expect(pods.map(({ spec }) => spec.containers[0].securityContext.readOnlyRootFilesystem)).toEqual([true, true]);
  });
});

describe('nginx', () => {
  beforeAll(async () => {
    await freshCluster();
    await helm(cluster, `install it ${CHART} --set enablePlugin=false`);
  });

  async function serve(env?: object) {
    const server = await startWebServer(cluster, env);
    onTestFinished(server.stop);
    return server;
  }

  it('serves the plugin over TLS, what names the build uncached, and ends cleanly', async () => {
    const server = await serve();
    for (const file of ['plugin-manifest.json', 'plugin-entry.js']) {
      expect(await server.request(`/${file}`)).toMatchObject({
        body: built(file),
        headers: { 'cache-control': 'no-store' },
      });
    }
    expect((await server.request('/plugin-entry.js')).headers['content-type']).toBe('text/javascript');
    expect(await server.request('/settings.json')).toMatchObject({
      body: '{"allowWrites":false}',
      headers: { 'cache-control': 'no-store' },
    });
    expect((await server.request(server.container.livenessProbe.httpGet.path)).status).toBe(200);
    expect((await server.request('/locales/en/plugin__upgrade-readiness.json')).status).toBe(200);
    expect((await server.request('/serve.sh')).status).toBe(404);
    expect(await server.stop()).toBe(0);
  });

  it('follows the cluster from the legacy manifest to the standard one, through an outage', async () => {
    let gitVersion;
    let asked = 0;
    const api = createServer(cluster.tls, (_request, response) => {
      asked += 1;
      response.writeHead(gitVersion ? 200 : 503).end(JSON.stringify({ gitVersion }, null, 2));
    });
    await once(api.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void api.close());
    const server = await serve({ KUBERNETES_SERVICE_PORT: api.address().port, INSTALLED_KUBERNETES_MINOR: '25' });
    const manifestOn = async (version?: string) => {
      gitVersion = version;
      const enough = asked + 2;
      await waitFor('a whole round', () => asked >= enough);
      return (await server.request('/plugin-manifest.json')).body;
    };
    // The API server of 4.15 still has the console of 4.14 for a while.
    for (const version of [undefined, 'v1.25.4+a34b9e9', 'v1.28.2-3598+6e2789bbd58938-dirty']) {
      expect(await manifestOn(version)).toBe(built('plugin-manifest-legacy.json'));
    }
    for (const version of ['v1.34.2', undefined, 'v1.35.0']) {
      expect(await manifestOn(version)).toBe(built('plugin-manifest.json'));
    }
  });

  it('asks the real API server, whatever the version was at the install', async () => {
    const server = await serve({ INSTALLED_KUBERNETES_MINOR: '25' });
    expect((await server.request('/plugin-manifest.json')).body).toBe(built('plugin-manifest.json'));
  });

  it('takes up a rotated certificate', async () => {
    const server = await serve();
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=rotated -addext subjectAltName=IP:127.0.0.1';
    await run('openssl', `${request} -keyout tls.key -out tls.crt`.split(' '), { cwd: cluster.workdir });
    const [key, cert] = ['tls.key', 'tls.crt'].map((file) => readFileSync(join(cluster.workdir, file), 'utf8'));
    await expect(server.request('/settings.json', cert)).rejects.toThrow(/certificate/);
    server.write('/etc/upgrade-readiness/tls/tls.key', key);
    server.write('/etc/upgrade-readiness/tls/tls.crt', cert);
    await expect.poll(async () => (await server.request('/settings.json', cert)).status, { timeout: 60_000 }).toBe(200);
  });

  it('allows writes when the value says so', async () => {
    await helm(cluster, `upgrade it ${CHART} --reuse-values --set allowWrites=true`);
    expect((await (await serve()).request('/settings.json')).body).toBe('{"allowWrites":true}');
  });
});
