import type { PlanDefinition } from '../plan';
import { inspectWorkload } from './inspect-workload';
import { recreateDeployment } from './recreate-deployment';
import { removeContainer } from './remove-container';
import { stopOldFirst } from './stop-old-first';

export const plans: PlanDefinition[] = [stopOldFirst, recreateDeployment, removeContainer, inspectWorkload];
