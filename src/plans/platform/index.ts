import type { PlanDefinition } from '../plan';
import { pauseHealthCheckPlan } from './health-checks';

export const plans: PlanDefinition[] = [pauseHealthCheckPlan];
