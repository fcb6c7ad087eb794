import type { Context, Question } from '../cluster/context';
import { needKey, type Need } from '../cluster/need';
import { platformOf } from '../cluster/platform';
import { derived, type Snapshot } from '../cluster/snapshot';
import { chooseTarget, updateState } from '../cluster/update';
import { gapText } from './gaps';

/** What was asked for through a context, and what of that was missing. */
export interface Trace {
  needs: Map<string, Need>;
  gaps: Set<string>;
  pending: boolean;
  usedClock: boolean;
}

export const newTrace = (): Trace => ({ needs: new Map(), gaps: new Set(), pending: false, usedClock: false });

const updateOf = derived(['ClusterVersion'], updateState);

export function createContext(snapshot: Snapshot, question: Question, trace: Trace = newTrace()): Context {
  const update = updateOf(snapshot);
  const want = (wanted: Need): boolean => {
    // What the whole kind already answers need not be remembered a thousand times.
    const whole = { kind: wanted.kind };
    const recorded = snapshot.origin.type === 'saved' && snapshot.knows(whole) ? whole : wanted;
    trace.needs.set(needKey(recorded), recorded);
    return snapshot.knows(wanted);
  };
  const need = (needed: Need): boolean => {
    if (want(needed)) return true;
    const knowledge = snapshot.knowledge(needed);
    trace.pending ||= knowledge.state === 'pending';
    trace.gaps.add(gapText(question.t, needed, knowledge));
    return false;
  };
  return {
    ...question,
    get now() {
      trace.usedClock = true;
      return question.now;
    },
    snapshot,
    update,
    target: chooseTarget(update, question.to),
    platform: platformOf(snapshot),
    need,
    want,
    list(kind, scope) {
      need({ kind, ...scope });
      return snapshot.list(kind, scope);
    },
    get(kind, name, namespace) {
      need({ kind, name, namespace });
      return snapshot.get(kind, name, namespace);
    },
    unknown: (reason) => void trace.gaps.add(reason),
  };
}
