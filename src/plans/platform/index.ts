import type { PlanDefinition } from '../plan';
import { readRequestPlan, approveRequestPlan } from './certificate-request';
import { pauseHealthCheckPlan } from './health-checks';
import {
  inspectEtcdPlan,
  inspectDiscoveryPlan,
  inspectServicePlan,
  inspectCertificatesPlan,
  inspectCephPlan,
  inspectMachinePlan,
} from './inspect';

export const plans: PlanDefinition[] = [
  readRequestPlan,
  approveRequestPlan,
  pauseHealthCheckPlan,
  inspectEtcdPlan,
  inspectDiscoveryPlan,
  inspectServicePlan,
  inspectCertificatesPlan,
  inspectCephPlan,
  inspectMachinePlan,
];
