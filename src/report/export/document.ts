import { groupBy } from '../../cluster/collections';
import type { Translate } from '../../cluster/translate';
import type { CheckResult, Report } from '../report';
import { list, note, present, section, table, type Block, type Document, type Optional } from './blocks';
import { findingBlocks } from './finding-blocks';
import { manualSection, progressSection, routeSection } from './outlook-blocks';
import { timeText, verdictBadge } from './words';

export const clusterName = (t: Translate, { cluster, origin }: Pick<Report, 'cluster' | 'origin'>): string =>
  cluster.name ?? cluster.id ?? origin.label ?? t('Unnamed cluster');

function factsBlock(t: Translate, report: Report): Block {
  const { cluster, origin, target, time } = report;
  const source =
    origin.type === 'saved'
      ? t('Saved data, not the live cluster: {{label}}', { label: origin.label ?? '' })
      : present(t('Live cluster'), origin.label).join(': ');
  const facts = present<[string, string]>(
    cluster.name && [t('Cluster'), cluster.name],
    cluster.id && [t('Cluster ID'), cluster.id],
    [t('Version'), present(cluster.version ?? t('Unknown'), cluster.channel && `(${cluster.channel})`).join(' ')],
    [t('Target'), target ?? t('None on offer')],
    [t('As of'), timeText(time)],
    [t('Source'), source],
  );
  return { type: 'facts', facts };
}

function gapsSection(t: Translate, { origin, stale, outlookProblems }: Report): Optional<Block> {
  const lines = [
    ...(origin.problems ?? []).map(({ file, message }) => `${file}: ${message}`),
    ...stale.map(({ kind, since }) =>
      t('{{what}} is out of date since {{since}}', { what: kind, since: since ?? '?' }),
    ),
    ...Object.values(outlookProblems),
  ];
  return section(t('Data that could not be used'), list(lines));
}

function checksSection(t: Translate, { checks }: Report, full: boolean): Optional<Block> {
  const having = (outcome: CheckResult['outcome']) => checks.filter((check) => check.outcome === outcome);
  const byReason = (own: CheckResult[]) =>
    [...groupBy(own, ({ reason }) => reason ?? '')].map(([reason, group]) => [
      group.map(({ title }) => title).join('\n'),
      reason,
    ]);
  const titles = (own: CheckResult[]) => own.map(({ title }) => title);
  const unknown = byReason(checks.filter(({ complete }) => !complete));
  const counts = t('{{passed}} passed, {{failed}} failed, {{unknown}} unknown, {{skipped}} skipped.', {
    passed: having('pass').length,
    failed: having('fail').length,
    unknown: having('unknown').length,
    skipped: having('skipped').length,
  });
  const unknownLines = unknown.map(([own = '', reason]) => `${own.replaceAll('\n', '; ')}: ${reason}`);
  if (!full) return section(t('Checks'), note(counts), list(unknownLines, t('Unknown, wholly or in part')));
  return section(
    t('Checks'),
    note(counts),
    section(t('Failed'), list(titles(having('fail')))),
    section(t('Unknown, wholly or in part'), table([t('Check'), t('Why')], unknown)),
    section(t('Passed'), list(titles(having('pass')))),
    section(t('Skipped'), table([t('Check'), t('Why')], byReason(having('skipped')))),
  );
}

export interface Additions {
  /** Straight after the verdict. */
  first?: Optional<Block>[];
  /** After the findings. */
  details?: Optional<Block>[];
  /** Every check by name and more of each long list, as an export wants and a terminal does not. */
  full?: boolean;
}

export function reportDocument(
  t: Translate,
  report: Report,
  { first = [], details = [], full = false }: Additions,
): Document {
  const name = clusterName(t, report);
  return {
    title: t('Upgrade readiness: {{cluster}}', { cluster: name }),
    footer: present(name, report.cluster.version, timeText(report.time)).join(' · '),
    blocks: present(
      { type: 'verdict', badge: verdictBadge(t, report.verdict), text: report.summary },
      factsBlock(t, report),
      gapsSection(t, report),
      ...first,
      section(t('Findings'), ...findingBlocks(t, report.findings, full ? 25 : 5)),
      progressSection(t, report),
      routeSection(t, report),
      ...details,
      manualSection(t, report),
      checksSection(t, report, full),
    ),
  };
}
