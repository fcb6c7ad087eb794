import { groupBy } from '../../cluster/collections';
import { condition } from '../../cluster/conditions';
import type { Context } from '../../cluster/context';
import { daemonField, isControlPlane, isReady, poolOf } from '../../cluster/nodes';
import type { Node } from '../../cluster/objects/nodes';
import { refTo } from '../../cluster/ref';
import { durationText, MINUTE } from '../../cluster/time';
import { inspectDownPlan } from '../../plans/nodes/inspect-down';
import { pausePlan } from '../../plans/pools/pause';
import type { PlanRef } from '../../plans/plan';
import { defineCheck, type Observation } from '../check';
import { conditionEvidence } from '../evidence';
import { foldAlike, type Foldable } from './fold';
import { daemonEvidence, isDown, isJoining, isMidUpdate, isRebooting, judgedNodes, readyAge } from './node-state';
import { complaints, explainedByOutage, notReadyIn } from './operator-links';

/** The pool that could take the same change to more nodes: the node's own, or the workers after a master. */
function pauses({ snapshot, update }: Context, node: Node | undefined): PlanRef[] {
  const own = node && !isControlPlane(node);
  if (own ? !isMidUpdate(node) : !update.updating || update.installing) return [];
  const pool = own ? poolOf(snapshot, node.metadata.name) : snapshot.get('MachineConfigPool', 'worker');
  return pool?.status?.machineCount ? [pausePlan.for({ pool: pool.metadata.name })] : [];
}

function titleOf(context: Context, node: Node): string {
  const { t } = context;
  const values = { node: node.metadata.name };
  if (isRebooting(context, node)) return t('Control-plane node {{node}} is rebooting for an update', values);
  if (isMidUpdate(node)) return t('Node {{node}} has not come back from its update', values);
  if (isJoining(context, node)) return t('New node {{node}} is not Ready yet', values);
  return isControlPlane(node)
    ? t('Control-plane node {{node}} is not Ready', values)
    : t('Node {{node}} is not Ready', values);
}

function detailOf(context: Context, node: Node): string {
  const { t, platform } = context;
  const age = readyAge(context, node);
  const silent = condition(node, 'Ready')?.status === 'Unknown';
  return [
    age !== undefined && t('It has not been Ready for {{duration}}.', { duration: durationText(t, age) }),
    isRebooting(context, node) && t('That is a normal time for a reboot. The operators recover when it is back.'),
    isDown(context, node) &&
      silent &&
      t('Its kubelet is silent, so the reason is in its journal: use SSH or its console.'),
    isDown(context, node) && platform === 'openshift' && t('Its pool cannot finish an update without it.'),
    isControlPlane(node) && t('Do not drain or reboot another control-plane node until it is back.'),
  ]
    .filter(Boolean)
    .join(' ');
}

function severityOf(context: Context, node: Node): Observation['severity'] {
  if (isRebooting(context, node)) return 'info';
  const stalls = context.platform === 'openshift' || isControlPlane(node);
  return stalls && isDown(context, node) ? 'blocker' : 'warning';
}

function observe(context: Context, node: Node): Foldable[] {
  const { name } = node.metadata;
  const controlPlane = isControlPlane(node);
  const settling = isJoining(context, node) && (readyAge(context, node) ?? 0) < 15 * MINUTE;
  if (settling) return [];
  const rebooting = isRebooting(context, node);
  const links = explainedByOutage(context, name, controlPlane);
  const explains = isDown(context, node) ? links : links.filter(({ likely }) => !likely);
  // A normal reboot is worth a note only as the reason for operators' complaints.
  if (rebooting && explains.length === 0) return [];
  const ref = refTo('Node', node);
  const ready = condition(node, 'Ready');
  return [
    {
      severity: severityOf(context, node),
      title: titleOf(context, node),
      detail: detailOf(context, node),
      resources: [ref],
      evidence: [
        ...conditionEvidence(ref, ready),
        ...(isMidUpdate(node) ? daemonEvidence(node, 'state', 'currentConfig', 'desiredConfig') : []),
      ],
      error: ready?.message,
      explains,
      plans: [inspectDownPlan.for({ node: name }), ...(rebooting ? [] : pauses(context, node))],
      fault: controlPlane ? undefined : `${ready?.reason} ${isMidUpdate(node) && daemonField(node, 'desiredConfig')}`,
    },
  ];
}

/** Control-plane nodes that only the operators tell of: the Node was deleted, or the nodes could not be read. */
function unlisted(context: Context): Observation[] {
  const { t, snapshot } = context;
  const reports = complaints(context).flatMap((complaint) =>
    notReadyIn(complaint.message).map((report) => ({ ...report, complaint })),
  );
  return [...groupBy(reports, ({ node }) => (snapshot.get('Node', node) ? undefined : node))].map(([node, group]) => ({
    severity: 'blocker',
    title: t('Control-plane node {{node}} is not Ready', { node }),
    detail: t(
      'These operators say so: {{operators}}. The node is not among the Node objects that were read. Do not drain or reboot another control-plane node until it is back or replaced.',
      { operators: [...new Set(group.map(({ complaint }) => complaint.operator.name))].join(', ') },
    ),
    resources: [{ kind: 'Node', name: node }],
    evidence: group.flatMap(({ complaint }) => conditionEvidence(complaint.operator, complaint.condition)),
    error: group[0]?.why || undefined,
    explains: explainedByOutage(context, node, true),
    plans: [inspectDownPlan.for({ node }), ...pauses(context, undefined)],
  }));
}

export const notReady = defineCheck({
  id: 'nodes/not-ready',
  title: (t) => t('Nodes are Ready'),
  canBlock: true,
  anyPlatform: true,
  needs: [],
  run(context) {
    const found = judgedNodes(context).flatMap((node) => (isReady(node) ? [] : observe(context, node)));
    return [...foldAlike(context, 'nodes/not-ready', found), ...unlisted(context)];
  },
});
