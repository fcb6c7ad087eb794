import type { PlanDefinition } from '../plan';
import { guidedPlan } from './upgrade';

export const plans: PlanDefinition[] = [guidedPlan];
