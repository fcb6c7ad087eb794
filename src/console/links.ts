import { groupOf, isApiKind, KINDS } from '../cluster/kinds';
import type { Ref } from '../cluster/ref';
import { hostPath } from './host';

/** The console's page for an object; undefined for what has none. */
export function consolePage({ kind, name, namespace }: Ref): string | undefined {
  if (kind === 'ClusterVersion') return hostPath('/settings/cluster');
  if (kind === 'Alert') return hostPath(`/monitoring/alerts?${new URLSearchParams({ name })}`);
  if (kind === 'PodLog') {
    const pod = consolePage({ kind: 'Pod', name: name.split('/')[0] ?? name, namespace });
    return `${pod}/logs`;
  }
  if (!isApiKind(kind)) return undefined;
  const { apiVersion, plural, kind: apiName = kind } = KINDS[kind];
  const isCore = groupOf(apiVersion) === '';
  const reference = isCore ? plural : `${apiVersion.replace('/', '~')}~${apiName}`;
  const scope = namespace ? `ns/${encodeURIComponent(namespace)}` : 'cluster';
  return hostPath(`/k8s/${scope}/${reference}/${encodeURIComponent(name)}`);
}

export const readinessPage = (): string => hostPath('/upgrade-readiness');

export const readinessTab = (ref: Ref<'Node' | 'MachineConfigPool'>): string => `${consolePage(ref)}/upgrade-readiness`;
