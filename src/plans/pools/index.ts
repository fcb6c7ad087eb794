import type { PlanDefinition } from '../plan';
import { pausePlan, unpausePlan } from './pause';

export const plans: PlanDefinition[] = [pausePlan, unpausePlan];
