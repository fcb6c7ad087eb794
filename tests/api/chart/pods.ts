import { chmodSync, mkdirSync, mkdtempSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { TestCluster } from '../harness';

const CONTAINER_PATHS = /\/etc\/upgrade-readiness|\/opt\/app-root\/src|\/dev\/shm/g;

async function filesOf(cluster: TestCluster, namespace: string, account: string, source) {
  const read = (kind: string, name: string) => cluster.get({ apiVersion: 'v1', kind, metadata: { name, namespace } });
  if (source.configMap) return (await read('ConfigMap', source.configMap.name)).data;
  if (source.secret) {
    const { data } = await read('Secret', source.secret.secretName);
    return Object.fromEntries(Object.entries(data).map(([name, value]) => [name, atob(value)]));
  }
  if (source.serviceAccountToken) {
    const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${account}/token`;
    return { [source.serviceAccountToken.path]: (await cluster.request('POST', path, { spec: {} })).body.status.token };
  }
  const parts = source.projected.sources.map((part) => filesOf(cluster, namespace, account, part));
  return Object.assign({}, ...(await Promise.all(parts)));
}

/**
 * Plays the kubelet's part for a workload's one container: writes its volumes into a scratch root, moves the container's
 * paths beneath that root, and gives its command and environment.
 */
export async function layOutPod(cluster: TestCluster, workload) {
  const { containers, volumes, serviceAccountName } = workload.spec.template.spec;
  const [container] = containers;
  const root = mkdtempSync(join(tmpdir(), 'pod-'));
  const moved = (text: string) => text.replace(CONTAINER_PATHS, (path) => root + path);
  const write = (path: string, content: string) => {
    mkdirSync(dirname(root + path), { recursive: true });
    // A new file, as the kubelet makes: nginx keeps a certificate whose inode and second are unchanged.
    writeFileSync(`${root}/next`, content);
    renameSync(`${root}/next`, root + path);
  };

  chmodSync(root, 0o755);
  mkdirSync(`${root}/dev/shm`, { recursive: true });
  chmodSync(`${root}/dev/shm`, 0o1777);
  for (const { name, mountPath } of container.volumeMounts) {
    const volume = volumes.find((one) => one.name === name);
    const files = await filesOf(cluster, workload.metadata.namespace, serviceAccountName, volume);
    for (const [file, content] of Object.entries(files)) write(`${mountPath}/${file}`, moved(content));
  }

  const env = {
    KUBERNETES_SERVICE_HOST: '127.0.0.1',
    KUBERNETES_SERVICE_PORT: new URL(cluster.url).port,
    // The only field that the chart asks for is the pod's address.
    ...Object.fromEntries((container.env ?? []).map(({ name, value }) => [name, value ?? '127.0.0.1'])),
  };
  return { root, write, env, container, command: container.command.map(moved) };
}
