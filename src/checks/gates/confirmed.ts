import { condition } from '../../cluster/conditions';
import type { Context } from '../../cluster/context';
import type { Link } from '../check';
import { toBlock } from '../operators/links';

/** The blocks of those operators whose reason or message shows that they hold updates for this very thing. */
export function blocksSaying(context: Context, sign: RegExp): Link[] {
  context.want({ kind: 'ClusterOperator' });
  return context.snapshot.list('ClusterOperator').flatMap((operator) => {
    const { status, reason, message } = condition(operator, 'Upgradeable') ?? {};
    return status === 'False' && sign.test(`${reason} ${message}`) ? [toBlock(operator.metadata.name)] : [];
  });
}
