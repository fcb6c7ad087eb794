import { isTrue } from '../../cluster/conditions';
import type { Context } from '../../cluster/context';
import { isControlPlane, isUnavailable } from '../../cluster/nodes';
import type { Snapshot } from '../../cluster/snapshot';
import { withPoolUpdated } from '../../machine-config/pool-status';
import { oc } from '../actions';
import type { Step } from '../plan';
import { readStep } from '../version/read-step';

/** For a step that makes the control plane reboot, node by node: why that must wait. */
export function controlPlaneNotReady({ t, snapshot }: Context): string | undefined {
  const out = snapshot.list('Node').find((node) => isControlPlane(node) && isUnavailable(node));
  return out && t('Control-plane node {{node}} is updating or out of service.', { node: out.metadata.name });
}

const isSettled = (snapshot: Snapshot): boolean =>
  snapshot
    .list('MachineConfigPool')
    .every((pool) => isTrue(pool, 'Updated') && pool.spec?.configuration?.name === pool.status?.configuration?.name);

/** The last step of a plan that changes what nodes run. `rendered` is whether the pools have taken the change up. */
export const awaitPoolsStep = ({ t, snapshot }: Context, rendered: boolean): Step => ({
  ...readStep('await-pools', oc('get', 'machineconfigpools'), {
    title: t('Wait for every pool to settle'),
    why: t('Each node is drained and rebooted in turn. A paused pool must be unpaused for this.'),
    look: t('UPDATED turns False within a minute or two, and then True again for every pool.'),
  }),
  done: rendered && isSettled(snapshot),
  effect: (cluster) =>
    cluster
      .list('MachineConfigPool')
      .filter(({ spec }) => !spec?.paused)
      .reduce((each, { metadata }) => withPoolUpdated(each, metadata.name), cluster),
});
