import type { PlanDefinition } from '../plan';
import { prepareScosMovePlan } from './prepare-scos-move';
import { removeRuncOverridePlan } from './remove-runc-override';
import { trimStoredVersionsPlan } from './trim-stored-versions';

export const plans: PlanDefinition[] = [prepareScosMovePlan, removeRuncOverridePlan, trimStoredVersionsPlan];
