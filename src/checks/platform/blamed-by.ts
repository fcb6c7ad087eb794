import { condition } from '../../cluster/conditions';
import type { Context } from '../../cluster/context';
import { CLUSTER_VERSION, clusterVersionOf } from '../../cluster/update';
import type { Link } from '../check';
import { complaints, linkTo } from '../nodes/operator-links';
import { messageLines } from '../operators/messages';

/** The findings about operators and the cluster version whose message holds this text. */
export function blamedBy(context: Context, text: string): Link[] {
  const holds = (message: string | undefined) => messageLines(message).some((line) => line.includes(text));
  const operators = complaints(context).filter(({ message }) => holds(message));
  const failing = holds(condition(clusterVersionOf(context.snapshot), 'Failing')?.message);
  return [
    ...operators.map((complaint) => linkTo(complaint)),
    ...(failing ? [{ about: CLUSTER_VERSION, checks: ['version/failing'] }] : []),
  ];
}
