import { withCondition } from '../cluster/conditions';
import {
  daemonField,
  isDegraded,
  isDone,
  isUnavailable,
  MCO_PREFIX,
  nodesOf,
  poolOf,
  targetConfig,
} from '../cluster/nodes';
import type { Labels } from '../cluster/objects/meta';
import type { Snapshot } from '../cluster/snapshot';

// These play the machine config operator's part, for rehearsals, samples and tests.

/** Sets the daemon's annotations, named without their prefix. */
export const withDaemonFields = (snapshot: Snapshot, node: string, fields: Labels): Snapshot =>
  snapshot.edit({ kind: 'Node', name: node }, ({ metadata }) => {
    const prefixed = Object.entries(fields).map(([field, value]) => [MCO_PREFIX + field, value] as const);
    metadata.annotations = { ...metadata.annotations, ...Object.fromEntries(prefixed) };
  });

/** The node has reached its pool's target, is Ready and is uncordoned. */
export function withNodeUpdated(snapshot: Snapshot, name: string): Snapshot {
  const config = targetConfig(poolOf(snapshot, name)) ?? '';
  const drain = `uncordon-${config}`;
  const fields = { currentConfig: config, desiredConfig: config, desiredDrain: drain, lastAppliedDrain: drain };
  const node = { kind: 'Node', name } as const;
  const updated = withDaemonFields(snapshot, name, { ...fields, state: 'Done', reason: '' }).edit(node, ({ spec }) => {
    delete spec?.unschedulable;
    if (spec?.taints) spec.taints = spec.taints.filter(({ key }) => !key?.startsWith('node.kubernetes.io/'));
  });
  return withCondition(updated, node, {
    type: 'Ready',
    status: 'True',
    reason: 'KubeletReady',
    message: 'kubelet is posting ready status',
  });
}

/** The pool's counts and conditions follow from its nodes. */
export function withPoolStatus(snapshot: Snapshot, name: string, time?: string): Snapshot {
  const nodes = nodesOf(snapshot, name);
  return snapshot.edit({ kind: 'MachineConfigPool', name }, (pool) => {
    const target = targetConfig(pool);
    const updated = nodes.filter((node) => isDone(node) && daemonField(node, 'currentConfig') === target);
    const ready = updated.filter((node) => !isUnavailable(node));
    const degraded = nodes.filter(isDegraded);
    const finished = ready.length === nodes.length;
    const reports = degraded.map(
      (node) => `Node ${node.metadata.name} is reporting: ${JSON.stringify(daemonField(node, 'reason') ?? '')}`,
    );
    const state = (type: string, holds: boolean, message = '') => {
      const status = holds ? 'True' : 'False';
      const before = pool.status?.conditions?.find((candidate) => candidate.type === type);
      const lastTransitionTime =
        before?.status === status ? before.lastTransitionTime : (time ?? before?.lastTransitionTime);
      return { type, status, reason: '', message: holds ? message : '', lastTransitionTime };
    };
    pool.status = {
      ...pool.status,
      observedGeneration: pool.metadata.generation,
      machineCount: nodes.length,
      updatedMachineCount: updated.length,
      readyMachineCount: ready.length,
      unavailableMachineCount: nodes.filter(isUnavailable).length,
      degradedMachineCount: degraded.length,
      configuration: finished ? pool.spec?.configuration : pool.status?.configuration,
      conditions: [
        state('RenderDegraded', false),
        state('NodeDegraded', degraded.length > 0, reports.join(', ')),
        state('Degraded', degraded.length > 0),
        state('Updated', finished, `All nodes are updated with ${target}`),
        state('Updating', !finished && !pool.spec?.paused, `All nodes are updating to ${target}`),
      ],
    };
  });
}

/** Every node of the pool has reached its target. */
export function withPoolUpdated(snapshot: Snapshot, name: string, time?: string): Snapshot {
  const nodes = nodesOf(snapshot, name).map(({ metadata }) => metadata.name);
  return withPoolStatus(nodes.reduce(withNodeUpdated, snapshot), name, time);
}
