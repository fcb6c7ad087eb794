import type { Context } from '../../cluster/context';
import { daemonField, isCordoned, MCO_PREFIX, poolOf } from '../../cluster/nodes';
import type { Snapshot } from '../../cluster/snapshot';
import { withPoolStatus } from '../../machine-config/pool-status';
import { changeField, ocGet, pointer, test } from '../actions';
import { definePlan, type Step } from '../plan';

function withoutCordonTaint(snapshot: Snapshot, name: string): Snapshot {
  const untainted = snapshot.edit({ kind: 'Node', name }, ({ spec }) => {
    if (spec?.taints) spec.taints = spec.taints.filter(({ key }) => key !== 'node.kubernetes.io/unschedulable');
  });
  const pool = poolOf(untainted, name);
  return pool ? withPoolStatus(untainted, pool.metadata.name) : untainted;
}

/** On a node that the machine config daemon manages, the patch is refused unless the daemon says Done. */
export function uncordonStep({ snapshot, t }: Context, name: string): Step {
  const target = { kind: 'Node', name } as const;
  const node = snapshot.find(target);
  const managed = daemonField(node, 'state') !== undefined;
  const guards = managed ? [test(pointer('metadata', 'annotations', `${MCO_PREFIX}state`), 'Done')] : [];
  return {
    id: `uncordon-${name}`,
    title: t('Uncordon node {{node}}', { node: name }),
    why: managed
      ? t('Pods can be placed on it again, and it stops counting as unavailable in its pool.')
      : t('Pods can be placed on it again.'),
    ...changeField(target, { path: '/spec/unschedulable', from: true, to: undefined, guards }),
    verify: { text: t('Its status no longer says SchedulingDisabled.'), action: ocGet(target) },
    done: !isCordoned(node),
    effect: (after) => withoutCordonTaint(after, name),
  };
}

export const uncordonPlan = definePlan<{ node: string }>('nodes/uncordon', (context, { node }) => {
  const { t } = context;
  if (!context.snapshot.get('Node', node)) return undefined;
  return {
    title: t('Uncordon node {{node}}', { node }),
    summary: t('Returns the node to service. First make sure that nobody is still working on it.'),
    risk: 'low',
    origin: 'documentation',
    purpose: 'repair',
    steps: [uncordonStep(context, node)],
  };
});
