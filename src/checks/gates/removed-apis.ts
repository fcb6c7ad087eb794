import { groupBy } from '../../cluster/collections';
import type { Context } from '../../cluster/context';
import type { APIRequestCount } from '../../cluster/objects/gates';
import { refTo } from '../../cluster/ref';
import { listOf } from '../../cluster/update';
import { compareMinors, kubernetesOf, minorsBetween, minorText } from '../../cluster/version';
import { inspectObject } from '../../plans/gates/inspect';
import { namespacesOf } from '../../plans/operators/inspect';
import { defineCheck, type Observation } from '../check';
import { fieldEvidence } from '../evidence';
import { VERSION_NEED } from '../version/cluster-version';
import { removedIn } from './api-removals';
import { minorAhead, skipUnreadGate } from './gate';

const COUNTS = { kind: 'APIRequestCount' } as const;

interface Caller {
  user: string;
  /** The program, without its version. */
  agent: string;
  requests: number;
}

function callersOf({ status }: APIRequestCount): Caller[] {
  // The current hour is also one of the last 24.
  const hours = listOf(status?.last24h);
  const users = (logs: typeof hours) =>
    logs.flatMap(({ byNode }) => listOf(byNode)).flatMap(({ byUser }) => listOf(byUser));
  const past = users(hours);
  const seen = new Set(past.map(({ username }) => username));
  const all = [...past, ...users(listOf([status?.currentHour ?? {}])).filter(({ username }) => !seen.has(username))];
  return [...groupBy(all, ({ username }) => username)].map(([user, entries]) => ({
    user,
    agent: entries[0]?.userAgent?.split('/')[0] ?? '',
    requests: entries.reduce((sum, { requestCount = 0 }) => sum + requestCount, 0),
  }));
}

const PLATFORM_USER =
  /^system:(apiserver|kube-controller-manager|kube-scheduler|node:.+|serviceaccount:kube-system:[\w-]*(controller|garbage-collector))$/;

// Add-ons also live in openshift-* namespaces, so the prefix alone proves nothing.
const PLATFORM_NAMESPACE =
  /^openshift-(cluster-version|infra|kube-.+|apiserver|oauth-apiserver|controller-manager|monitoring|machine-.+|operator-lifecycle-manager)$/;

function platformTest({ snapshot }: Context): (caller: Caller) => boolean {
  const namespaces = new Set(snapshot.list('ClusterOperator').flatMap(namespacesOf));
  // OLM lists this one, and installs other people's operators in it.
  namespaces.delete('openshift-operators');
  return ({ user }) => {
    const namespace = /^system:serviceaccount:([^:]+):/.exec(user)?.[1] ?? '';
    return PLATFORM_USER.test(user) || PLATFORM_NAMESPACE.test(namespace) || namespaces.has(namespace);
  };
}

const callersText = ({ t }: Context, callers: Caller[]): string =>
  [...callers]
    .sort((a, b) => b.requests - a.requests)
    .map(({ user, agent, requests }) => t('{{user}} ({{agent}}, calls: {{requests}})', { user, agent, requests }))
    .join(', ');

export const removedApisCheck = defineCheck({
  id: 'gates/removed-apis',
  title: (t) => t('Nothing calls an API that the update removes'),
  canBlock: false,
  needs: [VERSION_NEED, COUNTS],
  skip: (context) => skipUnreadGate(context, [COUNTS]),
  run(context) {
    const { t, snapshot, update, target } = context;
    const ahead = minorAhead(context);
    if (!update.parsed || !ahead) return [];
    const hops = minorsBetween(update.parsed, ahead);
    const isPlatform = platformTest(context);
    return snapshot.list('APIRequestCount').flatMap((count): Observation[] => {
      const api = count.metadata.name;
      const removal = removedIn(count);
      const hop = removal && hops.find((minor) => compareMinors(kubernetesOf(minor), removal) === 0);
      const callers = hop ? callersOf(count) : [];
      if (!removal || !hop || (!count.status?.requestCount && callers.length === 0)) return [];
      const [platform, others] = [callers.filter(isPlatform), callers.filter((caller) => !isPlatform(caller))];
      const harmless = others.length === 0 && platform.length > 0;
      const later = target !== undefined && target.step !== 'minor';
      const values = { api, release: minorText(hop), kubernetes: minorText(removal) };
      const detail = [
        t('Kubernetes {{kubernetes}}, which {{release}} ships, no longer serves it.', values),
        others.length > 0 &&
          t('Move these to a newer version of the API first: {{callers}}.', { callers: callersText(context, others) }),
        callers.length === 0 && t('It was called in the last 24 hours, and the callers were not recorded.'),
        platform.length > 0 &&
          t('These belong to the platform, are updated with it, and need no action: {{callers}}.', {
            callers: callersText(context, platform),
          }),
        later && t('{{version}} still serves it.', { version: target.version }),
      ];
      const ref = refTo('APIRequestCount', count);
      const users = (harmless ? platform : others).map(({ user }) => user).sort();
      return [
        {
          severity: harmless || later ? 'info' : 'warning',
          title: harmless
            ? t('Only the platform calls {{api}}, which {{release}} removes', values)
            : t('{{api}} is still called, and {{release}} removes it', values),
          detail: detail.filter(Boolean).join('\n'),
          resources: [ref],
          evidence: [
            fieldEvidence(ref, 'status.removedInRelease', count.status?.removedInRelease),
            fieldEvidence(ref, 'status.last24h[].byNode[].byUser[].username', users.join(', ')),
          ],
          plans: harmless ? [] : [inspectObject(ref)],
        },
      ];
    });
  },
});
