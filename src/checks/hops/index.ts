import type { Check } from '../check';
import { bootstrapRecordCheck } from './bootstrap-record';
import { runcOverrideCheck } from './runc-override';
import { scosMoveCheck } from './scos-move';
import { storedVersionsCheck } from './stored-versions';

export const checks: Check[] = [bootstrapRecordCheck, runcOverrideCheck, scosMoveCheck, storedVersionsCheck];
