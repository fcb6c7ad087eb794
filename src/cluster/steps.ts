import type { Kind } from './kinds';
import { derived, type Snapshot } from './snapshot';

/** Work that yields now and then, so that a page can let the browser breathe. */
export type Steps<T> = Generator<void, T>;

export function finish<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** `derived` for an index that takes long: call it to have it at once, or run its `steps` beforehand. */
export function derivedInSteps<T>(kinds: [Kind, ...Kind[]], compute: (snapshot: Snapshot) => Steps<T>) {
  const slotOf = derived(kinds, (): { value?: T } => ({}));
  function* steps(snapshot: Snapshot): Steps<T> {
    return (slotOf(snapshot).value ??= yield* compute(snapshot));
  }
  return Object.assign((snapshot: Snapshot): T => slotOf(snapshot).value ?? finish(steps(snapshot)), { steps });
}
