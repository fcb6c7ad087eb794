import type { Context } from '../../cluster/context';
import { fullName } from '../../cluster/ref';
import { CLUSTER_VERSION } from '../../cluster/update';
import { isAtLeast } from '../../cluster/version';
import { unmanagedOverrides } from '../../cluster/version-operator';
import { removeOverridesPlan } from '../../plans/gates/remove-overrides';
import { defineCheck } from '../check';
import { fieldEvidence } from '../evidence';
import { judgedVersion, VERSION_NEED } from '../version/cluster-version';
import type { Gate } from './gate';

/** Unlike every other reason for Upgradeable=False, overrides hold patch updates too. */
export function overridesGate({ t, target, update }: Context): Gate {
  if (target?.offer === 'under-way') {
    return {
      severity: 'warning',
      enforced: false,
      holds: t('The update under way leaves these objects at the old release.'),
    };
  }
  // Builds from 2026 on let a patch update through, and their version alone does not tell which those are.
  const mayPass = target?.step !== 'minor' && isAtLeast(update.parsed, 4, 22);
  return { severity: 'blocker', enforced: !mayPass, holds: t('Overrides hold patch updates as well as minor ones.') };
}

export const overridesCheck = defineCheck({
  id: 'gates/overrides',
  title: (t) => t('No part of the release is unmanaged'),
  canBlock: true,
  needs: [VERSION_NEED],
  run(context) {
    const { t } = context;
    const clusterVersion = judgedVersion(context);
    if (clusterVersion && !clusterVersion.spec) context.unknown(t('the ClusterVersion has no spec'));
    const overrides = unmanagedOverrides(clusterVersion);
    if (overrides.length === 0) return [];
    const { holds, ...gate } = overridesGate(context);
    const objects = overrides
      .map(({ kind, namespace, name = '' }) => `${kind} ${fullName({ namespace, name })}`)
      .join(', ');
    return [
      {
        ...gate,
        title: t('ClusterVersion overrides leave part of the release unmanaged'),
        detail: `${t('The cluster has been told not to manage {{objects}}.', { objects })} ${holds}`,
        resources: [CLUSTER_VERSION],
        evidence: [fieldEvidence(CLUSTER_VERSION, 'spec.overrides', overrides)],
        explains: [{ about: CLUSTER_VERSION, checks: ['version/upgradeable'] }],
        plans: [removeOverridesPlan.for({ before: JSON.stringify(clusterVersion?.spec?.overrides) })],
      },
    ];
  },
});
