import { coverage } from '../cluster/budgets';
import { evacuations } from '../cluster/scheduling/evacuation';
import { hostIndex, loads } from '../cluster/scheduling/hosts';
import { neighbourIndex } from '../cluster/scheduling/neighbours';
import type { Snapshot } from '../cluster/snapshot';
import type { Steps } from '../cluster/steps';

// With fewer, the checks that need the indexes are quick enough to build them.
const MANY_PODS = 2000;

/**
 * Builds, in small steps, the indexes that the drain checks would otherwise build in one long one.
 * They are remembered by table, so nothing is computed twice.
 */
export function* warmUp(snapshot: Snapshot): Steps<void> {
  if (snapshot.list('Pod').length < MANY_PODS) return;
  yield;
  yield* coverage.steps(snapshot);
  yield* loads.steps(snapshot);
  for (const index of [hostIndex, neighbourIndex]) {
    yield;
    index(snapshot);
  }
  const evacuate = evacuations(snapshot);
  for (const { metadata } of snapshot.list('Node')) {
    yield;
    evacuate(metadata.name);
  }
}
