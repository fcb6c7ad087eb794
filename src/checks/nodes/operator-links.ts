import type { Context } from '../../cluster/context';
import type { Condition } from '../../cluster/objects/meta';
import type { ClusterOperator } from '../../cluster/objects/version';
import type { Ref } from '../../cluster/ref';
import { derived } from '../../cluster/snapshot';
import type { Link } from '../check';

export const OPERATOR_FAULTS = ['operators/unavailable', 'operators/degraded'];

/** A condition by which an operator says that something is wrong, and the check that reports it. */
export interface Complaint {
  operator: Ref<'ClusterOperator'>;
  check: string;
  condition: Condition;
  message: string;
}

const CHECK_BY_STATE: Record<string, string> = {
  'Available=False': 'operators/unavailable',
  'Degraded=True': 'operators/degraded',
  'Upgradeable=False': 'operators/not-upgradeable',
};

const complaintsOf = ({ metadata: { name }, status }: ClusterOperator): Complaint[] =>
  (status?.conditions ?? []).flatMap((condition) => {
    const check = CHECK_BY_STATE[`${condition.type}=${condition.status}`];
    const operator = { kind: 'ClusterOperator', name } as const;
    return check ? [{ operator, check, condition, message: condition.message ?? '' }] : [];
  });

const allComplaints = derived(['ClusterOperator'], (snapshot) =>
  snapshot.list('ClusterOperator').flatMap(complaintsOf),
);

export function complaints(context: Context): Complaint[] {
  if (context.platform === 'openshift') context.want({ kind: 'ClusterOperator' });
  return allComplaints(context.snapshot);
}

export const linkTo = ({ operator, check }: Complaint, likely = false): Link => ({
  about: operator,
  checks: [check],
  likely,
});

/** The control-plane nodes that a static-pod operator calls not ready, in the words of library-go's node controller. */
export const notReadyIn = (message: string): { node: string; why: string }[] =>
  [
    ...message.matchAll(
      /node "([a-z0-9][a-z0-9.-]*)" not ready(?: since [^\n]{1,60}? because ([^\n]*?))?(?=, node "|\n|$)/g,
    ),
  ].map(([, node = '', why = '']) => ({ node, why }));

// What operators say when a DaemonSet or a Deployment is short of a pod, without naming the node.
const SHORT_OF_A_NODE =
  /DaemonSet .*(?:not making progress|not available|is not ready|awaiting)|daemonset .*(?:unavailable|not ready)|waitForDaemonsetRollout/i;
const SHORT_OF_A_MASTER = /\d+ of \d+ requested instances are unavailable/;

/** The machine-config operator finishes its update only when every control-plane node has. */
const WAITING_OPERATOR: Link = {
  about: { kind: 'ClusterOperator', name: 'machine-config' },
  checks: ['operators/stalled'],
  likely: true,
};

/** The operators' complaints that a node which is down accounts for. */
export function explainedByOutage(context: Context, node: string, controlPlane: boolean): Link[] {
  const all = complaints(context);
  const missesMachine = all.some(
    ({ operator, message }) => operator.name === 'control-plane-machine-set' && /Missing \d+ available/.test(message),
  );
  const named = all.flatMap((complaint) => {
    const { message, operator } = complaint;
    const lines = message.split('\n');
    if (lines.some((line) => line.includes(`"${node}" not ready`) || line.includes(` ${node} is unhealthy`))) {
      return [linkTo(complaint)];
    }
    const masterShortage =
      operator.name === 'control-plane-machine-set' ? missesMachine : SHORT_OF_A_MASTER.test(message);
    return SHORT_OF_A_NODE.test(message) || (controlPlane && masterShortage) ? [linkTo(complaint, true)] : [];
  });
  return controlPlane ? [...named, WAITING_OPERATOR] : named;
}
