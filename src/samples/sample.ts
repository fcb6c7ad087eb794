import type { Snapshot } from '../cluster/snapshot';

/** One named cluster that serves the demo, the tests and the screenshots alike. */
export interface Sample {
  id: string;
  title: string;
  build(): Snapshot;
}
