import { interpolate as t } from '../cluster/translate';
import { clusterName } from '../report/export/document';
import { reviewText, type Format } from '../report/export/formats';
import { reviewOf } from '../report/export/review';
import { junit } from '../report/junit';
import { InputError } from '../sources/saved/input';
import { assessInput, assessReader, EXIT_CODES, refuseTwoSources, type InputOptions } from './assess-input';
import { isFleet } from './live/live-options';
import { print, terminal } from './output';

interface CheckOptions extends InputOptions {
  format: Format | 'junit';
  anonymize?: boolean;
}

async function checkSeveral(options: CheckOptions): Promise<void> {
  const { checkFleet } = await import('./live/fleet');
  const verdict = await checkFleet(
    options,
    options.format,
    async (reader) => (await assessReader(reader, options)).report,
  );
  process.exitCode = EXIT_CODES[verdict];
}

export async function check(paths: string[], options: CheckOptions): Promise<void> {
  const { format, anonymize } = options;
  refuseTwoSources(paths, options);
  if (anonymize && (isFleet(options) || format === 'junit')) {
    throw new InputError('--anonymize takes one cluster, and any format but junit.');
  }
  if (isFleet(options)) return checkSeveral(options);
  const { report, snapshot } = await assessInput(paths, options);
  const text =
    format === 'junit'
      ? junit([{ context: clusterName(t, report), report }])
      : reviewText(
          { t, format, terminal: terminal(), anonymize: anonymize ? [snapshot] : undefined },
          reviewOf(snapshot, report),
        );
  print(text, EXIT_CODES[report.verdict]);
}
