import type { Check } from '../check';
import { degraded } from './degraded';
import { missingConfig } from './missing-config';
import { paused } from './paused';
import { renderFailed } from './render-failed';
import { stalled } from './stalled';
import { updating } from './updating';

export const checks: Check[] = [degraded, missingConfig, paused, renderFailed, stalled, updating];
