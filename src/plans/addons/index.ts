import type { PlanDefinition } from '../plan';
import { prepareAddOn, updateAddOn } from './update-plans';

export const plans: PlanDefinition[] = [prepareAddOn, updateAddOn];
