import type { PlanRef } from '../../plans/plan';
import type { Finding } from '../../report/report';
import { absent } from './absent';

export const WizardHost = absent<object>();
export const WizardButton = absent<{ finding: Finding }>();
export const PlanButton = absent<{ plan: PlanRef; label: string }>();
export const GuidedUpgrade = absent<object>();
