import { lazyPart } from '../shared/Part';

export { PlanButton, WizardButton, WizardHost } from '../wizard/buttons';

export const GuidedUpgrade = lazyPart(async () => (await import('../guided/GuidedUpgrade')).GuidedUpgrade);
