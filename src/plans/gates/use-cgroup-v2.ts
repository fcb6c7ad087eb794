import { withBlockLifted } from '../../cluster/version-operator';
import { changeField, ocGet } from '../actions';
import { awaitPoolsStep, controlPlaneNotReady } from '../hops/rollout';
import { definePlan } from '../plan';

export const NODE_CONFIG = { kind: 'NodeConfig', name: 'cluster' } as const;

export const useCgroupV2Plan = definePlan('gates/use-cgroup-v2', (context) => {
  const { t, snapshot } = context;
  context.want(NODE_CONFIG);
  const mode = snapshot.find(NODE_CONFIG)?.spec?.cgroupMode;
  if (mode !== 'v1' && mode !== 'v2') return undefined;
  const done = mode === 'v2';
  // The pools look settled until the controller has rendered the change, so their state alone proves nothing.
  const { done: _settled, ...awaitPools } = awaitPoolsStep(context, done);
  return {
    title: t('Move the nodes to cgroup v2'),
    summary: t(
      'Every node reboots once. First remove any MachineConfig that sets cgroup v1 arguments by hand: together with those of v2 they stop CRI-O from starting.',
    ),
    risk: 'high',
    origin: 'documentation',
    purpose: 'repair',
    steps: [
      {
        id: 'set-mode',
        title: t('Set cgroupMode to v2'),
        why: t(
          'Check first that your workloads can run under v2. Old Java and Node.js runtimes misread their memory limits there.',
        ),
        ...changeField(NODE_CONFIG, { path: '/spec/cgroupMode', from: 'v1', to: 'v2' }),
        verify: { text: t('It prints v2.'), action: ocGet(NODE_CONFIG, '{.spec.cgroupMode}') },
        risk: 'high',
        done,
        notReady: done ? undefined : controlPlaneNotReady(context),
        effect: (cluster) => withBlockLifted(cluster, 'machine-config', /ClusterOnCgroupV1/),
      },
      awaitPools,
    ],
  };
});
