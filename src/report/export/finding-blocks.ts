import { refKey } from '../../cluster/ref';
import type { Translate } from '../../cluster/translate';
import { symptomsByCause } from '../causes';
import type { PlanView, StepView } from '../plan-view';
import type { Finding } from '../report';
import { command, list, note, paragraph, present, type Block, type Optional } from './blocks';
import { originText, refText, riskText, severityBadge, timeText, verdictBadge } from './words';

function stepBlock(t: Translate, step: StepView, index: number): Block {
  const { node = '', connect, verifyCommand, undo, irreversible } = step;
  const checkHere = step.verifyWhere === step.where ? undefined : step.verifyWhere;
  const title = t('Step {{number}}: {{title}}', { number: index + 1, title: step.title });
  const blocks = present(
    paragraph(step.why),
    ...step.cautions.map((caution) => paragraph(caution, t('Caution'))),
    connect && command(connect, t('Open a shell on {{node}}', { node })),
    command(step.command, step.where === 'node' ? t('Run on the node') : undefined),
    paragraph(step.verify, t('Verify')),
    verifyCommand &&
      command(verifyCommand, checkHere && (checkHere === 'node' ? t('On the node') : t('On your workstation'))),
    undo && command(undo, t('Undo')),
    !undo && irreversible && paragraph(irreversible, t('No undo')),
  );
  const badge = step.risk === 'low' ? undefined : ({ tone: 'warning', word: riskText(t, step.risk) } as const);
  return { type: 'section', title, badge, blocks };
}

function planBlock(t: Translate, plan: PlanView, title: string): Block {
  const outcome =
    plan.leadsTo &&
    t('Played on a copy of this cluster, it leads to: {{verdict}}.', { verdict: verdictBadge(t, plan.leadsTo).word });
  return {
    type: 'section',
    title: `${title} (${riskText(t, plan.risk)})`,
    blocks: [
      paragraph(plan.summary),
      note(present(originText(t, plan.origin), outcome).join(' ')),
      ...plan.steps.map((step, index) => stepBlock(t, step, index)),
    ],
  };
}

export function acceptanceText(t: Translate, { accepted, enforced }: Finding): string | undefined {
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

const OTHERS_NAMED = 8;

function involvedText(t: Translate, { resources, evidence }: Finding): string {
  const quoted = new Set(evidence.map(({ resource }) => refKey(resource)));
  const others = resources.filter((ref) => !quoted.has(refKey(ref)));
  const shown = others.slice(0, OTHERS_NAMED).map(refText).join(', ');
  const more = others.length - OTHERS_NAMED;
  return more > 0 ? t('{{shown}}; and {{more}} more', { shown, more }) : shown;
}

/**
 * Each cause with its symptoms beneath it. A plan or a symptom that belongs in several places is written once.
 * Past `inFull` symptoms of one cause, only their titles are given.
 */
export function findingBlocks(t: Translate, findings: readonly Finding[], inFull: number): Block[] {
  const symptomsOf = symptomsByCause(findings);
  const numbers = new Map<string, string>();
  const plansWritten = new Map<string, string>();

  function planBlocks({ plans }: Finding, number: string): Block[] {
    return plans.map((plan, index) => {
      const key = JSON.stringify([plan.id, plan.params]);
      const earlier = plansWritten.get(key);
      const title =
        plans.length > 1
          ? t('Plan {{number}} of {{total}}: {{title}}', { number: index + 1, total: plans.length, title: plan.title })
          : t('Plan: {{title}}', { title: plan.title });
      if (earlier) return note(t('{{title}}. See finding {{number}}.', { title, number: earlier }));
      plansWritten.set(key, number);
      return planBlock(t, plan, title);
    });
  }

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
    const { accepted, enforced, severity, error } = finding;
    const badge = severityBadge(t, severity);
    const role = cause && (finding.likelyCausedBy.includes(cause) ? t('Likely symptom') : t('Symptom'));
    const acceptance = acceptanceText(t, finding);
    const involved = involvedText(t, finding);
    const word = accepted ? t('{{severity}}, accepted', { severity: role || badge.word }) : role || badge.word;
    return {
      type: 'section',
      title: `${number}${cause ? '' : '.'} ${finding.title}`,
      badge: { tone: role || (accepted && !enforced) ? 'neutral' : badge.tone, word },
      blocks: present(
        paragraph(finding.detail),
        acceptance && paragraph(acceptance, t('Accepted')),
        evidenceBlock(t, finding),
        error && !finding.evidence.some(({ value }) => value === error) && paragraph(error, t('Innermost error')),
        involved && paragraph(involved, t('Involves')),
        list(finding.ruledOut, t('Ruled out')),
        !cause && severity !== 'info' && note(t('ID: {{id}}', { id: finding.id })),
        ...planBlocks(finding, number),
        ...symptomBlocks(finding, number),
      ),
    };
  }

  return findings
    .filter(({ causedBy }) => causedBy.length === 0)
    .map((cause, index) => findingBlock(cause, `${index + 1}`));
}
