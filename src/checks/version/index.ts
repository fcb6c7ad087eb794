import type { Check } from '../check';
import { failingCheck } from './failing';
import { historyCheck } from './history';
import { operatorStoppedCheck } from './operator-stopped';
import { pastedMessageCheck } from './pasted-message';
import { releaseCheck } from './release';
import { risksCheck } from './risks';
import { targetCheck } from './target';
import { updatesCheck } from './updates';
import { upgradeableCheck } from './upgradeable';

export const checks: Check[] = [
  targetCheck,
  failingCheck,
  historyCheck,
  operatorStoppedCheck,
  pastedMessageCheck,
  releaseCheck,
  risksCheck,
  updatesCheck,
  upgradeableCheck,
];
