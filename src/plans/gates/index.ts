import type { PlanDefinition } from '../plan';
import { removeOverridesPlan } from './remove-overrides';

export const plans: PlanDefinition[] = [removeOverridesPlan];
