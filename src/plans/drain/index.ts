import type { PlanDefinition } from '../plan';
import { addReplica } from './add-replica';
import { evictUnready } from './evict-unready';
import { inspectBudget } from './inspect-budget';
import { inspectRoom } from './inspect-room';
import { inspectTerminating } from './inspect-terminating';
import { relaxBudget } from './relax-budget';
import { removeBudget } from './remove-budget';
import { repairPod } from './repair-pod';
import { savePods } from './save-pods';

export const plans: PlanDefinition[] = [
  addReplica,
  repairPod,
  evictUnready,
  relaxBudget,
  removeBudget,
  inspectBudget,
  inspectTerminating,
  inspectRoom,
  savePods,
];
