import type { Check } from '../check';
import { degradedCheck } from './degraded';
import { latchCheck } from './latch';
import { notUpgradeableCheck } from './not-upgradeable';
import { stalledCheck } from './stalled';
import { unavailableCheck } from './unavailable';

export const checks: Check[] = [unavailableCheck, degradedCheck, latchCheck, notUpgradeableCheck, stalledCheck];
