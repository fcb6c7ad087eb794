import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from '../../shared';
import { run, type TestCluster } from '../harness';
import { layOutPod } from './pods';

export const CHART = join(ROOT, 'charts/upgrade-readiness');
export const NAMESPACE = 'tools';

export const inRelease = (apiVersion: string, kind: string, name = 'upgrade-readiness') => ({
  apiVersion,
  kind,
  metadata: { name, namespace: NAMESPACE },
});

/** A namespace that refuses any pod less strict than "restricted", with what OpenShift's controllers would put in it. */
export const preparedNamespace = ({ tls }: TestCluster) => [
  {
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name: NAMESPACE, labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } },
  },
  { ...inRelease('v1', 'ConfigMap', 'kube-root-ca.crt'), data: { 'ca.crt': tls.cert } },
];

async function runJob(cluster: TestCluster, job, whileRunning) {
  const { command, env, root } = await layOutPod(cluster, job);
  await whileRunning?.(job);
  const result = await run(command[0], command.slice(1), { env });
  rmSync(root, { recursive: true });
  const now = new Date().toISOString();
  const types = result.code === 0 ? ['SuccessCriteriaMet', 'Complete'] : ['FailureTarget', 'Failed'];
  const status = {
    startTime: now,
    ...(result.code === 0 ? { completionTime: now, succeeded: 1 } : { failed: 1 }),
    conditions: types.map((type) => ({ type, status: 'True', lastTransitionTime: now })),
  };
  await cluster.patch(job, { status }, 'status');
  return { name: job.metadata.name, ...result };
}

/** Runs helm, and plays the job controller's part: each hook's own command runs with its own account's token. */
export async function helm(cluster: TestCluster, args: string, whileRunning?: (job) => unknown) {
  let result;
  void cluster.sh(`helm --namespace ${NAMESPACE} ${args} --timeout 120s`).then((done) => (result = done));
  const jobs = [];
  while (!result) {
    for (const job of await cluster.list({ apiVersion: 'batch/v1', kind: 'Job' })) {
      if (!job.status.conditions) jobs.push(await runJob(cluster, job, whileRunning));
    }
    await sleep(100);
  }
  return { ...result, jobs };
}
