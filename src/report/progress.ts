import { innermostError } from '../checks/operators/messages';
import { overdueSince, troubleSeverity, troublesOf, updateStage } from '../checks/operators/patience';
import { compareText } from '../cluster/collections';
import { condition } from '../cluster/conditions';
import type { Context } from '../cluster/context';
import { isDone, phaseOf, poolOf, type NodePhase } from '../cluster/nodes';
import type { Node } from '../cluster/objects/nodes';
import type { ClusterOperator } from '../cluster/objects/version';
import { refTo, type Ref } from '../cluster/ref';
import { ageOf, durationText, MINUTE } from '../cluster/time';
import { CLUSTER_VERSION, clusterVersionOf, listOf } from '../cluster/update';
import { estimateOf, type Estimate } from './time-left';

export interface Stall {
  resource: Ref;
  /** A sentence that names the object. */
  what: string;
  since?: string;
  /** In words; absent where the cluster does not record when it began. */
  duration?: string;
}

export interface NodeProgress {
  name: string;
  pool: string | null;
  /** `paused` is waiting in a paused pool. */
  phase: NodePhase | 'paused';
}

export interface Progress {
  /** `nodes`: the control plane is settled, and pools are still rolling out a release or a config. */
  kind: 'install' | 'update' | 'nodes';
  from: string | null;
  to: string | null;
  /** Null for `nodes`, unless a pool says when it began. */
  startedAt: string | null;
  /** In words. */
  elapsed: string | null;
  operators: { done: string[]; updating: { name: string; since?: string; message?: string }[]; waiting: string[] };
  /** Busy and troubled nodes first. */
  nodes: NodeProgress[];
  stalled: Stall[];
  estimate: Estimate;
}

const PHASES: NodeProgress['phase'][] = [
  'degraded',
  'not-ready',
  'rebooting',
  'updating',
  'draining',
  'waiting',
  'paused',
  'updated',
  'unmanaged',
];

// A drain reports failure after an hour; bare metal can take a quarter of an hour to boot.
const NODE_LIMIT = 30 * MINUTE;

function stall(context: Context, resource: Ref, what: string, since?: string): Stall {
  const age = ageOf(since, context.now);
  return age === undefined ? { resource, what } : { resource, what, since, duration: durationText(context.t, age) };
}

function operatorStalls(context: Context, operator: ClusterOperator): Stall[] {
  const { t } = context;
  const { name } = operator.metadata;
  const ref = refTo('ClusterOperator', operator);
  const trouble = troublesOf(operator).find((each) => troubleSeverity(context, each) === 'blocker');
  if (trouble) {
    const what =
      trouble.type === 'Available'
        ? t('Operator {{name}} is unavailable', { name })
        : t('Operator {{name}} is degraded', { name });
    return [stall(context, ref, what, trouble.lastTransitionTime)];
  }
  const since = overdueSince(context, operator);
  return since ? [stall(context, ref, t('Operator {{name}} has not finished updating', { name }), since)] : [];
}

function nodeStalls(context: Context, node: Node, phase: NodeProgress['phase']): Stall[] {
  const { t } = context;
  const { name } = node.metadata;
  const ref = refTo('Node', node);
  const cordoned = listOf(node.spec?.taints).find(({ key }) => key === 'node.kubernetes.io/unschedulable')?.timeAdded;
  const overdue = (what: string, since?: string) =>
    (ageOf(since, context.now) ?? 0) > NODE_LIMIT ? [stall(context, ref, what, since)] : [];
  switch (phase) {
    case 'degraded':
      return [stall(context, ref, t('Node {{name}} is degraded', { name }), cordoned)];
    case 'draining':
    case 'updating':
      return overdue(t('Node {{name}} has not finished its update', { name }), cordoned);
    case 'rebooting':
    case 'not-ready':
      return overdue(t('Node {{name}} is not Ready', { name }), condition(node, 'Ready')?.lastTransitionTime);
    default:
      return [];
  }
}

function nodePhase({ snapshot, update }: Context, node: Node, newConfigsRendered: boolean): NodeProgress['phase'] {
  const pool = poolOf(snapshot, node.metadata.name);
  const phase = phaseOf(node, pool);
  // Until the machine-config operator has its turn, the config that a pool is at is still the old release's.
  const waiting = phase === 'waiting' || (phase === 'updated' && !newConfigsRendered && !update.installing);
  if (!waiting) return phase;
  return pool?.spec?.paused ? 'paused' : 'waiting';
}

/** The operator updates itself first, and only then renders each pool's config for the new release. */
function hasRenderedRelease({ snapshot, update }: Context, version: string | undefined): boolean {
  const operator = snapshot.get('ClusterOperator', 'machine-config');
  if (!update.updating || !operator) return !update.updating;
  const stage = updateStage(operator, version);
  const moving = () =>
    snapshot
      .list('Node')
      .some((node) => !['updated', 'unmanaged'].includes(phaseOf(node, poolOf(snapshot, node.metadata.name))));
  return stage === 'done' || (stage === 'updating' && moving());
}

function operatorProgress(operators: readonly ClusterOperator[], version: string | undefined): Progress['operators'] {
  const at = (stage: string) => operators.filter((operator) => updateStage(operator, version) === stage);
  const names = (stage: string) => at(stage).map(({ metadata }) => metadata.name);
  const updating = at('updating').map((operator) => {
    const { lastTransitionTime: since, message } = condition(operator, 'Progressing') ?? {};
    return { name: operator.metadata.name, since, message: innermostError(message) };
  });
  return { done: names('done'), updating, waiting: names('waiting') };
}

const rolloutStart = ({ snapshot }: Context): string | undefined =>
  snapshot
    .list('MachineConfigPool')
    .map((pool) => condition(pool, 'Updating'))
    .flatMap((updating) => (updating?.status === 'True' ? (updating.lastTransitionTime ?? []) : []))
    .sort()[0];

/** Null when nothing is being rolled out. */
export function progressOf(context: Context): Progress | null {
  const { t, snapshot, update } = context;
  context.want({ kind: 'Node' });
  context.want({ kind: 'MachineConfigPool' });
  const clusterVersion = clusterVersionOf(snapshot);
  const [current] = listOf(clusterVersion?.status?.history);
  const rendered = hasRenderedRelease(context, current?.version);
  const phased = snapshot.list('Node').map((node) => ({ node, phase: nodePhase(context, node, rendered) }));
  const rolling = phased.some(
    ({ node, phase }) => phase === 'waiting' || (phase !== 'unmanaged' && phase !== 'not-ready' && !isDone(node)),
  );
  if (!update.updating && !rolling) return null;

  const operators = snapshot.list('ClusterOperator');
  const stalled = [
    ...operators.flatMap((operator) => operatorStalls(context, operator)),
    ...phased.flatMap(({ node, phase }) => nodeStalls(context, node, phase)),
  ];
  const failing = condition(clusterVersion, 'Failing');
  if (stalled.length === 0 && failing?.status === 'True' && troubleSeverity(context, failing) === 'blocker') {
    stalled.push(stall(context, CLUSTER_VERSION, t('The release cannot be applied'), failing.lastTransitionTime));
  }
  const startedAt = update.updating ? current?.startedTime : rolloutStart(context);
  const elapsed = ageOf(startedAt, context.now);
  const nodes = phased
    .map(
      ({
        node: {
          metadata: { name },
        },
        phase,
      }) => ({ name, pool: poolOf(snapshot, name)?.metadata.name ?? null, phase }),
    )
    .sort((a, b) => PHASES.indexOf(a.phase) - PHASES.indexOf(b.phase) || compareText(a.name, b.name));
  const progress = {
    kind: update.installing ? ('install' as const) : update.updating ? ('update' as const) : ('nodes' as const),
    from: (update.updating && !update.installing && update.version) || null,
    to: current?.version ?? null,
    startedAt: startedAt ?? null,
    elapsed: elapsed === undefined ? null : durationText(t, elapsed),
    operators: operatorProgress(operators, current?.version),
    nodes,
    stalled,
  };
  return { ...progress, estimate: estimateOf(context, progress) };
}
