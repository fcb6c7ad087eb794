import type { PlanDefinition } from '../plan';
import { acknowledgePlan } from './acknowledge';
import { approveInstallPlan } from './approve-install';
import { declareCredentialsPlan } from './declare-credentials';
import { inspectAlertPlan } from './inspect-alert';
import { inspectObjectPlan } from './inspect';
import { removeOverridesPlan } from './remove-overrides';

export const plans: PlanDefinition[] = [
  acknowledgePlan,
  approveInstallPlan,
  declareCredentialsPlan,
  inspectAlertPlan,
  inspectObjectPlan,
  removeOverridesPlan,
];
