import type { PlanDefinition } from '../plan';
import { inspectDaemonPlan, inspectDrainPlan } from './inspect-daemon';
import { inspectDownPlan } from './inspect-down';
import { inspectPressurePlan } from './inspect-pressure';
import { leavePoolPlan } from './leave-pool';
import { inspectOsPlan, removePackagePlan, retryOsPlan } from './os-update';
import { resizePlan } from './resize';
import { restoreFilePlan } from './restore-file';
import { retargetPlan } from './retarget';
import { uncordonPlan } from './uncordon';

export const plans: PlanDefinition[] = [
  inspectDaemonPlan,
  inspectDrainPlan,
  inspectDownPlan,
  inspectPressurePlan,
  leavePoolPlan,
  inspectOsPlan,
  removePackagePlan,
  retryOsPlan,
  resizePlan,
  restoreFilePlan,
  retargetPlan,
  uncordonPlan,
];
