import type { Context } from '../../cluster/context';
import { addressOf, isDegraded, isReady, MCO_NAMESPACE, poolOf } from '../../cluster/nodes';
import type { Snapshot } from '../../cluster/snapshot';
import { withNodeUpdated, withPoolStatus } from '../../machine-config/pool-status';
import type { Action, NodeAction } from '../action';
import { oc, ocGet } from '../actions';
import type { PlanBody, Step } from '../plan';
import type { Script } from '../script';

/** A step that only looks. */
export const look = (id: string, action: Action, words: { title: string; why: string; see: string }): Step => ({
  id,
  title: words.title,
  why: words.why,
  action,
  verify: { text: words.see },
});

export const evidencePlan = (title: string, summary: string, steps: Step[]): PlanBody => ({
  title,
  summary,
  risk: 'low',
  origin: 'documentation',
  purpose: 'evidence',
  steps,
});

/** A debug pod needs a kubelet, so a node that is not Ready is reached over SSH. */
export function onNode({ snapshot }: Context, name: string, script: Script, changes = false): NodeAction {
  const node = snapshot.get('Node', name);
  const ssh = isReady(node) ? undefined : node ? addressOf(node) : name;
  return { type: 'node', node: name, ssh, script, changes };
}

export const podsOn = (node: string): Action =>
  oc('get', 'pods', '--all-namespaces', '-o', 'wide', `--field-selector=spec.nodeName=${node}`);

export const controllerLog = (): Action =>
  oc(
    'logs',
    '-n',
    MCO_NAMESPACE,
    '-l',
    'k8s-app=machine-config-controller',
    '-c',
    'machine-config-controller',
    '--tail=200',
  );

/** The node has reached its pool's target, and the pool says so. */
export function withNodeRecovered(snapshot: Snapshot, name: string): Snapshot {
  const pool = poolOf(snapshot, name)?.metadata.name;
  return pool ? withPoolStatus(withNodeUpdated(snapshot, name), pool) : snapshot;
}

export function awaitDaemonStep({ snapshot, t }: Context, name: string): Step {
  const state = '{.metadata.annotations.machineconfiguration\\.openshift\\.io/state}';
  return {
    ...look('await-daemon', ocGet({ kind: 'Node', name }, state), {
      title: t('Wait for the daemon to try again'),
      why: t('It retries about once a minute. If the node is behind its pool, it then drains and reboots.'),
      see: t('It prints Working, and in the end Done.'),
    }),
    done: !isDegraded(snapshot.get('Node', name)),
    effect: (after) => withNodeRecovered(after, name),
  };
}
