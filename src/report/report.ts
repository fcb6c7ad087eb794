import type { Evidence, Severity } from '../checks/check';
import type { Need } from '../cluster/need';
import type { Ref } from '../cluster/ref';
import type { Origin } from '../cluster/snapshot';
import type { Target } from '../cluster/update';
import type { Acceptance } from './acceptance';
import type { NodeSummary } from './node-summaries';
import type { Outlook } from './outlook';
import type { PlanView } from './plan-view';
import type { PoolSummary } from './pool-summaries';

export type Verdict = 'ready' | 'warnings' | 'blocked' | 'incomplete';

export interface Finding {
  /** The same from run to run. */
  id: string;
  check: string;
  severity: Severity;
  title: string;
  detail: string;
  resources: Ref[];
  evidence: Evidence[];
  /** Ids; empty for a cause. */
  causedBy: string[];
  /** Those of `causedBy` that the evidence suggests and does not prove. */
  likelyCausedBy: string[];
  enforced: boolean;
  error?: string;
  ruledOut: string[];
  plans: PlanView[];
  /** Changes when the evidence does. */
  fingerprint: string;
  accepted?: Acceptance;
}

export interface CheckResult {
  id: string;
  title: string;
  outcome: 'pass' | 'fail' | 'unknown' | 'skipped';
  /** Why it was skipped, or what it could not see. A failed check can have one too. */
  reason?: string;
  canBlock: boolean;
  /** It saw all that it needs. */
  complete: boolean;
  /** Some of what it needs is still being read. */
  pending: boolean;
}

/** The JSON of `check`, and all that a page or an export shows. It is masked. */
export interface Report extends Outlook {
  schemaVersion: 1;
  time: string;
  origin: Origin;
  cluster: {
    id: string | null;
    name: string | null;
    version: string | null;
    channel: string | null;
    updating: boolean;
    platform: 'openshift' | 'kubernetes';
  };
  target: string | null;
  targetDetail: Target | null;
  targets: Target[];
  verdict: Verdict;
  /** The verdict in one sentence. */
  summary: string;
  /** Worst first, and each cause before its symptoms. */
  findings: Finding[];
  checks: CheckResult[];
  pools: PoolSummary[];
  nodes: NodeSummary[];
  /** What was once read and may no longer be true. */
  stale: { kind: string; since?: string; reason?: string }[];
}

export interface Assessment {
  report: Report;
  /** All that the report rests on, read or not. */
  needs: Need[];
  /** Those of `needs` that are still to be read. */
  pending: Need[];
}
