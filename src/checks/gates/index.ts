import type { Check } from '../check';
import { adminAcksCheck } from './admin-acks';
import { alertsCheck } from './alerts';
import { cgroupV1Check } from './cgroup-v1';
import { cloudCredentialsCheck } from './cloud-credentials';
import { failedOperatorsCheck } from './failed-operators';
import { featureSetCheck } from './feature-set';
import { installPlansCheck } from './install-plans';
import { kubeletSkewCheck } from './kubelet-skew';
import { mirrorsCheck } from './mirrors';
import { openshiftSdnCheck } from './openshift-sdn';
import { operatorCeilingCheck } from './operator-ceiling';
import { overridesCheck } from './overrides';
import { removedApisCheck } from './removed-apis';

export const checks: Check[] = [
  adminAcksCheck,
  alertsCheck,
  cgroupV1Check,
  cloudCredentialsCheck,
  failedOperatorsCheck,
  featureSetCheck,
  installPlansCheck,
  kubeletSkewCheck,
  mirrorsCheck,
  openshiftSdnCheck,
  operatorCeilingCheck,
  overridesCheck,
  removedApisCheck,
];
