import type { Snapshot } from '../../cluster/snapshot';
import type { Translate } from '../../cluster/translate';
import { maskText } from '../../machine-config/mask-text';
import type { Report } from '../report';
import { command, note, present, section, table, type Block, type Document, type Optional } from './blocks';
import { reportDocument } from './document';
import { mapStrings } from './map-strings';
import { timeText } from './words';

/** A step that the wizard sent to the cluster. */
export interface Applied {
  time: string;
  plan: string;
  step: string;
  command: string;
  outcome: string;
}

/** The report, with what a change board wants beside it. It is the JSON export. */
export interface Review extends Report {
  applied: Applied[];
  /** Names and addresses in it are stand-ins. */
  anonymized?: boolean;
}

export function reviewOf(_snapshot: Snapshot, report: Report, applied: readonly Applied[] = []): Review {
  return { ...report, applied: mapStrings([...applied], maskText) };
}

function appliedSection(t: Translate, { applied }: Review): Optional<Block> {
  const blocks = applied.map(({ time, plan, step, command: text, outcome }) => {
    const facts: [string, string][] = [
      [t('Time'), timeText(time)],
      [t('Plan'), plan],
      [t('Outcome'), outcome],
    ];
    return section(step, { type: 'facts', facts }, command(text));
  });
  return section(t('Applied from the page'), ...blocks);
}

function poolsSection(t: Translate, { pools }: Review): Optional<Block> {
  const rows = pools.map(({ name, total, updated, degraded, paused, targetConfig }) => [
    name,
    ...[total, updated, degraded].map(String),
    paused ? t('Yes') : t('No'),
    targetConfig ?? '',
  ]);
  const head = [t('Pool'), t('Nodes'), t('Updated'), t('Degraded'), t('Paused'), t('Target config')];
  return section(t('Pools'), table(head, rows));
}

/** `full` adds what an export wants and a terminal does not. */
export function reviewDocument(t: Translate, review: Review, full: boolean): Document {
  const standIns =
    review.anonymized &&
    note(
      t(
        'Host names, addresses and the cluster ID are replaced by stand-ins, so the commands will not run as they are.',
      ),
    );
  const details = full ? present(appliedSection(t, review), poolsSection(t, review)) : [];
  return reportDocument(t, review, { full, first: [standIns], details });
}
