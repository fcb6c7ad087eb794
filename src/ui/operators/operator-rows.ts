import { messageLines } from '../../checks/operators/messages';
import { compareText } from '../../cluster/collections';
import { condition } from '../../cluster/conditions';
import type { Condition } from '../../cluster/objects/meta';
import type { ClusterOperator } from '../../cluster/objects/version';
import type { Tone } from '../shared/Status';

/** Each condition's sound value, and how its other value looks. */
const COLUMNS = [
  { type: 'Available', sound: 'True', otherwise: 'danger' },
  { type: 'Progressing', sound: 'False', otherwise: 'progress' },
  { type: 'Degraded', sound: 'False', otherwise: 'danger' },
  { type: 'Upgradeable', sound: 'True', otherwise: 'warning' },
] as const;

const WORST_FIRST: Tone[] = ['danger', 'warning', 'unknown', 'progress'];

export interface Cell {
  type: (typeof COLUMNS)[number]['type'];
  condition?: Condition;
  tone: Tone;
}

export interface OperatorRow {
  name: string;
  version?: string;
  cells: Cell[];
  /** The cells whose message is worth reading. */
  troubles: Cell[];
}

function cellOf(operator: ClusterOperator, { type, sound, otherwise }: (typeof COLUMNS)[number]): Cell {
  const found = Array.isArray(operator.status?.conditions) ? condition(operator, type) : undefined;
  if (found?.status === sound) return { type, condition: found, tone: 'success' };
  if (found?.status === 'True' || found?.status === 'False') return { type, condition: found, tone: otherwise };
  // Only Upgradeable=False holds an update; many sound operators leave that condition out, or Unknown.
  return { type, condition: found, tone: type === 'Upgradeable' ? 'neutral' : 'unknown' };
}

function rank({ troubles }: OperatorRow): number {
  const index = WORST_FIRST.findIndex((tone) => troubles.some((cell) => cell.tone === tone));
  return index < 0 ? WORST_FIRST.length : index;
}

/** Troubled operators first, the worst at the top. */
export const operatorRows = (operators: readonly ClusterOperator[]): OperatorRow[] =>
  operators
    .map((operator) => {
      const cells = COLUMNS.map((column) => cellOf(operator, column));
      return {
        name: operator.metadata.name,
        version: operator.status?.versions?.find(({ name }) => name === 'operator')?.version,
        cells,
        troubles: cells.filter(({ tone }) => WORST_FIRST.includes(tone)),
      };
    })
    .sort((a, b) => rank(a) - rank(b) || compareText(a.name, b.name));

export interface MessagePart {
  /** The controller's own condition, such as StaticPodsDegraded. */
  source?: string;
  text: string;
}

// library-go's UnionCondition joins the messages of an operator's controllers as lines of "TypeOfCondition: text".
const UNION_LINE = /^(\w+(?:Available|Progressing|Degraded|Upgradeable)): ?(.*)$/;

export function unwrapMessage(message: unknown): MessagePart[] {
  const parts: MessagePart[] = [];
  for (const line of messageLines(message)) {
    const [, source, text = line] = UNION_LINE.exec(line) ?? [];
    const last = parts.at(-1);
    if (last && (source === undefined || source === last.source)) last.text += `\n${text}`;
    else parts.push({ source, text });
  }
  return parts.map((part) => ({ ...part, text: part.text.trim() })).filter(({ source, text }) => source || text);
}
