import { groupBy } from '../../cluster/collections';
import type { Context } from '../../cluster/context';
import type { Observation } from '../check';

export interface Foldable extends Observation {
  /** The same for observations that show one fault; undefined for one that always stands alone. */
  fault?: string;
}

const SMALLEST_GROUP = 3;
const MAX_FOLLOWERS = 10;

function fold({ t, scope }: Context, check: string, group: Foldable[]): Observation[] {
  const [leader, ...others] = group;
  if (!leader || group.length < SMALLEST_GROUP) return group;
  const followers = others
    .filter(({ resources }, index) => index < MAX_FOLLOWERS || resources.some(({ name }) => name === scope?.node))
    .map((follower) => ({
      ...follower,
      because: [...(follower.because ?? []), { about: leader.resources[0], checks: [check], likely: true }],
    }));
  const lead: Observation = {
    ...leader,
    title: t('{{title}} (and {{more}} more alike)', { title: leader.title, more: others.length }),
    resources: [...leader.resources, ...others.map(({ resources }) => resources[0])],
    explains: group.flatMap(({ explains }) => explains ?? []),
  };
  return [lead, ...followers];
}

/** Of many objects with one fault the first leads and names them all, and a few more are listed beneath it. */
export function foldAlike(context: Context, check: string, observations: Foldable[]): Observation[] {
  const groups = groupBy(observations, (each) => (each.fault === undefined ? each : `${each.severity} ${each.fault}`));
  return [...groups.values()].flatMap((group) => fold(context, check, group));
}
