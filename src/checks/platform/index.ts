import type { Check } from '../check';
import { apiServices } from './api-services';
import { ceph } from './ceph';
import { certificateRequests } from './certificate-requests';
import { certificates } from './certificates';
import { etcdQuorum } from './etcd-quorum';
import { healthChecks } from './health-checks';
import { oauthDiscovery } from './oauth-discovery';
import { virtualMachines } from './virtual-machines';
import { webhooks } from './webhooks';

export const checks: Check[] = [
  apiServices,
  ceph,
  certificateRequests,
  certificates,
  etcdQuorum,
  healthChecks,
  oauthDiscovery,
  virtualMachines,
  webhooks,
];
