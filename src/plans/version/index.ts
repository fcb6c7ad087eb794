import type { PlanDefinition } from '../plan';

export const plans: PlanDefinition[] = [];
