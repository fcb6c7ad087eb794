import { conditionText } from '../cluster/conditions';
import type { Condition } from '../cluster/objects/meta';
import type { Ref } from '../cluster/ref';
import type { Evidence } from './check';

export const fieldEvidence = (resource: Ref, field: string, value: unknown): Evidence => ({
  resource,
  field,
  value: typeof value === 'string' ? value : JSON.stringify(value ?? null),
});

/** Conditions that are undefined are left out. */
export const conditionEvidence = (resource: Ref, ...conditions: (Condition | undefined)[]): Evidence[] =>
  conditions
    .filter((condition) => condition !== undefined)
    .map((condition) => ({
      resource,
      field: 'status.conditions',
      value: conditionText(condition),
      time: condition.lastTransitionTime,
    }));
