import { expect, it } from 'vitest';
import { Snapshot } from './snapshot';

const live = Snapshot.from({ origin: { type: 'live' }, kinds: {} });
const knowing = (need, state) => live.withKnowledge(need, { state });
const stateOf = (snapshot, need) => snapshot.knowledge(need).state;

it('knows a part when it has read the whole, and not the other way round', () => {
  expect(stateOf(knowing({ kind: 'Pod' }, 'read'), { kind: 'Pod', node: 'a' })).toBe('read');
  const one = knowing({ kind: 'Pod', namespace: 'a' }, 'read');
  expect(stateOf(one, { kind: 'Pod', namespace: 'a', name: 'x' })).toBe('read');
  expect(stateOf(one, { kind: 'Pod', namespace: 'b' })).toBe('pending');
  expect(stateOf(one, { kind: 'Pod' })).toBe('pending');
});

it('learns from a list of names what does not exist, but not what the others hold', () => {
  const names = knowing({ kind: 'MachineConfig', metadataOnly: true }, 'read').with('MachineConfig', {
    metadata: { name: 'there' },
  });
  expect(stateOf(names, { kind: 'MachineConfig', name: 'gone' })).toBe('read');
  expect(stateOf(names, { kind: 'MachineConfig', name: 'there' })).toBe('pending');
});

it('asks for one object even if the list is forbidden', () => {
  expect(stateOf(knowing({ kind: 'Node' }, 'forbidden'), { kind: 'Node', name: 'a' })).toBe('pending');
});

it('leaves the original alone when a copy is edited', () => {
  const before = live.with('Node', { metadata: { name: 'a' }, spec: {} });
  const after = before.edit({ kind: 'Node', name: 'a' }, (node) => (node.spec.unschedulable = true));
  expect([before, after].map((snapshot) => snapshot.get('Node', 'a').spec)).toEqual([{}, { unschedulable: true }]);
});
