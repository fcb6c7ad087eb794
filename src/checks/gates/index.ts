import type { Check } from '../check';
import { overridesCheck } from './overrides';

export const checks: Check[] = [overridesCheck];
