import type { PlanDefinition } from '../plan';
import { inspectPoolPlan } from './inspect';
import { pausePlan, unpausePlan } from './pause';
import { removeConfigPlan } from './remove-config';
import { restoreRenderPlan } from './restore-render';

export const plans: PlanDefinition[] = [inspectPoolPlan, pausePlan, unpausePlan, removeConfigPlan, restoreRenderPlan];
