import type { Check } from '../check';
import { contradiction } from './contradiction';
import { drift } from './drift';
import { missing } from './missing';
import { recovery } from './recovery';

export const checks: Check[] = [contradiction, recovery, missing, drift];
