import { ALL_CHECKS } from '../checks/catalog';
import type { Check } from '../checks/check';
import { uniqueBy } from '../cluster/collections';
import type { Context, Question } from '../cluster/context';
import type { Need } from '../cluster/need';
import type { Snapshot } from '../cluster/snapshot';
import { finish, type Steps } from '../cluster/steps';
import { timestampOf } from '../cluster/time';
import { clusterVersionOf } from '../cluster/update';
import { markAccepted, type Acceptance } from './acceptance';
import { linkCauses } from './causes';
import { createContext } from './create-context';
import { remembered, type Memory } from './memory';
import { nodeSummaries } from './node-summaries';
import { outlookOf } from './outlook';
import { poolSummaries } from './pool-summaries';
import type { Assessment, Report } from './report';
import { runCheck } from './run-check';
import { judge } from './verdict';
import { warmUp } from './warm-up';

export interface AssessOptions extends Question {
  acceptances?: readonly Acceptance[];
  /** Keep one from assessment to assessment, and unchanged parts are not run again. */
  memory?: Memory;
  checks?: readonly Check[];
}

function identityOf(context: Context): Report['cluster'] {
  const { snapshot, update, platform } = context;
  context.want({ kind: 'ClusterVersion' });
  context.want({ kind: 'ClusterOperator' });
  if (platform === 'openshift') context.want({ kind: 'Infrastructure' });
  const spec = clusterVersionOf(snapshot)?.spec;
  const kubelet = platform === 'kubernetes' ? snapshot.list('Node')[0]?.status?.nodeInfo?.kubeletVersion : undefined;
  return {
    id: spec?.clusterID ?? null,
    name: snapshot.get('Infrastructure', 'cluster')?.status?.infrastructureName ?? null,
    version: update.version ?? kubelet ?? null,
    channel: spec?.channel ?? null,
    updating: update.updating,
    platform,
  };
}

function staleParts(snapshot: Snapshot, needs: Need[]): Report['stale'] {
  const stale = needs
    .map((need) => ({ kind: need.kind, ...snapshot.knowledge(need) }))
    .filter(({ state }) => state === 'stale')
    .map(({ kind, since, reason }) => ({ kind, since, reason }));
  return uniqueBy(stale, ({ kind }) => kind);
}

/** Yields between checks. */
export function* assessInSteps(snapshot: Snapshot, options: AssessOptions): Steps<Assessment> {
  const { acceptances = [], memory = new Map(), checks = ALL_CHECKS, ...question } = options;
  const needs = new Map<string, Need>();
  const part: <T>(id: string, run: Parameters<typeof remembered<T>>[2]) => T = (id, run) => {
    const { value, trace } = remembered({ memory, snapshot, question }, id, run);
    trace.needs.forEach((need, key) => needs.set(key, need));
    return value;
  };

  const cluster = part('identity', identityOf);
  try {
    if (!question.scope) yield* warmUp(snapshot);
  } catch {
    // The check that meets the same data says what is wrong with it.
  }
  const runs = [];
  for (const check of checks) {
    runs.push(part(check.id, (context, trace) => runCheck(context, trace, check)));
    yield;
  }
  const nodes = part('nodes', nodeSummaries);
  yield;
  const outlook = part('outlook', outlookOf);
  yield;

  const context = createContext(snapshot, question);
  const findings = markAccepted(linkCauses(runs.flatMap(({ found }) => found)), acceptances, question.now);
  const results = runs.map(({ result }) => result);
  const all = [...needs.values()];
  const report: Report = {
    schemaVersion: 1,
    time: timestampOf(question.now),
    origin: snapshot.origin,
    cluster,
    target: context.target?.version ?? null,
    targetDetail: context.target ?? null,
    targets: context.update.targets,
    ...judge(context, findings, results),
    findings,
    checks: results,
    pools: poolSummaries(snapshot),
    nodes,
    stale: staleParts(snapshot, all),
    ...outlook,
  };
  return { report, needs: all, pending: all.filter((need) => snapshot.knowledge(need).state === 'pending') };
}

export const assess = (snapshot: Snapshot, options: AssessOptions): Assessment =>
  finish(assessInSteps(snapshot, options));
