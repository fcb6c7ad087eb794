import { inspectObject } from '../../plans/gates/inspect';
import { cgroupModeOffer } from '../../plans/kernel-arguments/cgroup-mode';
import { defineCheck } from '../check';
import { fieldEvidence } from '../evidence';
import { hazard, isNext } from '../hops/hazards';
import { VERSION_NEED } from '../version/cluster-version';
import { blocksSaying } from './confirmed';
import { minorGate, skipUnreadGate } from './gate';

const NODE_CONFIG = { kind: 'NodeConfig', name: 'cluster' } as const;
const REMOVAL = hazard('cgroup-v1');

export const cgroupV1Check = defineCheck({
  id: 'gates/cgroup-v1',
  title: (t) => t('The nodes have left cgroup v1 before 4.19'),
  canBlock: true,
  needs: [VERSION_NEED, NODE_CONFIG],
  skip: (context) =>
    context.update.parsed && !isNext(context, REMOVAL)
      ? context.t('It holds only the hop from 4.18 to 4.19. The route shows it for a cluster that has that ahead.')
      : skipUnreadGate(context, [NODE_CONFIG]),
  run(context) {
    const { t, snapshot } = context;
    if (snapshot.find(NODE_CONFIG)?.spec?.cgroupMode !== 'v1') return [];
    const { holds, ...gate } = minorGate(context);
    return [
      {
        ...gate,
        title: t('The nodes use cgroup v1, which 4.19 removes'),
        detail: `${REMOVAL.advice(t)} ${holds}`,
        resources: [NODE_CONFIG],
        evidence: [fieldEvidence(NODE_CONFIG, 'spec.cgroupMode', 'v1')],
        explains: blocksSaying(context, /ClusterOnCgroupV1/),
        plans: [...cgroupModeOffer(context, 'v2'), inspectObject(NODE_CONFIG)],
      },
    ];
  },
});
