import type { Need } from '../cluster/need';
import type { Snapshot } from '../cluster/snapshot';

/** Where a snapshot comes from. */
export interface Source {
  snapshot(): Snapshot;
  /** Settles, and never rejects, once none of these is pending. Asking again for the same costs nothing. */
  read(needs: readonly Need[]): Promise<void>;
  /** The listener is called whenever `snapshot()` has changed. Returns the way to unsubscribe. */
  subscribe(listener: () => void): () => void;
  close(): void;
}
