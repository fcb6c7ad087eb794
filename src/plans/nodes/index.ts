import type { PlanDefinition } from '../plan';
import { uncordonPlan } from './uncordon';

export const plans: PlanDefinition[] = [uncordonPlan];
