import { visible } from '../report/export/blocks';
import type { Terminal } from '../report/export/text';

/** A line for standard error. It may hold file names and cluster text, so nothing in it reaches the terminal raw. */
export const notice = (text: string): void => void process.stderr.write(`${visible(text)}\n`);

export function terminal(): Terminal {
  const { isTTY, columns } = process.stdout;
  return { width: Math.min(120, (isTTY && columns) || 100), color: isTTY && process.stdout.hasColors() };
}
