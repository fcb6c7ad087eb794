import { symptomsByCause } from '../../report/causes';
import type { Finding } from '../../report/report';

export interface FindingTree {
  finding: Finding;
  /** The link to the cause above it is suggested by the evidence, not proved. */
  likely: boolean;
  symptoms: FindingTree[];
}

/** Each cause with all that it explains. A symptom of two causes is under both, but only once under each. */
export function findingTrees(findings: readonly Finding[]): FindingTree[] {
  const symptoms = symptomsByCause(findings);
  const grow = (finding: Finding, likely: boolean, placed: Set<Finding>): FindingTree => {
    const own = (symptoms.get(finding.id) ?? []).filter((symptom) => !placed.has(symptom));
    own.forEach((symptom) => placed.add(symptom));
    return {
      finding,
      likely,
      symptoms: own.map((symptom) => grow(symptom, symptom.likelyCausedBy.includes(finding.id), placed)),
    };
  };
  return findings.filter(({ causedBy }) => causedBy.length === 0).map((cause) => grow(cause, false, new Set()));
}

/** The cause first. */
export const allFindings = ({ finding, symptoms }: FindingTree): Finding[] => [
  finding,
  ...symptoms.flatMap(allFindings),
];

export const anyFinding = (tree: FindingTree, test: (finding: Finding) => boolean): boolean =>
  test(tree.finding) || tree.symptoms.some((symptom) => anyFinding(symptom, test));

export const involves = (tree: FindingTree, kind: string, name: string): boolean =>
  anyFinding(tree, ({ resources }) => resources.some((ref) => ref.kind === kind && ref.name === name));
