import { maskedSnapshot } from '../../report/export/mask-snapshot';
import { reviewText } from '../../report/export/formats';
import { reviewOf } from '../../report/export/review';
import { settle } from '../../report/settle';
import { savedSnapshotText } from '../../sources/saved/saved-snapshot';
import type { Readiness } from '../frame/readiness';
import { download } from '../shared/download';
import { appliedTo } from '../wizard/applied-log';
import { fileName } from './file-name';

export const FILE_TYPES = {
  html: { ending: 'html', type: 'text/html' },
  markdown: { ending: 'md', type: 'text/markdown' },
  json: { ending: 'json', type: 'application/json' },
};

export type FileFormat = keyof typeof FILE_TYPES;

/** Waits for what the page is still reading, so that a file never holds a pending check. */
const settled = ({ source, options }: Readiness) => settle(source, { ...options, memory: new Map(options.memory) });

export async function saveReport(readiness: Readiness, format: FileFormat, anonymous: boolean, signal: AbortSignal) {
  const { report, snapshot } = await settled(readiness);
  const review = reviewOf(snapshot, report, appliedTo(report));
  const text = reviewText({ t: readiness.t, format, anonymize: anonymous ? [snapshot] : undefined }, review);
  const { ending, type } = FILE_TYPES[format];
  if (!signal.aborted) download(fileName(report, ending, anonymous), text, type);
}

export async function saveSnapshot(readiness: Readiness, signal: AbortSignal): Promise<void> {
  const { report, snapshot } = await settled(readiness);
  const text = savedSnapshotText(maskedSnapshot(snapshot, report.time));
  if (!signal.aborted) download(fileName(report, 'snapshot.json'), text, FILE_TYPES.json.type);
}
