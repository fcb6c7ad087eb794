import { interpolate as t } from '../cluster/translate';
import { reviewText, type Format } from '../report/export/formats';
import { reviewOf } from '../report/export/review';
import { assessInput, EXIT_CODES, refuseTwoSources, type InputOptions } from './assess-input';
import { print, terminal } from './output';

export interface PrintOptions extends InputOptions {
  format: Format;
  anonymize?: boolean;
}

export async function check(paths: string[], options: PrintOptions): Promise<void> {
  refuseTwoSources(paths, options);
  const { report, snapshot } = await assessInput(paths, options);
  const writing = {
    t,
    format: options.format,
    terminal: terminal(),
    anonymize: options.anonymize ? [snapshot] : undefined,
  };
  print(reviewText(writing, reviewOf(snapshot, report)), EXIT_CODES[report.verdict]);
}
