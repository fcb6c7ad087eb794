import { describe, expect, it } from 'vitest';
import { hasShared, sharedPath } from '../../shared';
import { afterPlan, reportOf } from '../../support/assess';
import { openSaved } from '../../support/saved';

const isOurs = ({ check }) => /^(version|operators|gates|hops)\//.test(check);
const blockingCauses = ({ findings }) =>
  findings.filter(({ severity, causedBy }) => severity === 'blocker' && causedBy.length === 0);

describe.skipIf(!hasShared('cases'))('the cases', () => {
  it('operator-blocks-without-a-message is the latch, and one patch makes it ready', async () => {
    const cluster = await openSaved(sharedPath('cases', 'operator-blocks-without-a-message'));
    const report = reportOf(cluster);
    expect(blockingCauses(report)).toMatchObject([
      { check: 'operators/latch', ruledOut: expect.arrayContaining([expect.stringContaining('datastore')]) },
    ]);
    expect(report.findings.flatMap(({ resources }) => resources).map(({ name }) => name)).not.toContain('storage');

    const [plan] = report.findings[0].plans;
    const [{ command }] = plan.steps;
    expect(command).toContain('--subresource=status');
    expect(command).toContain('{"op":"test","path":"/status/conditions/2/type","value":"Degraded"}');
    expect(command).toContain('{"op":"test","path":"/status/conditions/3/type","value":"Upgradeable"}');
    expect(reportOf(afterPlan(cluster, plan)).verdict).toBe('ready');
  });

  it.each(['stuck-install-small-control-plane', 'cgroup-arguments-node-down', 'cgroup-arguments-after-manual-edit'])(
    'in %s, operators and the ClusterVersion are only symptoms',
    async (name) => {
      const { findings } = reportOf(await openSaved(sharedPath('cases', name)));
      const counted = findings.filter((finding) => isOurs(finding) && finding.severity !== 'info');
      expect(counted).not.toEqual([]);
      expect(counted.filter(({ causedBy }) => causedBy.length === 0)).toEqual([]);
    },
  );
});

describe.skipIf(!hasShared('clusters'))('ordinary clusters', () => {
  it.each([
    // Both run a nightly build, and in the second an operator's installation really failed.
    ['must-gather-4.8', ['version/updates']],
    ['must-gather-4.9', ['version/updates', 'gates/install-plans']],
  ])('%s has only the warnings that are true', async (name, checks) => {
    const { findings } = reportOf(await openSaved(sharedPath('clusters', name, 'cluster')));
    const counted = findings.filter((finding) => isOurs(finding) && finding.severity !== 'info');
    expect(counted.map(({ check, severity }) => [check, severity])).toEqual(checks.map((check) => [check, 'warning']));
  });
});
