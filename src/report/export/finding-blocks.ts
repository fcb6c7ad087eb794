import { refKey } from '../../cluster/ref';
import type { Translate } from '../../cluster/translate';
import { symptomsByCause } from '../causes';
import type { Finding } from '../report';
import { list, note, paragraph, present, type Badge, type Block, type Optional } from './blocks';
import { planBlock, planTitle } from './plan-blocks';
import { refText, severityBadge, timeText } from './words';

function acceptanceText(t: Translate, { accepted, enforced }: Finding): string | undefined {
  if (!accepted) return undefined;
  const values = { expires: timeText(accepted.expires), reason: accepted.reason };
  return present(
    t('Until {{expires}}: {{reason}}', values),
    accepted.by && `(${accepted.by})`,
    enforced && t('It still counts, because the cluster itself refuses the update.'),
  ).join(' ');
}

function evidenceBlock(t: Translate, { evidence }: Finding): Optional<Block> {
  const quotes = evidence.map(({ resource, field, value, time }) => ({
    source: present(refText(resource), field, time && timeText(time)).join(', '),
    text: value,
  }));
  return quotes.length > 0 && { type: 'quotes', label: t('Evidence'), quotes };
}

/** `role` stands in for the severity of a symptom, which is its cause's. */
export function findingBadge(t: Translate, { severity, accepted, enforced }: Finding, role?: string): Badge {
  const { tone, word } = role ? ({ tone: 'neutral', word: role } as const) : severityBadge(t, severity);
  if (!accepted) return { tone, word };
  return { tone: enforced ? tone : 'neutral', word: t('{{severity}}, accepted', { severity: word }) };
}

const OTHERS_NAMED = 8;

function involvedText(t: Translate, { resources, evidence }: Finding): string {
  const quoted = new Set(evidence.map(({ resource }) => refKey(resource)));
  const others = resources.filter((ref) => !quoted.has(refKey(ref)));
  const shown = others.slice(0, OTHERS_NAMED).map(refText).join(', ');
  const more = others.length - OTHERS_NAMED;
  return more > 0 ? t('{{shown}}; and {{more}} more', { shown, more }) : shown;
}

/** A to Z, then AA: findings and steps have the numbers. */
const letterOf = (index: number): string =>
  (index >= 26 ? letterOf(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));

/**
 * Each cause with its symptoms beneath it, and apart from them the plans, which run to pages. What belongs in several
 * places is written once. Past `inFull` symptoms of one cause, only their titles are given.
 */
export function findingBlocks(
  t: Translate,
  findings: readonly Finding[],
  inFull: number,
): { causes: Block[]; plans: Block[] } {
  const symptomsOf = symptomsByCause(findings);
  const numbers = new Map<string, string>();
  const letters = new Map<string, string>();
  const plans: Block[] = [];

  const planTitles = (finding: Finding, number: string): string[] =>
    finding.plans.map((plan) => {
      const key = JSON.stringify([plan.id, plan.params]);
      const letter = letters.get(key) ?? letterOf(letters.size);
      if (!letters.has(key)) plans.push(planBlock(t, plan, letter, number));
      letters.set(key, letter);
      return planTitle(t, plan, letter);
    });

  function symptomBlocks(cause: Finding, number: string): Optional<Block>[] {
    const symptoms = symptomsOf.get(cause.id) ?? [];
    const blocks = symptoms.slice(0, inFull).map((symptom, index) => {
      const earlier = numbers.get(symptom.id);
      if (!earlier) return findingBlock(symptom, `${number}.${index + 1}`, cause.id);
      return note(t('It also causes finding {{number}}: {{title}}', { number: earlier, title: symptom.title }));
    });
    const titles = symptoms.slice(inFull).map(({ title }) => title);
    return [...blocks, list(titles, t('It also causes'))];
  }

  function findingBlock(finding: Finding, number: string, cause?: string): Block {
    numbers.set(finding.id, number);
    const { severity, error } = finding;
    const role = cause && (finding.likelyCausedBy.includes(cause) ? t('Likely symptom') : t('Symptom'));
    const acceptance = acceptanceText(t, finding);
    const involved = involvedText(t, finding);
    return {
      type: 'section',
      title: `${number}${cause ? '' : '.'} ${finding.title}`,
      badge: findingBadge(t, finding, role),
      blocks: present(
        paragraph(finding.detail),
        acceptance && paragraph(acceptance, t('Accepted')),
        evidenceBlock(t, finding),
        error && !finding.evidence.some(({ value }) => value === error) && paragraph(error, t('Innermost error')),
        involved && paragraph(involved, t('Involves')),
        list(finding.ruledOut, t('Ruled out')),
        !cause && severity !== 'info' && note(t('ID: {{id}}', { id: finding.id })),
        list(planTitles(finding, number), t('What to do')),
        ...symptomBlocks(finding, number),
      ),
    };
  }

  const causes = findings
    .filter(({ causedBy }) => causedBy.length === 0)
    .map((cause, index) => findingBlock(cause, `${index + 1}`));
  return { causes, plans };
}
