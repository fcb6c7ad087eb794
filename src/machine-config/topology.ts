import type { Context } from '../cluster/context';

/** The only node of a cluster has nowhere to send its pods, and the operator does not drain it either. */
export function isSingleNode({ snapshot, want }: Context): boolean {
  want({ kind: 'Infrastructure' });
  const topology = snapshot.get('Infrastructure', 'cluster')?.status?.controlPlaneTopology;
  return topology
    ? topology === 'SingleReplica'
    : snapshot.knows({ kind: 'Node' }) && snapshot.list('Node').length === 1;
}
