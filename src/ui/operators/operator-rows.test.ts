import { expect, it } from 'vitest';
import { operatorRows, unwrapMessage } from './operator-rows';

const SOUND = { Available: 'True', Progressing: 'False', Degraded: 'False' };

const operator = (name, changes = {}) => ({
  metadata: { name },
  status: { conditions: Object.entries({ ...SOUND, ...changes }).map(([type, status]) => ({ type, status })) },
});

it('puts the worst first, and keeps each trouble of an operator', () => {
  const rows = operatorRows([
    operator('a-sound', { Upgradeable: 'Unknown' }),
    operator('b-busy', { Progressing: 'True' }),
    { metadata: { name: 'c-silent' } },
    operator('d-held', { Upgradeable: 'False' }),
    operator('e-both', { Available: 'False', Upgradeable: 'False' }),
  ]);
  expect(rows.map(({ name, troubles }) => [name, troubles.map(({ type }) => type).join()])).toEqual([
    ['e-both', 'Available,Upgradeable'],
    ['d-held', 'Upgradeable'],
    ['c-silent', 'Available,Progressing,Degraded'],
    ['b-busy', 'Progressing'],
    ['a-sound', ''],
  ]);
});

it("groups a message's lines by the controller that wrote them", () => {
  const message = 'StaticPodsDegraded: pod a\nStaticPodsDegraded: pod b\nGuardControllerDegraded: no operand\nat all';
  expect(unwrapMessage(message)).toEqual([
    { source: 'StaticPodsDegraded', text: 'pod a\npod b' },
    { source: 'GuardControllerDegraded', text: 'no operand\nat all' },
  ]);
  expect(unwrapMessage(undefined)).toEqual([]);
});
