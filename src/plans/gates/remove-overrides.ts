import { CLUSTER_VERSION, clusterVersionOf, listOf } from '../../cluster/update';
import { unmanagedOverrides, withVersionOperatorSettled } from '../../cluster/version-operator';
import { changeField, ocGet } from '../actions';
import { definePlan } from '../plan';

export const removeOverridesPlan = definePlan('gates/remove-overrides', ({ t, snapshot }) => {
  const clusterVersion = clusterVersionOf(snapshot);
  if (!clusterVersion?.spec) return undefined;
  const { overrides } = clusterVersion.spec;
  const kept = listOf(overrides).filter(({ unmanaged }) => !unmanaged);
  return {
    title: t('Hand the objects back to the cluster'),
    summary: t(
      'Find out first why each override was set. The cluster resets these objects to what the release ships, so changes made to them by hand are lost.',
    ),
    risk: 'medium',
    origin: 'documentation',
    purpose: 'repair',
    steps: [
      {
        id: 'remove',
        title: t('Remove the unmanaged overrides'),
        why: t('The undo brings the overrides back, but not your changes to the objects. Save those first.'),
        ...changeField(CLUSTER_VERSION, {
          path: '/spec/overrides',
          from: overrides,
          to: kept.length > 0 ? kept : undefined,
        }),
        verify: { text: t('No entry is unmanaged.'), action: ocGet(CLUSTER_VERSION, '{.spec.overrides}') },
        risk: 'medium',
        done: unmanagedOverrides(clusterVersion).length === 0,
        effect: withVersionOperatorSettled,
      },
    ],
  };
});
