import type { Context } from '../cluster/context';
import { daemonField, isCordoned, isReady, phaseOf, poolOf, type NodePhase } from '../cluster/nodes';

export interface NodeSummary {
  name: string;
  pool: string | null;
  phase: NodePhase;
  ready: boolean;
  cordoned: boolean;
  currentConfig: string | null;
  desiredConfig: string | null;
  /** `booted` is null if unknown. */
  kernelArguments: { booted: string[] | null; missing: string[]; extra: string[] };
}

export const nodeSummaries = ({ snapshot }: Context): NodeSummary[] =>
  snapshot.list('Node').map((node) => {
    const pool = poolOf(snapshot, node.metadata.name);
    return {
      name: node.metadata.name,
      pool: pool?.metadata.name ?? null,
      phase: phaseOf(node, pool),
      ready: isReady(node),
      cordoned: isCordoned(node),
      currentConfig: daemonField(node, 'currentConfig') ?? null,
      desiredConfig: daemonField(node, 'desiredConfig') ?? null,
      kernelArguments: { booted: null, missing: [], extra: [] },
    };
  });
