import type { Check } from '../check';
import { barePods } from './bare-pods';
import { budget } from './budget';
import { room } from './room';
import { terminating } from './terminating';

export const checks: Check[] = [budget, terminating, room, barePods];
