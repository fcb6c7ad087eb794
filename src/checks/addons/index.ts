import type { Check } from '../check';
import { updatePath } from './update-path';

export const checks: Check[] = [updatePath];
