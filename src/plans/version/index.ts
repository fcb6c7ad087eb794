import type { PlanDefinition } from '../plan';
import { clearRequestPlan } from './clear-request';
import { inspectVersionPlan } from './inspect';
import { setChannelPlan } from './set-channel';
import { startOperatorPlan } from './start-operator';

export const plans: PlanDefinition[] = [clearRequestPlan, inspectVersionPlan, setChannelPlan, startOperatorPlan];
