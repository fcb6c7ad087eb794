import { InvalidArgumentError, Option, type Command } from 'commander';
import type { ServeOptions } from './serve';

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('show the page in a browser, for a cluster or for saved files')
    .argument('[path...]', 'saved files, folders or archives; with none, the cluster of the kubeconfig')
    .option('--port <number>', 'the port on 127.0.0.1 (default: a free one)', parsePort)
    .option('--kubeconfig <file>', 'the kubeconfig to use')
    .option('--context <name>', 'its context to use')
    .addOption(new Option('--demo', 'show the sample clusters').conflicts(['kubeconfig', 'context']))
    .option('--allow-writes', 'let the page apply repair steps and save acceptances')
    .option('--open', 'open the page in the default browser')
    .action(async (paths: string[], options: ServeOptions) => (await import('./serve')).serve(paths, options));
}
