import type { PlanDefinition } from '../plan';
import { acknowledgePlan } from './acknowledge';
import { approveInstallPlan } from './approve-install';
import { declareCredentialsPlan } from './declare-credentials';
import { inspectAlertPlan } from './inspect-alert';
import { inspectObjectPlan } from './inspect';
import { removeOverridesPlan } from './remove-overrides';
import { useCgroupV2Plan } from './use-cgroup-v2';

export const plans: PlanDefinition[] = [
  acknowledgePlan,
  approveInstallPlan,
  declareCredentialsPlan,
  inspectAlertPlan,
  inspectObjectPlan,
  removeOverridesPlan,
  useCgroupV2Plan,
];
