import { readFileSync } from 'node:fs';
import { interpolate as t } from '../cluster/translate';
import { visible } from '../report/export/blocks';
import { reportDocument } from '../report/export/document';
import { html } from '../report/export/html';
import { markdown } from '../report/export/markdown';
import { plainText } from '../report/export/text';
import type { Verdict } from '../report/report';
import { settle } from '../report/settle';
import { memorySource } from '../sources/memory-source';
import { openPaths } from './open-paths';
import { notice, terminal } from './output';
import type { QuestionOptions } from './question-options';

export interface CheckOptions extends QuestionOptions {
  format: 'text' | 'json' | 'markdown' | 'html';
}

export const EXIT_CODES: Record<Verdict, number> = { ready: 0, warnings: 0, blocked: 1, incomplete: 3 };

export async function check(paths: string[], options: CheckOptions): Promise<void> {
  const snapshot = await openPaths(paths);
  snapshot.origin.problems?.forEach(({ file, message }) => notice(`warning: ${file}: ${message}`));
  const { report } = await settle(memorySource(snapshot), {
    t,
    to: options.to,
    now: options.now ?? (Date.parse(snapshot.origin.capturedAt ?? '') || Date.now()),
    addOnTargets: options.addOn,
    pastedError: options.error && readFileSync(options.error, 'utf8'),
  });
  const write = {
    text: () => plainText(reportDocument(t, report, {}), terminal()),
    json: () => `${visible(JSON.stringify(report, null, 2))}\n`,
    markdown: () => markdown(reportDocument(t, report, { full: true })),
    html: () => html(reportDocument(t, report, { full: true })),
  };
  process.exitCode = EXIT_CODES[report.verdict];
  process.stdout.write(write[options.format]());
}
