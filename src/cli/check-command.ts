import { Option, type Command } from 'commander';
import type { CheckOptions } from './check';
import { addQuestionOptions } from './question-options';

const EXIT_CODES = `
Exit codes:
  0  ready, or only warnings
  1  blocked
  2  bad usage or unreadable input
  3  incomplete: no blocker was found, but a check that could find one is unknown`;

export function addCheckCommand(program: Command): void {
  const command = program
    .command('check')
    .description('print the verdict, its causes and their repairs')
    .argument('[path...]', 'saved files, folders or archives, or - for standard input; with none, the live cluster');
  addQuestionOptions(command)
    .addOption(
      new Option('--format <format>', 'how to print').choices(['text', 'json', 'markdown', 'html']).default('text'),
    )
    .addHelpText('after', EXIT_CODES)
    .action(async (paths: string[], options: CheckOptions) => (await import('./check')).check(paths, options));
}
