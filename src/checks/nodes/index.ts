import type { Check } from '../check';
import { abandonedConfig } from './abandoned-config';
import { cordoned } from './cordoned';
import { degraded } from './degraded';
import { drainStuck } from './drain-stuck';
import { notReady } from './not-ready';
import { poolMembership } from './pool-membership';
import { pressure } from './pressure';
import { smallControlPlane } from './small-control-plane';
import { updateStuck } from './update-stuck';

export const checks: Check[] = [
  abandonedConfig,
  cordoned,
  degraded,
  drainStuck,
  notReady,
  poolMembership,
  pressure,
  smallControlPlane,
  updateStuck,
];
