import type { PlanDefinition } from '../plan';
import { clearLatchPlan } from './clear-latch';
import { inspectOperatorPlan } from './inspect';

export const plans: PlanDefinition[] = [clearLatchPlan, inspectOperatorPlan];
