import { groupBy } from '../../cluster/collections';
import type { Observation } from '../check';

/** A node's finding, and the rendered config that it is about. */
export interface AboutConfig {
  config: string | undefined;
  observation: Observation;
}

/** Nodes that one rendered config has harmed alike get one cause above them, which starts with the first node's plans. */
export function withSharedFault(
  check: string,
  found: AboutConfig[],
  words: (values: { config: string; nodes: number }) => Pick<Observation, 'title' | 'detail'>,
): Observation[] {
  const shared = [...groupBy(found, ({ config }) => config)].flatMap(([config, group]): Observation[] => {
    const [first, second] = group.map(({ observation }) => observation);
    if (!first || !second) return [];
    const nodes = group.map(({ observation }) => observation.resources[0]);
    return [
      {
        severity: first.severity,
        ...words({ config, nodes: nodes.length }),
        resources: [{ kind: 'MachineConfig', name: config }, ...nodes],
        evidence: first.evidence,
        explains: nodes.map((about) => ({ about, checks: [check] })),
        plans: first.plans,
      },
    ];
  });
  return [...shared, ...found.map(({ observation }) => observation)];
}
