import { guidedParams } from '../../src/plans/guided/choices';
import { make } from '../../src/samples/build';
import { healthyCluster } from '../../src/samples/healthy';
import { contextOf } from '../support/assess';

const healthCheck = make(
  'MachineHealthCheck',
  { namespace: 'openshift-machine-api', name: 'workers' },
  { spec: { selector: {}, unhealthyConditions: [{ type: 'Ready', status: 'Unknown', timeout: '300s' }] } },
);

const cluster = () => healthyCluster().with('MachineHealthCheck', healthCheck);

const guided = (name, choices) => ({
  name,
  plan: 'guided/upgrade',
  cluster,
  params: guidedParams(contextOf(cluster()), '4.19.9', choices, false),
});

export const scenarios = [
  guided('all pools at once', { strategy: 'all-at-once' }),
  guided('a canary, then two workers at a time', { strategy: 'canary', canary: 'worker-2', maxUnavailable: '2' }),
];
