import type { Finding } from './report';

export interface Acceptance {
  finding: string;
  /** Of the evidence that was accepted. */
  fingerprint: string;
  reason: string;
  expires: string;
  /** Who accepted it, where that is known. */
  by?: string;
}

/** Marks the findings whose acceptance still holds. */
export function markAccepted(findings: Finding[], acceptances: readonly Acceptance[], now: number): Finding[] {
  const current = new Map(
    acceptances.filter(({ expires }) => Date.parse(expires) > now).map((each) => [each.finding, each]),
  );
  return findings.map((finding) => {
    const accepted = current.get(finding.id);
    return accepted?.fingerprint === finding.fingerprint ? { ...finding, accepted } : finding;
  });
}

/** The findings that decide the verdict. Accepting a cause covers its symptoms; nothing covers a refusal. */
export function countedFindings(ordered: readonly Finding[]): Finding[] {
  const covered = new Set<string>();
  return ordered.filter(({ id, accepted, causedBy, enforced }) => {
    if (accepted || (causedBy.length > 0 && causedBy.every((cause) => covered.has(cause)))) covered.add(id);
    return enforced || !covered.has(id);
  });
}
