import { condition } from '../../cluster/conditions';
import type { Context } from '../../cluster/context';
import { refTo } from '../../cluster/ref';
import { defineCheck, type Link, type Observation } from '../check';
import { conditionEvidence } from '../evidence';
import { operatorRef, toTrouble } from './links';
import { messageLines } from './messages';
import { overdueSince } from './patience';
import { judgedOperators } from './trouble';
import { inspectionOf, unreadyPodOf } from './unready-pod';

/** Its update is the reboot of the control plane, which any degraded pool stops and unhealthy etcd holds. */
const poolsAndEtcd = ({ snapshot }: Context): Link[] => [
  ...snapshot.list('MachineConfigPool').map((pool) => ({
    about: refTo('MachineConfigPool', pool),
    checks: pool.metadata.name === 'master' ? ['pools/degraded', 'pools/stalled', 'pools/paused'] : ['pools/degraded'],
  })),
  toTrouble('etcd', true),
];

export const stalledCheck = defineCheck({
  id: 'operators/stalled',
  title: (t) => t('No operator takes too long to update'),
  canBlock: false,
  needs: [{ kind: 'ClusterOperator' }, { kind: 'ClusterVersion' }],
  skip: ({ t, update }) => (update.version && !update.updating ? t('No update is under way.') : undefined),
  run(context) {
    const { t } = context;
    const overdue = judgedOperators(context).filter((operator) => overdueSince(context, operator));
    return overdue.map((operator): Observation => {
      const { name } = operator.metadata;
      const progressing = condition(operator, 'Progressing');
      const lines = messageLines(progressing?.message);
      const unready = unreadyPodOf(context, operator, lines.join(' '));
      const nodes: Link[] = unready?.node
        ? [{ about: { kind: 'Node', name: unready.node }, checks: ['nodes/not-ready'], likely: true }]
        : [];
      return {
        severity: 'warning',
        title: t('Operator {{name}} is taking longer than expected to update', { name }),
        detail: [
          ...lines,
          t('The operators after it wait. On a large cluster it may only be slow: see whether its message changes.'),
        ].join('\n'),
        resources: [operatorRef(name), ...(unready ? [unready.pod] : [])],
        evidence: [...conditionEvidence(operatorRef(name), progressing), ...(unready?.evidence ?? [])],
        error: unready?.error,
        because: [toTrouble(name), ...nodes, ...(name === 'machine-config' ? poolsAndEtcd(context) : [])],
        plans: [inspectionOf(name, unready)],
      };
    });
  },
});
