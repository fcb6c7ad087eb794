import type { PlanDefinition } from '../plan';
import { alignPlan } from './align';
import { cgroupModePlan } from './cgroup-mode';
import { inspectPlan } from './inspect';
import { recoverPlan, resetPlan, rollBackPlan } from './recover';
import { withdrawPlan } from './withdraw';

export const plans: PlanDefinition[] = [
  recoverPlan,
  resetPlan,
  rollBackPlan,
  withdrawPlan,
  cgroupModePlan,
  alignPlan,
  inspectPlan,
];
