import { digest } from '../cluster/digest';
import type { KubeObject, Labels, OwnerReference } from '../cluster/objects/meta';
import type { Pod, PodSpec } from '../cluster/objects/workloads';
import { scaled } from '../cluster/quantity';
import type { Snapshot } from '../cluster/snapshot';
import { INSTALLED, make } from './build';

export const ownedBy = ({ apiVersion, kind, metadata: { name, uid } }: KubeObject): OwnerReference[] => [
  { apiVersion, kind, name, uid, controller: true },
];

export const runningPod = (metadata: Pod['metadata'], spec: PodSpec): Pod =>
  make('Pod', metadata, {
    spec,
    status: {
      phase: 'Running',
      conditions: ['PodScheduled', 'Ready'].map((type) => ({ type, status: 'True', lastTransitionTime: INSTALLED })),
    },
  });

export interface DeploymentOptions {
  namespace: string;
  name: string;
  /** One running replica on each. */
  nodes: string[];
  requests?: Labels;
  labels?: Labels;
  podSpec?: PodSpec;
  budget?: { minAvailable?: number | string; maxUnavailable?: number | string };
}

/** Adds a Deployment with its ReplicaSet, its pods and, if asked, its budget. */
export function withDeployment(snapshot: Snapshot, options: DeploymentOptions): Snapshot {
  const {
    namespace,
    name,
    nodes,
    budget,
    labels = { app: name },
    requests = { cpu: '100m', memory: '256Mi' },
  } = options;
  const replicas = nodes.length;
  const containers = [{ name, image: `registry.example.com/${namespace}/${name}:1.8.2`, resources: { requests } }];
  const podSpec = { containers, ...options.podSpec };
  const spec = { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: podSpec } };
  const status = { observedGeneration: 1, replicas, readyReplicas: replicas, availableReplicas: replicas };
  const strategy = { type: 'RollingUpdate', rollingUpdate: { maxSurge: '25%', maxUnavailable: '25%' } };
  const deployment = make(
    'Deployment',
    { namespace, name, labels },
    { spec: { ...spec, strategy }, status: { ...status, updatedReplicas: replicas } },
  );
  const setName = `${name}-${digest(name, 10)}`;
  const set = make(
    'ReplicaSet',
    { namespace, name: setName, labels, ownerReferences: ownedBy(deployment) },
    { spec, status },
  );
  const pods = nodes.map((nodeName, index) =>
    runningPod(
      { namespace, name: `${setName}-${digest(`${name}${index}`, 5)}`, labels, ownerReferences: ownedBy(set) },
      { ...podSpec, nodeName },
    ),
  );
  const running = snapshot
    .with('Deployment', deployment)
    .with('ReplicaSet', set)
    .with('Pod', ...pods);
  if (!budget) return running;

  const desiredHealthy =
    budget.minAvailable === undefined
      ? replicas - scaled(budget.maxUnavailable ?? 0, replicas, Math.ceil)
      : scaled(budget.minAvailable, replicas, Math.ceil);
  const disruptionsAllowed = Math.max(0, replicas - desiredHealthy);
  const budgetStatus = {
    observedGeneration: 1,
    expectedPods: replicas,
    currentHealthy: replicas,
    desiredHealthy,
    disruptionsAllowed,
  };
  return running.with(
    'PodDisruptionBudget',
    make(
      'PodDisruptionBudget',
      { namespace, name },
      { spec: { selector: spec.selector, ...budget }, status: budgetStatus },
    ),
  );
}
