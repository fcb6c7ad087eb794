import { describe, expect, it } from 'vitest';
import { hasShared, sharedPath } from '../../shared';
import { reportOf } from '../../support/assess';
import { blockingCauses, chainFrom } from '../../support/node-faults';
import { openSaved } from '../../support/saved';

const reportFor = async (...path) => reportOf(await openSaved(sharedPath(...path)));
const ours = ({ findings }) => findings.filter(({ check }) => /^(nodes|pools|platform)\//.test(check));

describe.skipIf(!hasShared('cases'))('cases', () => {
  it('traces a stuck install from the console back to memory', async () => {
    const report = await reportFor('cases', 'stuck-install-small-control-plane');
    const [cause, ...others] = blockingCauses(report);
    expect([cause.title, others]).toEqual(['The control-plane nodes have too little memory', []]);
    expect(cause.resources.slice(0, 3).map(({ name }) => name)).toEqual([
      'okd-master01',
      'okd-master02',
      'okd-master03',
    ]);
    expect(chainFrom(report, 'operators/unavailable:ClusterOperator/console')).toEqual([
      'operators/unavailable',
      'platform/oauth-discovery',
      'operators/unavailable',
      'operators/degraded',
      'nodes/small-control-plane',
    ]);
  });

  it.each([
    ['cgroup-arguments-node-down', 'pools/stalled', 'nodes/not-ready'],
    ['cgroup-arguments-after-manual-edit', 'pools/degraded', 'nodes/degraded'],
  ])('puts the operator, the pool and the node of %s beneath one cause', async (name, pool, node) => {
    const report = await reportFor('cases', name);
    expect(blockingCauses(report)).toHaveLength(1);
    expect(chainFrom(report, 'operators/not-upgradeable:ClusterOperator/machine-config').slice(1, 3)).toEqual([
      pool,
      node,
    ]);
  });
});

describe.skipIf(!hasShared('clusters'))('captures', () => {
  it('makes one cause of a dead control-plane node and its operators', async () => {
    const report = await reportFor('clusters', '4.14-degraded', 'cluster');
    expect(blockingCauses(report).map(({ check }) => check)).toEqual(['nodes/not-ready']);
    for (const name of ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler']) {
      expect(chainFrom(report, `operators/degraded:ClusterOperator/${name}`).at(-1)).toBe('nodes/not-ready');
    }
  });

  it('makes one cause of seven failed drains', async () => {
    const causes = blockingCauses(await reportFor('clusters', '4.16-drains-stuck', 'cluster'));
    expect(
      causes.filter(({ check }) => check === 'nodes/drain-stuck').map(({ resources }) => resources.length),
    ).toEqual([7]);
  });

  it.each(['must-gather-4.8', 'must-gather-4.9', 'insights-4.17', '4.16-single-node', '4.18-config-rollout'])(
    'raises no alarm about the nodes, pools or platform of %s',
    async (name) => {
      expect(ours(await reportFor('clusters', name, 'cluster')).filter(({ severity }) => severity !== 'info')).toEqual(
        [],
      );
    },
  );
});
