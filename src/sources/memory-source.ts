import type { Snapshot } from '../cluster/snapshot';
import type { Source } from './source';

export interface MemorySource extends Source {
  /** For a step played on a sample. */
  replace(snapshot: Snapshot): void;
}

/** Data that is already whole, so there is never more to read. */
export function memorySource(initial: Snapshot): MemorySource {
  let current = initial;
  const listeners = new Set<() => void>();
  return {
    snapshot: () => current,
    read: () => Promise.resolve(),
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    close: () => listeners.clear(),
    replace(snapshot) {
      current = snapshot;
      listeners.forEach((listener) => listener());
    },
  };
}
