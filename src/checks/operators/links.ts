import type { Ref } from '../../cluster/ref';
import type { Link } from '../check';

export const operatorRef = (name: string): Ref<'ClusterOperator'> => ({ kind: 'ClusterOperator', name });

/** The findings that say an operator is down or degraded. */
export const toTrouble = (name: string, likely = false): Link => ({
  about: operatorRef(name),
  checks: ['operators/unavailable', 'operators/degraded'],
  likely,
});

export const toBlock = (name: string): Link => ({ about: operatorRef(name), checks: ['operators/not-upgradeable'] });
