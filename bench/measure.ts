import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { TOOLS_PATH } from '../tests/api/harness/processes';

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);

export const COMMAND = 'bin/upgrade-readiness.js';

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const seconds = (time: number) => `${(time / 1000).toFixed(2)} s`;

export const progress = (message: string) => console.error(`... ${message}`);

/** One line of the result. `met` is undefined for what could not be measured. */
export interface Row {
  work: string;
  figures: string;
  goal: string;
  met?: boolean;
}

/** The wall time of one run, whose output is thrown away. A Node program also reports its peak memory, in MB. */
async function runOnce([program, ...args]: string[], env = {}) {
  const hook = program === 'node' ? ['--require', './bench/report-memory.cjs'] : [];
  const started = performance.now();
  const child = spawn(program, [...hook, ...args], {
    env: { ...process.env, PATH: TOOLS_PATH, ...env },
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  const [[code], errors, memory] = await Promise.all([once(child, 'exit'), text(child.stderr), text(child.stdio[3])]);
  return { time: performance.now() - started, memory: Number(memory) / 1024, code, errors };
}

interface Contender {
  argv: string[];
  env?: Record<string, string>;
  /** The exit code of a run that did all of its work. */
  code?: number;
}

/** Takes turns, so that a busy spell of the machine hits all alike, and gives the medians. */
export async function race(...contenders: Contender[]) {
  const runs = contenders.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, { argv, env, code = 0 }] of contenders.entries()) {
      const run = await runOnce(argv, env);
      if (run.code !== code) throw new Error(`${argv.join(' ')} ended with ${run.code}:\n${run.errors}`);
      runs[index].push(run);
    }
  }
  return runs.map((own) => ({
    time: median(own.map(({ time }) => time)),
    memory: median(own.map(({ memory }) => memory)),
  }));
}
