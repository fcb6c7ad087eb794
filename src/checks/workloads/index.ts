import type { Check } from '../check';
import { invalidContainer } from './invalid-container';
import { rolloutRoom } from './rollout-room';
import { rolloutStuck } from './rollout-stuck';
import { sharedContainer } from './shared-container';

export const checks: Check[] = [rolloutStuck, rolloutRoom, sharedContainer, invalidContainer];
